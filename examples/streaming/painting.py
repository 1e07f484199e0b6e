"""Draws one frame. A body says what and how far through; the game decides where."""

import math
import zlib
from dataclasses import dataclass

import pygame
from pygame import Color, Rect, Surface, draw
from scenery import CREAM, DOORSTEP, GLOW, HEIGHT, INK, KERB, WOOD, paint_street, seat_x
from town import BUILDINGS, DISTRICT_WIDTH, DISTRICTS, STREET_LENGTH, district_at

from tyrell_actors.views import Body

SIZE = WIDTH, _ = 1120, HEIGHT
FADE_SECONDS = 0.5
SKINS = ("#f1c9a5", "#d9a066", "#a66a45", "#7a4b32")
HAIRS = ("#3b2b25", "#8a4b2a", "#d8c08a", "#22223b", "#b9b9c4")
KEYS = (
    "Arrows  walk        R  rewind        F  hurry        Space  pause        E  greet a stranger"
)


@dataclass
class Scene:
    now: float
    speed: float
    player: float
    stride: int
    focus: list[str]
    people: list[tuple[Body, float]]
    """Each body, with the real seconds since it appeared."""
    strangers: list[Body]


def x_of(body: Body) -> float:
    if (walk := body.travel) is not None:
        origin, to = BUILDINGS[walk.origin or ""].x, BUILDINGS[walk.to or ""].x
        return origin + (to - origin) * walk.fraction
    place = BUILDINGS[body.place or ""]
    return place.x if body.seat is None else seat_x(place, body.seat)


def _looks(body: Body) -> int:
    return zlib.crc32(body.id.encode())


def _y_of(body: Body) -> float:
    """Walkers step off the pavement into a lane of their own, and back on at the end."""
    pavement = DOORSTEP + 40
    if body.travel is None:
        return pavement
    from_an_end = min(body.progress, 1 - body.progress) * (body.end - body.start)
    return pavement + (KERB - pavement + 26 + _looks(body) % 48) * min(1, from_an_end * 2)


class Painter:
    def __init__(self) -> None:
        pygame.font.init()
        self.small, self.medium, self.large = (pygame.Font(None, size) for size in (17, 21, 40))
        self.street = paint_street(self.medium)
        dawn = Surface((1, 2))
        dawn.set_at((0, 0), "#79b4dc")
        dawn.set_at((0, 1), "#fbe8c8")
        self.sky = pygame.transform.smoothscale(dawn, (WIDTH, DOORSTEP))

    def paint(self, screen: Surface, scene: Scene) -> None:
        camera = round(max(0, min(scene.player - WIDTH / 2, STREET_LENGTH - WIDTH)))
        screen.blit(self.sky)
        screen.blit(self.street, (-camera, 0))
        cast = [*scene.people, *((body, math.inf) for body in scene.strangers)]
        for body, age in sorted(cast, key=lambda entry: _y_of(entry[0])):
            if body.pose != "indoors" and district_at(x_of(body)) in scene.focus:
                self._person(screen, body, camera, min(1, age / FADE_SECONDS))
        swing = math.sin(scene.player / 9) * abs(scene.stride)
        you = _figure(INK, 1, "walk", swing)
        draw.polygon(you, "#e4572e", [(17, 2), (31, 2), (24, 12)])
        screen.blit(you, you.get_rect(midbottom=(scene.player - camera, 528)))
        self._light(screen, scene, camera)
        self._panel(screen, scene)

    def _person(self, screen: Surface, body: Body, camera: int, opacity: float) -> None:
        x, y = x_of(body) - camera, _y_of(body)
        swing = math.sin(body.time * 9 + _looks(body))
        figure = _figure(Color(body.data["coat"]), _looks(body), body.pose, swing)
        figure.set_alpha(round(255 * opacity))
        screen.blit(figure, figure.get_rect(midbottom=(x, y)))
        if body.id.startswith("~"):
            return
        if body.travel is None:
            tag = self._tag(screen, body.name, (x, y - 70 - 19 * ((body.seat or 0) % 2)))
            screen.fill("#6a994e", (tag.x + 2, tag.bottom - 3, (tag.w - 4) * body.progress, 3))
        else:
            self._tag(
                screen, f"{body.name}, off to {body.next}".split(", off to @")[0], (x, y + 10)
            )

    def _tag(self, screen: Surface, text: str, centre: tuple[float, float]) -> Rect:
        label = self.small.render(text, True, INK)
        box = label.get_rect(center=centre)
        draw.rect(screen, CREAM, box.inflate(8, 6), border_radius=4)
        screen.blit(label, box)
        return box.inflate(8, 6)

    def _light(self, screen: Surface, scene: Scene, camera: int) -> None:
        """Night, a sepia wash while rewinding, and mist over the districts that are far."""
        sun = math.sin((scene.now / 60 - 6.5) / 24 * math.tau)
        tint = Color("#4a5590").lerp("white", max(0, min(sun * 3 + 0.7, 1)))
        screen.fill(tint.lerp("#d9a066", 0.6 * (scene.speed < 0)), None, pygame.BLEND_RGB_MULT)
        for number, district in enumerate(DISTRICTS):
            if district not in scene.focus:
                area = Rect(number * DISTRICT_WIDTH - camera, 0, DISTRICT_WIDTH, HEIGHT)
                screen.fill("#7f88a3", area.clip(screen.get_rect()), pygame.BLEND_RGB_MULT)

    def _panel(self, screen: Surface, scene: Scene) -> None:
        draw.rect(screen, INK, (20, 18, 250, 72), border_radius=10)
        day, minute = divmod(int(scene.now), 1440)
        screen.blit(self.large.render(f"{minute // 60:02}:{minute % 60:02}", True, CREAM), (36, 28))
        pace = "rewinding" if scene.speed < 0 else f"day {day + 1}" if scene.speed else "paused"
        screen.blit(self.medium.render(pace, True, GLOW), (124, 37))
        counts = f"{len(scene.people)} people near, {len(scene.strangers)} strangers"
        screen.blit(self.medium.render(counts, True, "#b8bdd4"), (36, 64))

        strip = Rect(WIDTH - 440, 18, 420, 72)
        draw.rect(screen, INK, strip, border_radius=10)
        for number, (district, name) in enumerate(DISTRICTS.items()):
            cell, is_near = Rect(strip.x + 14 + number * 132, 62, 128, 14), district in scene.focus
            draw.rect(screen, "#6a994e" if is_near else "#4a4e69", cell, border_radius=4)
            label = self.medium.render(name, True, CREAM if is_near else "#8d92ad")
            screen.blit(label, label.get_rect(center=(cell.centerx, 42)))
        draw.aacircle(screen, GLOW, (strip.x + 12 + scene.player / STREET_LENGTH * 396, 69), 6)
        keys = self.medium.render(KEYS, True, CREAM)
        screen.blit(keys, keys.get_rect(center=(WIDTH / 2, HEIGHT - 24)))


def _figure(coat: Color, looks: int, pose: str, swing: float) -> Surface:
    """Someone with their feet at the bottom. `swing` runs from -1 to 1 as they move."""
    figure = Surface((48, 76), pygame.SRCALPHA)
    skin, top = SKINS[looks % len(SKINS)], 32 if pose in ("eat", "talk") else 26
    draw.ellipse(figure, (0, 0, 0, 45), (10, 69, 28, 7))
    for side in (-1, 1):
        step = side * swing * 7 if pose == "walk" else 0
        draw.line(figure, INK, (24 + side * 3, 56), (24 + side * 3 + step, 73), 4)
    draw.rect(figure, coat, (15, top + 7, 19, 26), border_radius=6)
    draw.aacircle(figure, HAIRS[looks // 7 % len(HAIRS)], (24, top - 2), 9)
    draw.aacircle(figure, skin, (24, top + 1), 7)
    if pose == "eat":
        draw.circle(figure, CREAM, (24, 50), 9, 0, False, False, True, True)
        draw.line(figure, WOOD, (26, 50), (35, 40 + swing * 3), 2)
    elif pose == "talk":
        draw.rect(figure, "white", (30, 17, 18, 11), border_radius=5)
        for dot in range(2 + (swing > 0)):
            figure.fill(INK, (34 + dot * 4, 22, 2, 2))
    elif pose == "work":
        draw.line(figure, WOOD, (28, 48), (44, 28 + swing * 6), 3)
    return figure
