# Compiled by mypyc.
"""Read-only copies of people, for the game to look at."""

from tyrell_actors.core.needs import level_of
from tyrell_actors.core.person import WALKING, Doing, Person
from tyrell_actors.core.records import dump_directive
from tyrell_actors.views import DirectiveView, DoingView, PersonView
from tyrell_mailbox.plain import plain
from tyrell_regions.time import NEVER, to_minutes


def view_of(person: Person) -> PersonView:
    return PersonView(
        person.id,
        person.name,
        person.status,
        person.place,
        person.slot,
        None if person.doing is None else _doing_view(person, person.doing),
        plain(person.trait_levels()),
        person.tags,
        plain(person.vars),
        plain(person.inventory),
        plain(person.values),
        {need.id: level_of(person, need) for need in person.world.rules.needs},
        person.home,
        None if person.job is None else person.job.id,
        person.leader,
        _directive_view(person),
        plain(person.data),
    )


def _doing_view(person: Person, doing: Doing) -> DoingView:
    origin = (person.at.id or None) if doing.mode == WALKING else None
    return DoingView(
        doing.kind,
        doing.action,
        doing.place,
        origin,
        doing.target,
        doing.start,
        doing.end,
        doing.rank,
        doing.layer,
        doing.option.until,
        person.serial,
    )


def _directive_view(person: Person) -> DirectiveView | None:
    if person.directive is None or person.directive.until_ms <= person.world.now_ms:
        return None
    row = dump_directive(person.directive)
    until = None if row["until"] == NEVER else to_minutes(row["until"])
    return DirectiveView(**{**row, "at": tuple(row["at"]), "until": until})
