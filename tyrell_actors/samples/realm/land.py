"""The map: marches on a grid, each a capital with a town and wild places around it."""

import math
from typing import Any, NamedTuple

from tyrell_actors.core.streams import Stream

MARCHES = {
    # The id of an allegiance and of its region: its name, its capital and its town.
    "aldmere": ("Aldmere", "Highwater", "Gull Quay"),
    "brannock": ("Brannock", "Stonehelm", "Cinderford"),
    "corvane": ("Corvane", "Rookspire", "Saltmouth"),
    "dunmarrow": ("Dunmarrow", "Greyhithe", "Barley Cross"),
    "estrel": ("Estrel", "Lanternhall", "Millrace"),
    "fennick": ("Fennick", "Reedmoot", "Eelhaven"),
    "galdor": ("Galdor", "Thornkeep", "Pitch Landing"),
    "harrowen": ("Harrowen", "Windlecourt", "Anvil Gate"),
    "ithrane": ("Ithrane", "Vesper", "Amber Strand"),
}
CORSAIRS, CORSAIR_NAME, CORSAIR_PORT = "tideborn", "the Tideborn League", "Wrecker's Rest"
"""The tenth allegiance, which has a port and no capital."""
GOODS = {
    # What each person needs in a day, and the usual price.
    "grain": (0.2, 2.0),
    "timber": (0.05, 3.0),
    "iron": (0.01, 12.0),
    "salt": (0.02, 6.0),
}

_EXPORTS = [
    "grain",
    "iron",
    "salt",
    "grain",
    "timber",
    "grain",
    "timber",
    "iron",
    "grain",
    "timber",
]
"""Of each town in turn. Only one sells salt."""
_PORTS = ("Gull Quay", "Saltmouth", "Eelhaven", "Pitch Landing", "Amber Strand", CORSAIR_PORT)
_EPITHETS = [
    "Ashen",
    "Hollow",
    "Whistling",
    "Drowned",
    "Crooked",
    "Silent",
    "Red",
    "Bitter",
    "Mossy",
    "Sunken",
]
_OPEN = ("Moor", "Wood", "Downs", "Fen")
_SPECIAL = ("Barrow", "Mine", "Tower", "Shrine", "Caves", "Abbey")
_GUARD = {"capital": 0.9, "town": 0.6, "open": 0.2, "special": 0.0}
_MARCH_MINUTES = 600.0
"""The walk from the middle of one march to the middle of the next."""


class Site(NamedTuple):
    name: str
    kind: str
    march: str
    holder: str
    x: float
    y: float
    export: str | None = None
    price: float = 0.0

    @property
    def id(self) -> str:
        return self.name.lower().removeprefix("the ").replace(" ", "_").replace("'", "")

    @property
    def quarters(self) -> str:
        """The id of the place inside it where its people sleep."""
        return f"{self.id}_quarters"


def lay_out(stream: Stream, count: int) -> list[Site]:
    marches, sites = list(MARCHES)[:count], list[Site]()

    def add(name: str, kind: str, index: int, holder: str | None = None) -> Site:
        march, spread = marches[index % count], 0.1 if kind == "capital" else 0.45
        row, column = divmod(index % count, 3)
        x, y = (middle + stream.between(-spread, spread) for middle in (column, row))
        sites.append(Site(name, kind, march, holder or march, x, y))
        return sites[-1]

    for index, march in enumerate(marches):
        add(MARCHES[march][1], "capital", index)
    towns = [(MARCHES[march][2], march) for march in marches] + [(CORSAIR_PORT, CORSAIRS)]
    exports = _EXPORTS if count > 2 else ["grain", "grain", "salt"]
    for index, (name, holder) in enumerate(towns):
        town, export = add(name, "town", index + (holder == CORSAIRS), holder), exports[index]
        price = round(GOODS[export][1] * stream.between(0.8, 1.25), 1)
        sites[-1] = town._replace(export=export, price=price)
    for kind, nouns, number in (("open", _OPEN, 20), ("special", _SPECIAL, 40)):
        names = stream.shuffled([f"The {word} {noun}" for word in _EPITHETS for noun in nouns])
        for index in range(number * count // len(MARCHES)):
            add(names[index], kind, index)
    return sites


def minutes(a: Site, b: Site) -> int:
    east, north = a.x - b.x, a.y - b.y
    return 60 + int(math.sqrt(east * east + north * north) * _MARCH_MINUTES)


def links(sites: list[Site]) -> list[tuple[Site, Site]]:
    """Each place joins the nearest before it, and each but the special ones its three nearest."""
    highways, pairs = [site for site in sites if site.kind != "special"], set()
    for index, site in enumerate(sites[1:], 1):
        near = [min(highways[:index], key=lambda other: minutes(site, other))]
        if site.kind != "special":
            near += sorted(highways, key=lambda other: minutes(site, other))[1:4]
        pairs |= {(min(site, other), max(site, other)) for other in near}
    return sorted(pairs)


def road(a: Site, b: Site) -> dict[str, Any]:
    is_wild = "special" in (a.kind, b.kind) or a.kind == b.kind == "open"
    patrols = dict.fromkeys((a.holder, b.holder), 0.02)
    return {"a": a.id, "b": b.id, "encounters": {"nature": 0.02 if is_wild else 0.006, **patrols}}


def place(site: Site, people: int) -> dict[str, Any]:
    fields: dict[str, Any] = {"id": site.id, "name": site.name, "region": site.march}
    fields["tags"] = [site.kind, *(["port"] if site.name in _PORTS else [])]
    if site.kind != "special":
        fields |= {"held_by": site.holder, "guard": _GUARD[site.kind]}
    if site.export is not None:
        daily = round(GOODS[site.export][0] * people * 1.5 / _EXPORTS.count(site.export), 1)
        fields["sells"] = {site.export: site.price}
        fields["stock"] = {site.export: daily * 20, "rations": 400}
        fields["restock"] = {site.export: (daily, 24), "rations": (100, 24)}
    return fields


def quarters(site: Site) -> dict[str, Any]:
    name = site.name.replace("The ", "the ")
    return {"id": site.quarters, "name": f"the dwellings of {name}", "inside": site.id}
