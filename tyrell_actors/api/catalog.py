"""Takes the game's declarations, checks them and passes them to the regions."""

from __future__ import annotations

import marshal
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import cache
from typing import TYPE_CHECKING, Any, TypeVar, cast

import attrs

from tyrell_actors.core.presence import first_place
from tyrell_actors.core.strangers import CROWD, check_errands
from tyrell_actors.definitions.content import Declaration, PlaceDef
from tyrell_actors.definitions.people import PersonDef
from tyrell_actors.definitions.references import first_problem
from tyrell_actors.definitions.schema import Reference, Wrong, read, show, to_plain
from tyrell_actors.definitions.tuning import read_changes
from tyrell_actors.definitions.types import Id
from tyrell_actors.errors import DefinitionError, suggest
from tyrell_mailbox.envelope import TO_ALL, TO_REGION
from tyrell_mailbox.journal import Entry
from tyrell_mailbox.plain import plain
from tyrell_regions.shipping import Unshippable, ship

if TYPE_CHECKING:
    from tyrell_actors.api.engine import Engine
    from tyrell_actors.api.setup import Setup

T = TypeVar("T")

DEEPEST_PLACE = 32
"""How many places may lie one inside another."""
_OFTEN_SHARED = ("job", "routine")
"""A person's fields that are slow to read, and the same for many people."""
_PLAIN_PLACE = {"id", "tags", "inside", "region", "hours", "slots", "quality"}
_MOST_SHARED = 20_000
_fields_of = cache(attrs.fields_dict)


@contextmanager
def blaming(label: str) -> Iterator[None]:
    """Turns a value that does not fit into a `DefinitionError` about `label`."""
    try:
        yield
    except Wrong as wrong:
        raise DefinitionError(f"{label}: {wrong}") from None


def read_field(label: str, field: str, annotation: Any, value: object) -> Any:
    """One argument of a declaration, read as its type, or `DefinitionError`."""
    try:
        return read(annotation, value)
    except Wrong as wrong:
        raise DefinitionError(f"{label}: {wrong.under(field)}") from None


class Reader:
    """Reads definitions with the modules' fields. It needs no engine, so a region can have one."""

    def __init__(self, setup: Setup, dormant: Sequence[Any]) -> None:
        self._setup = setup
        self._shared: dict[bytes, tuple[Any, list[Reference]]] = {}
        modules = self._modules = setup.modules
        self._owners: dict[str, dict[str, Any]] = {}
        """For each kind of definition: the module that owns each extra field; None if it is off."""
        for module in (*dormant, *modules):
            for kind, cls in getattr(module, "fields", {}).items():
                owner = module if module in modules else None
                self._owners.setdefault(kind, {}).update(
                    dict.fromkeys(attrs.fields_dict(cls), owner)
                )

    def read(
        self, kind: str, label: str, cls: Any, fields: Mapping[str, Any], found: list[Reference]
    ) -> tuple[Any, dict[str, Any]]:
        """A definition's own record, and one for each module that was given a field."""
        owners, own_names = self._owners.get(kind, {}), _fields_of(cls)
        own = dict(fields)
        theirs: dict[str, dict[str, Any]] = {}
        for name, value in () if fields.keys() <= own_names.keys() else fields.items():
            if name in own_names:
                continue
            del own[name]
            if name not in owners:
                known = [n for n, field in own_names.items() if not field.metadata.get("internal")]
                hint = suggest(name, [*known, *owners])
                raise DefinitionError(f"{label}: has no field {show(name)}.{hint}")
            if owners[name] is not None:
                theirs.setdefault(owners[name].name, {})[name] = value
        try:
            record = read(cls, own, found)
            if not theirs:
                return record, {}
            return record, {
                module.name: read(module.fields[kind], theirs[module.name], found)
                for module in self._modules
                if module.name in theirs
            }
        except Wrong as wrong:
            raise DefinitionError(f"{label}: {wrong}") from None

    def read_person(
        self, label: str, fields: Mapping[str, Any], references: list[Reference]
    ) -> dict[str, Any]:
        """A person's definition as plain data, modules' fields among the rest."""
        definition: dict[str, Any] = plain(self._read_person(label, fields, references))
        return definition

    def _read_person(
        self, label: str, fields: Mapping[str, Any], references: list[Reference]
    ) -> dict[str, Any]:
        """The result shares its job and routine with other people's, so it must not be changed."""
        own = {name: value for name, value in fields.items() if name not in _OFTEN_SHARED}
        record, extras = self.read("person", label, PersonDef, own, references)
        definition: dict[str, Any] = to_plain(record)
        for name in _OFTEN_SHARED:
            if name in fields:
                field = {name: fields[name]}
                definition |= self._read_once(
                    "person", label, PersonDef, field, references, to_plain
                )
        for extra in extras.values():
            definition |= to_plain(extra)
        for module, knobs in record.tune.items():
            if module not in self._setup.dormant:
                with blaming(f"{label}: tune"):
                    read_changes(self._setup.settings, module, knobs, personal=True)
        return definition

    def _read_once(
        self,
        kind: str,
        label: str,
        cls: Any,
        fields: dict[str, Any],
        references: list[Reference],
        convert: Callable[[Any], T],
    ) -> T:
        """`convert` of a record, read once however many definitions have these very fields."""
        try:
            key = marshal.dumps(fields, 2)  # Later versions' bytes depend on reference counts.
        except ValueError:  # It holds a record, such as a `Job`.
            key = b""
        if not key or key not in self._shared:
            if len(self._shared) >= _MOST_SHARED:
                self._shared.clear()
            found: list[Reference] = []
            record, _ = self.read(kind, label, cls, fields, found)
            self._shared[key] = convert(record), list(dict.fromkeys(found))
        converted: T
        converted, found = self._shared[key]
        references += found
        return converted


def _arguments(place: PlaceDef) -> dict[str, Any]:
    return {name: getattr(place, name) for name in _PLAIN_PLACE - {"id"}}


def _read_id(label: str, id: object) -> str:
    is_plain = type(id) is str and id and id.isascii()
    return cast("str", id if is_plain else read_field(label, "id", Id, id))


class Catalog(Reader):
    """During set-up, names may be used before they are declared. In play they may not."""

    def __init__(self, engine: Engine, setup: Setup, dormant: Sequence[Any]) -> None:
        super().__init__(setup, dormant)
        self._engine = engine
        self._watchers: dict[str, list[Any]] = {}
        for module in setup.modules:
            for kind in getattr(module, "watches", ()):
                self._watchers.setdefault(kind, []).append(module)
        self.unchecked: dict[str, list[Reference]] = {}
        """By label, the references to check when time next moves."""
        self.is_checked = False
        self.held: dict[str, dict[str, Any]] = {}
        """People, in order, who wait for a place that is not declared yet."""

    def define(self, kind: str, cls: Any, fields: Mapping[str, Any], **internal: Any) -> Any:
        """Reads `fields` as an attrs class with an `id`, and declares the result."""
        label = f"{kind} {show(fields.get('id'))}"
        references: list[Reference] = []
        record: Any
        extras: dict[str, Any] = {}
        if cls is PlaceDef and fields.keys() <= _PLAIN_PLACE:
            record = self._read_plain_place(label, fields, references)
        else:
            record, extras = self.read(kind, label, cls, fields, references)
        if extras or internal:
            record = attrs.evolve(record, **internal, **({"extras": extras} if extras else {}))
        self.declare(kind, record.id, record, references, label)
        return record

    def _read_plain_place(
        self, label: str, fields: Mapping[str, Any], references: list[Reference]
    ) -> PlaceDef:
        """Most places of a large world are homes that differ only in their ids."""
        alike = {**fields, "id": "any"}
        id = _read_id(label, fields.get("id"))
        model = self._read_once("place", label, PlaceDef, alike, references, _arguments)
        return PlaceDef(id=id, **model)

    def declare(
        self,
        kind: str,
        id: str,
        value: object,
        references: Sequence[Reference] = (),
        label: str | None = None,
    ) -> None:
        """Puts a value in `rules.table(kind)` on every host. In play it enters history."""
        engine = self._engine
        engine.ready()
        label = label or f"{kind} {id!r}"
        if isinstance(value, PlaceDef):
            self._check_nesting(value, label)
        later = self._sift(label, references)
        declaration = Declaration(kind, id, value)
        if engine.setting_up:
            handler, args = "start_needs" if kind == "need" else "", []
        else:
            handler, args = "reconcile", [kind == "need" or id in engine.rules.table(kind), False]
        try:
            engine.submit(Entry(TO_ALL, "", handler, args, declaration))
        except Unshippable as error:
            raise unshippable([declaration], error) from error
        self._remember(label, later)
        if kind in self._watchers and not all(map(self._can_wait, self._watchers[kind])):
            engine.submit(Entry(TO_ALL, "", "declared", [kind, id]))
        if kind == "place" and self.held:
            self._release_held()

    def _can_wait(self, watcher: object) -> bool:
        """Telling one reaches every region, and links all the rules again."""
        return getattr(watcher, "watches_for_people", False) and not self._engine.rules.cards.values

    def _sift(self, label: str, references: Sequence[Reference]) -> list[Reference]:
        """Checks what must exist already, and returns what may wait until time moves."""
        if self._engine.setting_up:
            return list(references)
        self._require(label, [reference for reference in references if reference.kind != "offer"])
        return [reference for reference in references if reference.kind == "offer"]

    def _remember(self, label: str, references: list[Reference]) -> None:
        self.is_checked = False
        self.unchecked.pop(label, None)
        if references:
            self.unchecked[label] = references

    def _require(self, label: str, references: Sequence[Reference]) -> None:
        if problem := first_problem(references, self._engine.rules):
            raise DefinitionError(f"{label}: {problem}")

    def _check_nesting(self, place: PlaceDef, label: str) -> None:
        if place.inside is None and place.id not in self._engine.rules.atlas.children:
            return
        places = self._engine.rules.table("place")
        chain, outermost = [place.id], place
        while outermost.inside is not None:
            chain.append(outermost.inside)
            if outermost.inside == place.id:
                raise DefinitionError(f"{label}: inside makes a cycle, {' in '.join(chain)}.")
            if outermost.inside not in places:
                break
            outermost = places[outermost.inside]
        if len(chain) + self._depth_under(place.id) > DEEPEST_PLACE:
            raise DefinitionError(f"{label}: places nest at most {DEEPEST_PLACE} deep.")
        if outermost.inside is None and not self._engine.setting_up:
            _check_region(place, self._engine.rules.atlas.place(place.inside).region)

    def _depth_under(self, id: str) -> int:
        children = self._engine.rules.atlas.children.get(id, ())
        return max((1 + self._depth_under(child) for child in children), default=0)

    # People

    def add_person(self, id: object, fields: Mapping[str, Any]) -> None:
        engine = self._engine
        label = f"person {show(id)}"
        name = _read_id(label, id)
        references: list[Reference] = []
        definition = self._read_person(label, fields, references)
        if name in self.held or name not in engine.rules.cards.values:
            self._remember(label, self._sift(label, references))
            self.held[name] = definition
            self._release_held()

    def _release_held(self) -> None:
        engine = self._engine
        while self.held:
            id = next(iter(self.held))
            place = engine.rules.atlas.place(first_place(self.held[id]))
            if not place.declared:
                return
            engine.submit(Entry(TO_REGION, place.region, "join", [id, self.held.pop(id)]))

    def redefined(self, id: str, fields: Mapping[str, Any]) -> None:
        """Forgets what a person's old fields referred to."""
        label = f"person {show(id)}"
        self._remember(label, [r for r in self.unchecked.get(label, ()) if r.field not in fields])

    def forget_people(self) -> None:
        """A load has replaced them."""
        self.held.clear()
        self.unchecked = {
            label: [reference for reference in references if reference.kind != "person"]
            for label, references in self.unchecked.items()
            if not label.startswith("person ")
        }
        self.is_checked = False

    # Before time moves

    def check(self) -> None:
        rules = self._engine.rules
        sound: set[Reference] = set()
        for label, references in self.unchecked.items():
            if not sound.issuperset(references):
                self._require(label, [r for r in references if r not in sound])
                sound.update(references)
        if self._engine.setting_up:
            for place in rules.table("place").values():
                _check_region(place, rules.atlas.place(place.id).region)
            for crowd in rules.table(CROWD).values():
                check_errands(crowd, rules)
        rules.refresh()
        for module in self._modules:
            if hasattr(module, "check"):
                module.check(rules)
        self.unchecked.clear()
        self.is_checked = True


def _check_region(place: PlaceDef, outer_region: str) -> None:
    if place.inside is not None and place.region not in (None, outer_region):
        raise DefinitionError(
            f"place {place.id!r}: region is {place.region!r}, but it is inside {place.inside!r}, "
            f"in region {outer_region!r}. Join places in different regions with a link."
        )


def unshippable(declarations: Sequence[Any], error: Unshippable) -> DefinitionError:
    """Names the definition that could not be copied to a worker."""
    label = "a module or the shell"
    for declaration in declarations:
        try:
            ship(declaration)
        except Unshippable:
            label = f"{declaration.kind} {declaration.id!r}"
            break
    return DefinitionError(
        f"{label} cannot be sent to a worker: {error}. Callbacks must not hold live game objects; "
        "pass their values in with world.fact or world.keep."
    )
