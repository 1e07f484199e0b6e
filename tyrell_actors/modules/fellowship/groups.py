# Compiled by mypyc.
"""Who belongs to which group. A person owns their memberships, and the board has a copy."""

from collections.abc import Sequence
from typing import Final, final

from tyrell_actors.core.hooks import gather
from tyrell_actors.core.person import GONE, Person
from tyrell_actors.core.region import RegionWorld
from tyrell_actors.core.rules import Rules
from tyrell_actors.core.tastes import Taste
from tyrell_actors.modules.fellowship.definitions import GroupDef
from tyrell_actors.modules.fellowship.state import circle_if_any, circle_of
from tyrell_actors.modules.fellowship.ties import status_of

MEMBERSHIPS: Final = "memberships"
"""On the board, by person: [their definition's groups, those joined, those left]."""

_NO_MEMBERSHIPS: Final[tuple[Sequence[str], ...]] = ((), (), ())


@final
class Directory:
    """Indexes of the groups' own lists and of the board."""

    def __init__(self, rules: Rules) -> None:
        self.groups: dict[str, GroupDef] = rules.table("group")
        self.listing: dict[str, list[str]] = {}
        """By person, the groups that list them."""
        for group in self.groups.values():
            for id in dict.fromkeys(group.members):
                self.listing.setdefault(id, []).append(group.id)
        self._board = rules.commons.board.section(MEMBERSHIPS)
        self._version = -1
        self._claimants: dict[str, list[str]] = {}

    def claimants(self, group: str) -> list[str]:
        """Those whom the board shows as having begun in a group, or joined it."""
        if self._version != self._board.version:
            self._version, self._claimants = self._board.version, {}
            for id, (own, joined, _) in self._board.values.items():
                for name in (*own, *joined):
                    self._claimants.setdefault(name, []).append(id)
        return self._claimants.get(group, [])

    def includes(self, group: str, id: str, memberships: Sequence[Sequence[str]]) -> bool:
        own, joined, left = memberships
        is_named = group in own or group in joined or group in self.listing.get(id, ())
        return is_named and group not in left and group in self.groups

    def resolve(self, id: str, memberships: Sequence[Sequence[str]]) -> list[str]:
        named = dict.fromkeys((*memberships[0], *self.listing.get(id, ()), *memberships[1]))
        return [group for group in named if self.includes(group, id, memberships)]


def _memberships(person: Person) -> tuple[Sequence[str], ...]:
    own, circle = person.profile.get("groups", ()), circle_if_any(person)
    return (own, (), ()) if circle is None else (own, circle.joined, circle.left)


def _memberships_of(world: RegionWorld, id: str) -> Sequence[Sequence[str]]:
    person = world.people.get(id)
    if person is not None:
        return _memberships(person)
    return world.peek_in(world.commons.board.section(MEMBERSHIPS), id) or _NO_MEMBERSHIPS


def groups_of(world: RegionWorld, id: str) -> list[str]:
    """Anyone's groups, in order: their definition's, those that list them, those they joined."""
    directory = world.rules.derived(Directory)
    if not directory.groups or status_of(world, id) in (None, GONE):
        return []
    return directory.resolve(id, _memberships_of(world, id))


def belongs(person: Person, group: str) -> bool:
    """Whether someone here is in a group, without listing their others."""
    return person.world.rules.derived(Directory).includes(group, person.id, _memberships(person))


@final
class Membership(Taste):
    """1 if someone `belongs` to the group of this name."""

    def work_out(self, person: Person) -> float:
        return 1.0 if belongs(person, self.name) else 0.0


def household_of(world: RegionWorld, id: str) -> GroupDef | None:
    """The first of someone's groups that is a household."""
    groups: dict[str, GroupDef] = world.rules.table("group")
    for group in groups_of(world, id):
        if groups[group].kind == "household":
            return groups[group]
    return None


def members_of(world: RegionWorld, group: str) -> list[str]:
    """By id, wherever they are. The gone are left out."""
    directory = world.rules.derived(Directory)
    if group not in directory.groups:
        return []
    candidates = {*directory.groups[group].members, *directory.claimants(group)}
    for outbox in (world.commons.overlay or world.waiting, world.express):
        candidates.update(id for section, id in outbox.writes if section == MEMBERSHIPS)
    living = [id for id in sorted(candidates) if status_of(world, id) not in (None, GONE)]
    return [id for id in living if directory.includes(group, id, _memberships_of(world, id))]


def set_membership(person: Person, group: str, on: bool) -> None:
    """Joins or leaves a group, and tells each module's `regrouped` hook."""
    world = person.world
    if on == belongs(person, group):
        return
    circle = circle_of(person)
    circle.joined = tuple(other for other in circle.joined if other != group)
    circle.left = tuple(other for other in circle.left if other != group)
    if on != belongs(person, group):
        if on:
            circle.joined += (group,)
        else:
            circle.left += (group,)
    person.forget_tastes()
    publish_memberships(person)
    for hook in gather(world.rules.modules, "regrouped", world.rules):
        hook(person, group, on)


def publish_memberships(person: Person) -> None:
    memberships = _memberships(person)
    row = memberships if any(memberships) and person.status != GONE else None
    if row is not None or person.world.read(MEMBERSHIPS, person.id) is not None:
        person.world.write(MEMBERSHIPS, person.id, "=", row)
