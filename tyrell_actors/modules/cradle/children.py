"""What a child is like: the definition that comes of their parents, the template and the game."""

from collections.abc import Mapping, Sequence
from string import ascii_uppercase
from typing import Any

from tyrell_actors.api.catalog import Reader
from tyrell_actors.core.maths import clamp, rounded, total
from tyrell_actors.core.person import Person
from tyrell_actors.core.region import RegionWorld
from tyrell_actors.core.rules import Rules
from tyrell_actors.core.streams import Stream
from tyrell_actors.definitions.references import first_problem
from tyrell_actors.definitions.schema import Reference, show
from tyrell_actors.errors import DefinitionError
from tyrell_actors.modules import built_in_modules
from tyrell_actors.modules.cradle.settings import NAME
from tyrell_actors.modules.cradle.views import Parent
from tyrell_actors.modules.fellowship.groups import groups_of, household_of
from tyrell_mailbox.plain import plain

CALLBACKS = "birth callback"
"""The kind of definition that holds "template" and "namer"."""


def portrait(person: Person) -> dict[str, Any]:
    """The fields of a `Parent`."""
    household = household_of(person.world, person.id)
    return {
        "id": person.id,
        "name": person.name,
        "born": person.profile.get("born"),
        "home": person.home,
        "place": person.at.id or None,
        "job": None if person.job is None else person.job.id,
        "traits": person.trait_levels(),
        "values": person.values,
        "tags": person.tags,
        "groups": groups_of(person.world, person.id),
        "household": None if household is None else household.id,
        "data": person.data,
    }


def _reader(rules: Rules) -> Reader:
    return Reader(rules.setup, [m for m in built_in_modules() if m.name in rules.setup.dormant])


def read_fields(rules: Rules, label: str, fields: object) -> dict[str, Any]:
    """Some of a person's definition, checked and plain, or `DefinitionError`."""
    if not isinstance(fields, Mapping):
        raise DefinitionError(f"{label} must give a table of fields, got {show(fields)}.")
    references: list[Reference] = []
    definition = rules.derived(_reader).read_person(label, fields, references)
    if problem := first_problem(references, rules):
        raise DefinitionError(f"{label}: {problem}")
    # A field given as its default, such as no home, still overrides.
    return dict.fromkeys(fields) | definition


def define_child(
    world: RegionWorld, id: str, portraits: list[dict[str, Any]], given: dict[str, Any]
) -> dict[str, Any]:
    """`given` is as `read_fields` returns it."""
    rules, stream = world.rules, world.keyed_stream("birth", id)
    parents = [Parent(**row) for row in portraits]
    traits = _inherited_traits(stream, parents, rules.settings_of(NAME).trait_spread)
    template = rules.table(CALLBACKS).get("template")
    drafted = {} if template is None else template(stream, _copies(portraits)) or {}
    drafted = read_fields(rules, "cradle.template", drafted)

    home = parents[0].home if parents else None
    fields: dict[str, Any] = {"home": home, **drafted, **given}
    if fields.get("name") is None:
        fields["name"] = _name(rules, stream, portraits)
    if parents and not fields["home"] and not fields.get("place"):
        fields["place"] = parents[0].place

    def union(field: str, *own: str | None) -> list[str] | None:
        named = (*(given.get(field) or ()), *(drafted.get(field) or ()), *own)
        return list(dict.fromkeys(filter(None, named))) or None

    fields["traits"] = traits | (drafted.get("traits") or {}) | (given.get("traits") or {})
    fields["groups"] = union("groups", *(parent.household for parent in parents))
    fields["tags"] = union("tags", "born")
    fields["parents"] = [parent.id for parent in parents] or None
    return {name: value for name, value in fields.items() if value is not None}


def _copies(portraits: list[dict[str, Any]]) -> list[Parent]:
    return [Parent(**plain(row)) for row in portraits]


def _inherited_traits(stream: Stream, parents: Sequence[Parent], spread: float) -> dict[str, float]:
    traits = {}
    for name in sorted({name for parent in parents for name in parent.traits}):
        levels = [parent.traits[name] for parent in parents if name in parent.traits]
        level = total(levels) / len(levels) + stream.between(-spread, spread)
        traits[name] = rounded(clamp(level), 3)
    return traits


def _name(rules: Rules, stream: Stream, portraits: list[dict[str, Any]]) -> object:
    namer, names = rules.table(CALLBACKS).get("namer"), rules.settings_of(NAME).names
    if namer is not None:
        named = {"name": namer(stream, _copies(portraits))}
        return read_fields(rules, "cradle.namer", named)["name"]
    return stream.choice(names) if names else f"Baby {stream.choice(ascii_uppercase)}"
