"""Small worlds for the tests of bodies, frames and async hosts."""

from tyrell_actors import HOUR


def commute(create, **settings):
    """At 8:00 Oda walks ten minutes from the hill to the quay, and eats for thirty."""
    world = create(seed="commute", start=8 * HOUR, modules=[], **settings)
    world.place("loft", region="hill")
    world.place("canteen", region="quay", slots={"seat": 3})
    world.place("lighthouse", region="point")
    world.link("loft", "canteen", 10)
    world.link("canteen", "lighthouse", 6)
    world.action("eat", at="canteen", slot="seat", minutes=30, pose="sit", rank=-1, fill=False)
    world.action("rest", at="home", minutes=60, rank=-1)
    routine = [(8, "canteen", "eat"), (8 + 40 / 60, "home", "rest")]
    world.person("oda", name="Oda", home="loft", routine=routine, data={"coat": "red"})
    return world


def three_wards(create, people=18, **settings):
    """People who keep crossing between three regions to eat, drink and play."""
    world = create(seed="wards", start=7 * HOUR, modules=[], **settings)
    wards = {"north": "eat", "south": "drink", "east": "play"}
    for ward, action in wards.items():
        world.need(f"wish_to_{action}", rise=0.5, urgent=2)
        world.place(ward, region=ward)
        world.place(f"{ward}_hall", region=ward, slots={"seat": max(4, people // 4)})
        world.link(ward, f"{ward}_hall", 2)
        world.action(
            action,
            at=f"{ward}_hall",
            slot="seat",
            minutes=(5, 20),
            relieves={f"wish_to_{action}": 0.6},
            when="chance:0.8",
        )
    world.link("north", "south", 4)
    world.link("south", "east", 3)
    for number in range(people):
        world.person(f"p{number}", home=list(wards)[number % 3])
    return world


class Screen:
    """A game that knows only what the three events tell it, and insists on their order."""

    def __init__(self, world):
        self.bodies = {}
        self.heard = []
        for name in ("embody", "step", "disembody"):
            world.on(name, self.hear)

    def hear(self, event):
        assert (event.id in self.bodies) == (event.event != "embody"), event
        self.heard.append((event.time, event.event, getattr(event, "action", None)))
        if event.event == "disembody":
            del self.bodies[event.id]
        else:
            self.bodies[event.id] = event
