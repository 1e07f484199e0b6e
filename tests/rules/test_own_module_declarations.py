"""The fields, inputs, queries, words, events and state that a game's own module brings."""

from typing import ClassVar

import attrs
import pytest
from rules_scenes import HOUR, doing, starts
from society_scenes import heard

import tyrell_actors as tyrell
from tyrell_actors.api.commands import Face, command, query
from tyrell_actors.definitions.config import knob
from tyrell_actors.definitions.types import Amount, PersonId, PlaceId
from tyrell_actors.events import Event


class Stains:
    """A part that is no plain data."""

    def __init__(self, amount=0.0):
        self.amount = amount


class Soiled(Event, frozen=True):
    id: str


@attrs.frozen(kw_only=True)
class GrimeSettings:
    soiling: Amount = knob()
    filthy: Amount = 3.0


@attrs.frozen(kw_only=True)
class GrimyAction:
    soils: Amount = 0.0


@attrs.frozen(kw_only=True)
class GrimyPerson:
    washes_at: PlaceId | None = None


def soil(world, id: PersonId, amount: Amount) -> float:
    """Adds grime."""
    person = world.living(id)
    stains = person.parts.setdefault("grime", Stains())
    pace = world.rules.settings_of("grime").soiling * person.knob("grime", "soiling")
    stains.amount += amount * pace
    world.parts["grime"]["soilings"] += 1
    world.emit("soiled", id=id)
    return stains.amount


def grime_of(world, id: PersonId) -> float:
    """How grimy someone is."""
    return world.people[id].parts.get("grime", Stains()).amount


def soilings(world) -> int:
    """How often anyone has been soiled."""
    return world.parts["grime"]["soilings"]


class GrimeFace(Face):
    namespace = "grime"
    soil = command(soil)
    of = query(grime_of)
    soilings = query(soilings, merge=sum)


class Grime(tyrell.Module):
    name = "grime"
    settings = GrimeSettings
    face = GrimeFace
    fields: ClassVar = {"action": GrimyAction, "person": GrimyPerson}
    events: ClassVar = {"soiled": Soiled}
    terms: ClassVar = {"grime": lambda ctx, _: ctx.world.grime.of(ctx.person.id)}
    effects: ClassVar = {
        "splash": lambda ctx, id, _, amount: ctx.world.send(id, "splash", id, amount)
    }
    messages: ClassVar = {"splash": soil}
    names: ClassVar = {"splash": "person"}

    def init(self):
        return {"soilings": 0}

    def pack(self, part):
        return part.amount

    def unpack(self, row):
        return Stains(float(row))

    def wants(self, hook, rules, action):
        return action is None or action.extra("grime") is not None

    def ended(self, person, doing, fraction, interrupted):
        if doing.kind == "action":
            person.world.grime.soil(person.id, doing.option.what.extra("grime").soils * fraction)


def grimy(farm, **settings):
    world = farm(Grime(), module_config={"grime": {"soiling": 2}}, **settings)
    world.person("bob", home="moor", tune={"grime": {"soiling": 0.5}}, washes_at="well")
    world.action("dig", minutes=30, soils=1.5, then="splash:bob+=1", cooldown=600)
    world.action("wash", minutes=500, at="moor", base=1, when="grime>2")
    return world


def test_a_module_brings_its_own_fields_inputs_queries_words_and_events(farm):
    world = grimy(farm)
    events = heard(world, "soiled")
    world.direct("ann", "dig")

    world.advance(HOUR)

    assert [world.grime.of("ann"), world.grime.of("bob"), world.grime.soilings()] == [3, 1, 2]
    assert [(event.time, event.id) for event in events] == [(30, "ann"), (30, "bob")]
    assert doing(world) == ("action", "wash", "moor")
    world.tune("grime", {"soiling": 10})
    assert world.grime.soil("bob", 1) == 6


def test_a_modules_fields_and_inputs_are_checked_like_the_cores(farm):
    world = grimy(farm)
    world.advance(1)

    with pytest.raises(tyrell.DefinitionError, match="Did you mean 'soils'"):
        world.action("weed", minutes=5, soil=1)
    with pytest.raises(tyrell.DefinitionError, match="washes_at names an unknown place, 'wel'"):
        world.person("cy", washes_at="wel")
    with pytest.raises(tyrell.DefinitionError, match="then names an unknown person, 'bobb'"):
        world.action("weed", minutes=5, then="splash:bobb+=1")
    with pytest.raises(tyrell.InputError, match=r"grime\.soil: amount must be at least 0"):
        world.grime.soil("ann", -1)


def test_a_modules_state_is_the_same_on_workers_after_a_load_and_after_a_rewind(farm):
    alone, spread, loaded = grimy(farm), grimy(farm, workers=2), grimy(farm)
    for world in (alone, spread):
        world.direct("ann", "dig")
        world.advance(40)
    loaded.load(alone.save())

    for world in (alone, spread, loaded):
        world.advance(HOUR)
    alone.seek(10)
    alone.seek(100)

    assert alone.hash() == spread.hash() == loaded.hash()
    assert loaded.grime.of("ann") == 3


def test_a_module_added_since_the_save_starts_fresh(farm):
    world = grimy(farm)
    world.load(farm().save())

    assert world.grime.soil("ann", 1) == 2
    assert world.grime.soilings() == 1


def test_the_fields_and_effects_of_a_module_that_is_off_are_ignored(bare):
    world = bare()
    world.action("sulk", minutes=5, base=1, feels=["glum"], then="feel:glum")
    world.person("ann")

    world.advance(5)

    assert (world.reverie, world.get("ann").vars, len(starts(world))) == (None, {}, 2)
