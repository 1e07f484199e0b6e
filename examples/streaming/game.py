"""Walk along Lantern Wharf. Everything that the game asks of Tyrell is in this file."""

import argparse
from collections.abc import Collection

import pygame
from painting import SIZE, Painter, Scene, x_of
from town import DISTRICT_WIDTH, DISTRICTS, STREET_LENGTH, district_at, make_world

import tyrell_actors as tyrell
from tyrell_actors.events import Disembody
from tyrell_actors.views import Body

PLAYER_PIXELS_PER_SECOND = 260
SIGHT = 260
"""A district streams in when the player is this near it: in plain view, to show it happening."""
REACH = 60
SPEEDS = {pygame.K_r: -8.0, pygame.K_f: 12.0, pygame.K_SPACE: 0.0}
STEPS = {pygame.K_LEFT: -1, pygame.K_a: -1, pygame.K_RIGHT: 1, pygame.K_d: 1}


class Game:
    def __init__(self, world: tyrell.World) -> None:
        self.world = world
        self.player = DISTRICT_WIDTH * 1.5
        self.stride = 0
        self.focus: list[str] = []
        self.appeared: dict[str, float] = {}
        """For everyone embodied, the real seconds since, to fade them in."""
        world.on("embody", self._embody)
        world.on("disembody", self._disembody)
        world.advance(tyrell.HOUR)  # The town has a morning behind it, which can be rewound.
        self._stream()

    def _embody(self, body: Body) -> None:
        self.appeared[body.id] = 0.0

    def _disembody(self, event: Disembody) -> None:
        del self.appeared[event.id]

    def update(self, seconds: float, held: Collection[int]) -> None:
        """One frame, given the keys that are down."""
        self.stride = max(-1, min(sum(step for key, step in STEPS.items() if key in held), 1))
        moved = self.player + self.stride * PLAYER_PIXELS_PER_SECOND * seconds
        self.player = max(20, min(moved, STREET_LENGTH - 20))
        self._stream()
        self.world.speed = next((speed for key, speed in SPEEDS.items() if key in held), 1.0)
        self.world.tick(seconds)
        for id in self.appeared:
            self.appeared[id] += seconds

    def _stream(self) -> None:
        near = {district_at(self.player - SIGHT), district_at(self.player + SIGHT)}
        focus = [district for district in DISTRICTS if district in near]
        if focus != self.focus:
            self.focus = focus
            self.world.focus(focus)

    def strangers(self) -> list[Body]:
        return [body for district in self.focus for body in self.world.strangers.at(district)]

    def greet(self) -> None:
        """Gives the stranger beside the player a mind. Rewinding takes it back."""
        for body in self.strangers():
            if abs(x_of(body) - self.player) < REACH:
                coat = {"coat": "#ffffff"}
                self.world.strangers.promote(body.id, name="Newcomer", home="lofts", data=coat)
                return

    def scene(self) -> Scene:
        world = self.world
        people = [(body, self.appeared[body.id]) for body in world.bodies()]
        return Scene(
            world.now, world.speed, self.player, self.stride, self.focus, people, self.strangers()
        )


def main() -> None:
    parser = argparse.ArgumentParser(description="Walk along Lantern Wharf.")
    parser.add_argument("--workers", type=int, default=0, help="processes for the far districts")
    parser.add_argument("--frames", type=int, help="quit after this many frames")
    parser.add_argument("--screenshot", metavar="FILE", help="save the last frame")
    options = parser.parse_args()
    pygame.display.init()
    pygame.display.set_caption("Lantern Wharf")
    screen, clock, painter = pygame.display.set_mode(SIZE), pygame.Clock(), Painter()
    with make_world(workers=options.workers) as world:
        game, frames = Game(world), 0
        while frames != options.frames and not pygame.event.peek(pygame.QUIT):
            pressed = {event.key for event in pygame.event.get(pygame.KEYDOWN)}
            pygame.event.get(exclude=(pygame.QUIT, pygame.KEYDOWN))
            if pygame.K_ESCAPE in pressed:
                break
            if pygame.K_e in pressed:
                game.greet()
            keys = pygame.key.get_pressed()
            game.update(clock.tick(60) / 1000, {key for key in (*SPEEDS, *STEPS) if keys[key]})
            painter.paint(screen, game.scene())
            pygame.display.flip()
            frames += 1
    if options.screenshot:
        pygame.image.save(screen, options.screenshot)
    pygame.quit()


if __name__ == "__main__":
    main()
