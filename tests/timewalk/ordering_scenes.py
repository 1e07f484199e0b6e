"""Three towns in which a test can have any region do anything at a chosen time."""

import pytest

from tyrell_actors.module import Module


@pytest.fixture(params=[False, True], ids=["shared", "strict"])
def towns(create, request):
    """Regions a, b and c, each with a yard and an idler. `do` plans a callback in one of them."""

    def towns(**config):
        world = create(modules=[], config={"strict": request.param, **config}, extra=[Errands()])
        for region in "cab":  # Not in the order of their ids.
            world.place(f"{region}_yard", region=region)
            world.person(region + "_idler", home=f"{region}_yard")
        world.link("a_yard", "b_yard", 4)
        world.link("a_yard", "c_yard", 0.3)
        world.action("stand", minutes=500, rank=-1)
        world.define_event("voiced", "words")
        world.define_message("note", note)
        world.define_message("note_to", note_to)
        world.define_message("relay", relay)
        world.define_input("plan", plan)
        world.define_input("do", lambda ctx, steps: carry_out(ctx.world, steps))
        return world

    return towns


class Errands(Module):
    name = "errands"

    def init(self):
        return []

    def timer(self, steps):
        carry_out(self.region, steps)


def carry_out(region, steps):
    for verb, *args in steps:
        if verb == "read":
            note(region, region.fact(args[0]))
        elif verb == "say":
            region.emit("voiced", words=args[0])
        else:
            getattr(region, verb)(*args)


def plan(ctx, args):
    region = ctx.world
    region.after(args["at"] - region.now, "errands", args["steps"], ctx.person)


def note(region, words):
    region.parts["errands"].append(words)


def note_to(region, id):
    note(region, [id, region.get(id) is not None])


def relay(region, route):
    note(region, len(route))
    if route:
        region.send_to_region(route[0], "relay", route[1:])


def later(world, region, time, *steps):
    world.input("plan", {"at": time, "steps": steps}, place=f"{region}_yard")


def at_once(world, region, *steps):
    world.input("do", steps, place=f"{region}_yard")


def notes(world, region):
    return world.s["regions"][region]["modules"]["errands"]


def owner(world, id):
    (region,) = [name for name, state in world.s["regions"].items() if id in state["people"]]
    return region
