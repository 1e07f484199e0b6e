"""`World`: everything that a game calls."""

from collections.abc import Mapping
from types import TracebackType
from typing import Any, NoReturn, Self

import attrs

from tyrell_actors.api import inputs
from tyrell_actors.api.commands import Face, checked, command
from tyrell_actors.api.declaring import Declaring
from tyrell_actors.api.engine import INSIDE_A_REGION, Engine
from tyrell_actors.api.esper import Esper
from tyrell_actors.api.lang import Lang
from tyrell_actors.api.mind import Mind
from tyrell_actors.api.ring import Ring
from tyrell_actors.api.strangers import Strangers
from tyrell_actors.api.timekeeping import Timekeeping
from tyrell_actors.api.watching import Watching
from tyrell_actors.api.westmarch import Westmarch
from tyrell_actors.core.effects import FACTS
from tyrell_actors.definitions.people import REDEFINABLE
from tyrell_actors.definitions.references import first_problem
from tyrell_actors.definitions.schema import Reference, Wrong, show
from tyrell_actors.definitions.tuning import read_changes
from tyrell_actors.definitions.types import Id, Json, PersonId
from tyrell_actors.errors import InputError, TyrellError, suggest
from tyrell_actors.tools.irulan import Irulan
from tyrell_actors.tools.palantir import Palantir
from tyrell_actors.views import PersonView
from tyrell_mailbox.envelope import ROOT_REGION, TO_REGION, TO_RESIDENT
from tyrell_mailbox.journal import Entry
from tyrell_mailbox.plain import encode

CORE_FACES: tuple[type[Face], ...] = (
    Esper,
    Irulan,
    Lang,
    Mind,
    Palantir,
    Ring,
    Strangers,
    Westmarch,
)
"""Always on. Each is the attribute of `World` named by its namespace."""

_UNSET: Any = object()


class World(Declaring, Timekeeping, Watching):
    """A world of people, made by `create` or `from_file`. Use it from one thread at a time.

    Each module is an attribute of the same name, which is None when the module is off.
    """

    esper: Esper
    irulan: Irulan
    lang: Lang
    mind: Mind
    palantir: Palantir
    ring: Ring
    strangers: Strangers
    westmarch: Westmarch

    keep = command(inputs.keep)
    at = command(inputs.at)
    log = command(inputs.log, by=["who"])
    direct = command(inputs.direct)
    report = command(inputs.report)
    interrupt = command(inputs.interrupt)
    relocate = command(inputs.relocate)
    set_need = command(inputs.set_need)
    reward = command(inputs.reward)
    follow = command(inputs.follow)
    away = command(inputs.away)
    bring_back = command(inputs.bring_back)
    remove = command(inputs.remove)
    did = command(inputs.did, by=["actor"])
    sense = command(inputs.sense, by=["place", "actor"])
    input = command(inputs.custom, by=["person", "place"])
    set_fact = command(inputs.set_fact)

    def __init__(self, engine: Engine) -> None:
        super().__init__(engine)
        engine.world = self
        for face in CORE_FACES:
            setattr(self, face.namespace, face(engine))

    @property
    def seed(self) -> str:
        """What every random draw is keyed by. A load brings the save's."""
        self._engine.ready()
        self._engine.rules.refresh()
        return self._engine.rules.seed

    def person(self, id: str, **fields: Any) -> PersonView | None:
        """Adds a person, with the fields of `PersonDef`. One who exists is returned untouched.

        During set-up, someone whose first place is not declared yet joins when it is; until then
        the result is None.
        """
        self._engine.ready()
        self._engine.catalog.add_person(id, fields)
        return None if id in self._engine.catalog.held else self.get(id)

    def redefine(self, id: PersonId, **fields: Any) -> None:
        """Changes someone's name, home, job, routine, traits, values, instincts, tags or data.

        Traits not named are kept. Any other field is replaced, or with None removed.
        """
        engine = self._engine
        id = self._person("redefine", "id", id)
        for name in fields:
            if name not in REDEFINABLE:
                raise InputError(f"redefine: cannot change {name!r}.{suggest(name, REDEFINABLE)}")
        given = {name: value for name, value in fields.items() if value is not None}
        definition = engine.person_fields("redefine", given)
        changes = {name: definition.get(name) for name in sorted(fields)}
        engine.submit(Entry(TO_RESIDENT, id, "redefine", [id, changes]))
        engine.catalog.redefined(id, fields)

    def fact(self, key: Id, value: Json = _UNSET) -> Any:
        """Reads a fact, or with a value sets it, unless it has that value already."""
        current = self._engine.read(FACTS, checked("fact", "key", Id, key))
        if value is _UNSET:
            return current
        # Compared as bytes, because True equals 1.
        if encode(checked("fact", "value", Json, value)) != encode(current):
            self.set_fact(key, value)
        return None

    def tune(
        self, module: Id, values: dict[str, Json] | None, person: PersonId | None = None
    ) -> None:
        """Changes settings of a module or "core", or one person's knobs. None resets."""
        engine = self._engine
        engine.ready()
        module = checked("tune", "module", Id, module)
        values = checked("tune", "values", dict[str, Json] | None, values)
        try:
            settings = engine.rules.setup.settings
            changes = read_changes(settings, module, values or {}, personal=person is not None)
        except Wrong as wrong:
            raise InputError(f"tune: {wrong}") from None
        args = [module, None if values is None else changes]
        if person is None:
            engine.submit(Entry(TO_REGION, ROOT_REGION, "tune", args))
        else:
            person = self._person("tune", "person", person)
            engine.submit(Entry(TO_RESIDENT, person, "tune_person", [person, *args]))

    def tuning(self, module: Id = "core", person: PersonId | None = None) -> dict[str, Any]:
        """The settings in force. For a person, each knob is the world's times their own."""
        engine = self._engine
        engine.ready()
        known: Mapping[str, Any] = engine.rules.setup.settings
        if checked("tuning", "module", Id, module) not in known:
            raise InputError(f"tuning: there is no module {show(module)}.{suggest(module, known)}")
        engine.rules.refresh()
        values = attrs.asdict(engine.rules.settings_of(module))
        if person is not None:
            person = self._person("tuning", "person", person)
            own = engine.ask(TO_RESIDENT, person, "own_knobs", [person, module]).popitem()[1]
            values |= {name: values[name] * knob for name, knob in own.items() if name in values}
        return values

    def _person(self, call: str, field: str, id: object) -> str:
        self._engine.ready()
        name: str = checked(call, field, Id, id)
        if problem := first_problem([Reference("person", name, field)], self._engine.rules):
            raise InputError(f"{call}: {problem}")
        return name

    def close(self) -> None:
        """Stops the workers. The world cannot be used afterwards."""
        self._engine.guard()
        self._engine.timeline.abandon()
        self._engine.close()
        self._engine.cluster.release()

    def __enter__(self) -> Self:
        return self

    def __exit__(
        self,
        kind: type[BaseException] | None,
        error: BaseException | None,
        traceback: TracebackType | None,
    ) -> None:
        self.close()

    def __reduce__(self) -> tuple[Any, ...]:
        # A module or a closure that mentions the world can still be sent to a worker.
        return _OutOfReach, ()


class _OutOfReach:
    """What the `World` becomes in a worker."""

    def __getattr__(self, name: str) -> NoReturn:
        if name.startswith("__"):
            raise AttributeError(name)
        raise TyrellError(INSIDE_A_REGION)
