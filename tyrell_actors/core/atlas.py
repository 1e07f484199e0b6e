# Compiled by mypyc.
"""All the places of a world: their nesting, regions, tags and links."""

from __future__ import annotations

from sys import intern
from typing import TYPE_CHECKING, Any, final

from librt.vecs import vec

from tyrell_actors.core.hours import hours_from
from tyrell_actors.core.places import Place, Slot, SlotRule
from tyrell_actors.core.roads import Roads
from tyrell_mailbox.envelope import ROOT_REGION

if TYPE_CHECKING:
    from tyrell_actors.core.language import Language


@final
class Atlas:
    def __init__(self, language: Language) -> None:
        self.places: dict[str, Place] = {}
        self.nowhere = Place("", 0)
        """Where someone with no home begins. Everywhere is no distance from it."""
        self.nowhere.declared = True
        self.by_index = [self.nowhere]
        self.region_ids = [ROOT_REGION]
        self.tagged: dict[str, dict[str, Place]] = {}
        """The places that carry each tag themselves."""
        self.offering: dict[str, dict[str, Place]] = {}
        self.children: dict[str, dict[str, Place]] = {}
        self.slots: dict[str, Slot] = {}
        self.has_slot_conditions = False
        self._shared_rules: dict[object, vec[SlotRule]] = {}
        self.links: list[Any] = []
        self.version = 0
        self._language = language
        self._regions = {ROOT_REGION}
        self._roads: Roads | None = None

    def place(self, id: str | None) -> Place:
        if not id:
            return self.nowhere
        place = self.places.get(id)
        if place is None:
            place = self.places[id] = Place(id, len(self.by_index))
            self.by_index.append(place)
        return place

    def declared(self, id: str) -> Place | None:
        place = self.places.get(id)
        return place if place is not None and place.declared else None

    def add_place(self, definition: Any) -> None:
        place = self.place(definition.id)
        if place.definition is not None:
            for index, name in self._listings(place.definition):
                index[name].pop(place.id, None)
        for index, name in self._listings(definition):
            index.setdefault(name, {})[place.id] = place
        place.definition = definition
        place.tags = definition.tags
        place.hours = hours_from(definition.hours)
        place.quality = definition.quality
        place.slots = self._slot_rules(definition.slots)
        self._resolve(place)
        self.forget_routes()

    def slot(self, name: str) -> Slot:
        return self.slots.setdefault(name, Slot(name, len(self.slots)))

    def _slot_rules(self, slots: dict[str, Any]) -> vec[SlotRule]:
        """Places with the same slots share their rules, which then stay in the cache."""
        key = tuple([(name, slot.count, *map(_identity, slot.who)) for name, slot in slots.items()])
        if key not in self._shared_rules:
            self.has_slot_conditions |= any(len(slot.who) > 0 for slot in slots.values())
            self._shared_rules[key] = vec[SlotRule](
                [
                    SlotRule(self.slot(name), slot.count, self._language.conditions(slot.who))
                    for name, slot in slots.items()
                ]
            )
        return self._shared_rules[key]

    def _listings(self, definition: Any) -> list[tuple[dict[str, dict[str, Place]], str]]:
        listings = [(self.tagged, tag) for tag in definition.tags]
        listings += [(self.offering, action) for action in definition.offers]
        if definition.inside is not None:
            listings.append((self.children, definition.inside))
        return listings

    def _resolve(self, place: Place) -> None:
        """Works out a place's root and region, and then those of whatever is inside it."""
        inside = place.definition.inside
        parent = None if inside is None else self.place(inside)
        place.nest(parent)
        place.declared = parent is None or parent.declared
        region = (place.definition.region or ROOT_REGION) if parent is None else parent.region
        place.region = intern(region)
        if place.declared and region not in self._regions:
            self._regions.add(region)
            self.region_ids.append(region)
        for child in self.children.get(place.id, {}).values():
            self._resolve(child)

    def add_link(self, link: Any) -> None:
        self.links.append(link)
        self.forget_routes()

    def forget_routes(self) -> None:
        self.version += 1
        self._roads = None

    def roads(self) -> Roads:
        roads = self._roads
        if roads is None:
            ends = [(self.place(link.a), self.place(link.b), link) for link in self.links]
            roads = self._roads = Roads(self.by_index, ends)
        return roads


def _identity(condition: object) -> object:
    return condition if isinstance(condition, str) else id(condition)
