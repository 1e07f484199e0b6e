# Compiled by mypyc.
"""Files: what someone knows of another's deeds. Reverie counts meetings in them itself."""

from typing import Any, Final, final

from tyrell_actors.core.person import GONE, Person
from tyrell_actors.core.places import Place
from tyrell_actors.core.prepared import Prepared
from tyrell_actors.core.region import RegionWorld
from tyrell_actors.modules.reverie.content import content_of
from tyrell_actors.modules.reverie.feelings import feel
from tyrell_actors.modules.reverie.memories import remember
from tyrell_actors.modules.reverie.state import NAME, Dossier, file_bit, peek, psyche_of
from tyrell_mailbox.plain import plain

ON_PEOPLE: Final = "reverie:files"
"""Awake once anyone has a file on a person. Until then no meeting is worth counting."""


def file_on(person: Person, subject: str) -> Dossier | None:
    """The live record."""
    psyche = peek(person)
    return None if psyche is None else psyche.files.get(subject)


def note(person: Person, subject: str, verb: str, what: Any = None, *, given: bool = False) -> None:
    """Notes a deed in their file on `subject`. The cap spares a file `given` by the game."""
    if person.status == GONE:
        return
    world, files, config = person.world, psyche_of(person).files, content_of(person).config
    is_person = world.has_card(subject)
    file = files.get(subject)
    if file is None:
        file = Dossier(world.now_ms)
        psyche_of(person).add_file(subject, file)
        if is_person:
            world.awaken(ON_PEOPLE)
    file.last_ms = world.now_ms
    file.spared = file.spared or given or not is_person
    file.tally[verb] = file.tally.get(verb, 0) + 1
    file.notes.append([verb, world.now_ms, plain(what)])
    del file.notes[: max(0, len(file.notes) - config.file_notes)]
    if len(files) > config.file_cap and not file.spared:
        others = sorted(
            [(f.last_ms, id) for id, f in files.items() if not f.spared and f is not file]
        )
        for _, id in others[: max(0, len(others) + 1 - config.file_cap)]:
            del files[id]


@final
class MeetingCounter(Prepared):
    def met(self, a: Person, b: Person, place: Place, minutes: float) -> None:
        _count_meeting(a, b)
        _count_meeting(b, a)


def _count_meeting(person: Person, other: Person) -> None:
    psyche = peek(person)
    if psyche is None or psyche.filed & file_bit(other.mark) == 0:
        return
    file = psyche.files.get(other.id)
    if file is not None:
        file.met += 1
        file.last_ms = person.world.now_ms


def spread_deed(world: RegionWorld, actor: str, verb: str, data: dict[str, Any]) -> None:
    """Tells the receiver and the onlookers, wherever they are."""
    to, given = data["to"], world.in_input
    for id in data["seen_by"] if to is None else [to, *data["seen_by"]]:
        if id in world.people or world.has_card(id):
            world.send(
                id, "reverie:deed", id, actor, verb, data["what"], data["place"], id == to, given
            )


def take_in_deed(
    world: RegionWorld,
    id: str,
    actor: str,
    verb: str,
    what: Any,
    place: str | None,
    received: bool,
    given: bool,
) -> None:
    person, deed = world.living(id), world.rules.table("deed").get(verb)
    if id != actor:
        note(person, actor, verb, what, given=given)
    fields = None if deed is None else deed.extras.get(NAME)
    if fields is None:
        return
    feeling = fields.feeling if received else fields.witness_feeling
    if feeling is not None:
        feel(person, feeling, actor)
    if received and fields.memory is not None:
        remember(person, verb, fields.memory, actor, place)
