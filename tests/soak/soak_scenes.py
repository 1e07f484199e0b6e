"""A hamlet of four regions, and the bugs that can be planted in it."""

import random

import tyrell_actors as tyrell
from tyrell_actors.api.commands import Face, command, query
from tyrell_actors.definitions.types import PersonId, Share

REGIONS = ("east", "north", "south", "west")


def hamlet(seed="hamlet", modules=(), then=(), **settings):
    world = tyrell.create(seed, modules=modules, config={"window": 10}, **settings)
    world.need("hunger", rise=0.1)
    world.action("eat", at="tag:food", minutes=30, relieves={"hunger": 0.8}, then=then)
    world.action("potter", at="home", minutes=90, base=0.3)
    for index, region in enumerate(REGIONS):
        world.place(f"{region} farm", region=region, tags=["food"] if index % 2 else [])
        world.link(f"{region} farm", f"{REGIONS[index - 1]} farm", 12)
        for number in (1, 2):
            world.person(f"{region}{number}", home=f"{region} farm")
    return world


def hamlet_with(module):
    return lambda **settings: hamlet(extra=[module()], **settings)


def rolls_dice(ctx):
    ctx.person.vars["luck"] = random.random()


def hamlet_with_dice(**settings):
    return hamlet(then=rolls_dice, **settings)


class SetOrder(tyrell.Module):
    name = "chores"

    def hour(self, time):
        for person in self.region.everyone():
            person.vars["chores"] = list({f"chore {number}" for number in range(30)})


def thirst_of(world, id: PersonId) -> float:
    person = world.people[id]
    level, since = person.parts.get("well", (0.0, 0.0))
    person.parts["well"] = [level + (world.now - since) / 1000, world.now]
    return person.parts["well"][0]


class StoringQuery(tyrell.Module):
    name = "well"

    class face(Face):
        namespace = "well"
        thirst_of = query(thirst_of)


class UnsavedField(tyrell.Module):
    name = "diary"

    def hour(self, time):
        for person in self.region.everyone():
            diary = person.parts.setdefault("diary", {"pages": 0, "ink": 0})
            diary["ink"] += 1
            diary["pages"] += diary["ink"]

    def pack(self, part):
        return {"pages": part["pages"]}

    def unpack(self, row):
        return {"ink": 0, **row}


def answer(world, region):
    world.parts["roll"] = [*world.parts["roll"], region][-20:]


class RollCall(tyrell.Module):
    """It is sound, and shows the order in which mail is delivered."""

    name = "roll"
    messages = {"roll:answer": answer}

    def init(self):
        return []

    def hour(self, time):
        self.region.send_to_region("world", "roll:answer", self.region.id)


def hamlet_with_roll_call(**settings):
    return hamlet(extra=[RollCall()], **settings)


def pour(world, id: PersonId, share: Share) -> None:
    world.living(id).vars["cups"] = 1 / round(share)


def tip(world, id: PersonId) -> None:
    world.people[id].vars["tipped"] = world.now
    raise tyrell.errors.Refused("no tips")


class Crashing(tyrell.Module):
    name = "bar"

    class face(Face):
        namespace = "bar"
        pour = command(pour)


class HalfRefusing(tyrell.Module):
    name = "bar"

    class face(Face):
        namespace = "bar"
        tip = command(tip)


class Hoarding(tyrell.Module):
    name = "attic"

    def init(self):
        return []

    def day(self, day):
        stream = self.region.world_stream("junk")
        self.region.parts["attic"] += [stream.random() for _ in range(60 * day)]


class Unbalanced(tyrell.Module):
    name = "books"

    def audit(self, world):
        return ["a penny is missing"] if world.now > 100 else []
