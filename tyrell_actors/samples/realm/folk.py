"""The realm's people, all invented, and the allegiances that they belong to."""

from itertools import combinations
from typing import Any

from tyrell_actors.core.maths import clamp
from tyrell_actors.core.streams import Stream
from tyrell_actors.modules.allegiances.census import TRAITS
from tyrell_actors.samples.realm.land import CORSAIR_NAME, CORSAIRS, GOODS, MARCHES, Site

_GIVEN = """
Ada Aldric Anwen Bede Bryn Cade Cerys Col Dara Dunstan Edda Emrys Faye Finch Garth Gwen Hale
Hild Idris Isolde Jory Juna Kell Kestra Lorne Lysa Mabel Merrin Nessa Noll Odo Orla Perrin Petra
Quill Rafe Rowan Sabra Sorrel Tam Tilda Ulric Una Vesna Wick Wyn Yara Yorick Zeb Zinnia
"""
_FAMILY = """
Ashby Birch Blackthorn Brand Carrow Cobb Crane Dray Dunnock Elder Fallow Flint Garrow Gorse
Harker Heron Ives Kettle Lark Marl Mercer Nettle Oakes Pike Quarry Reeve Rook Sallow Shaw Stone
Tarn Teasel Thatch Underhill Vane Wain Weir Whitlock Wren Yarrow
"""
_TRAITS = (*TRAITS, "strength")
_SHARES = {"capital": 675, "town": 250, "open": 200, "special": 375}
"""Of 1,500 people."""

_BY_DAY = [(6, "work", "*"), (22, "home", "sleep")]
_BY_NIGHT = [(7, "home", "sleep"), (15, "work", "*")]
_CALLINGS = {
    # In turn among the people of each kind of place.
    "capital": ["labour", "porter", "sellsword", "porter", "day_watch", "porter", "night_watch"],
    "town": ["labour", "porter", "sellsword", "day_watch", "porter", "night_watch", "labour"],
    "open": ["herd"],
    "special": ["forage", "labour"],
}
_SHIFTS = {"day_watch": (6, 18), "night_watch": (18, 6)}
_WORK = {"day_watch": "keep_watch", "night_watch": "keep_watch", "sellsword": "drill"}


def _leanings(stream: Stream, spread: float) -> dict[str, float]:
    return {trait: stream.between(-spread, spread) for trait in _TRAITS}


def people(stream: Stream, sites: list[Site], count: int) -> list[dict[str, Any]]:
    """Each allegiance has a character. Each place differs from it, and so does each person."""
    names = stream.shuffled(
        [f"{given} {family}" for given in _GIVEN.split() for family in _FAMILY.split()]
    )
    nations = {holder: _leanings(stream, 0.15) for holder in (*MARCHES, CORSAIRS)}
    nations[CORSAIRS] |= {"courage": 0.25, "ambition": 0.2, "feeling": -0.2}
    local = {site: _leanings(stream, 0.15) for site in sites}
    homes = [site for site in sites if site.kind == "capital"]
    for kind, share in reversed(_SHARES.items()):
        places = [site for site in sites if site.kind == kind]
        homes += [places[index % len(places)] for index in range(-(-count * share // 1500))]
    found, numbers = [], dict.fromkeys(sites, 0)
    for index, site in enumerate(homes[:count]):
        calling = _CALLINGS[site.kind][numbers[site] % len(_CALLINGS[site.kind])]
        numbers[site] += 1
        own, name = _leanings(stream, 0.3), names[index % len(names)]
        traits = {t: 0.5 + nations[site.holder][t] + local[site][t] + own[t] for t in _TRAITS}
        job = {"id": calling, "place": site.id, "shifts": [_SHIFTS.get(calling, (8, 16))]}
        found.append(
            {
                "id": name.lower().replace(" ", "_") + str(index // len(names) or ""),
                "name": name,
                "home": site.quarters,
                "groups": [site.holder],
                "tags": [calling, *(["crew"] if calling in ("porter", "sellsword") else [])],
                "traits": {trait: round(clamp(level), 2) for trait, level in traits.items()},
                "vars": {"money": 20 + stream.below(30)},
                "job": {**job, "action": _WORK.get(calling, calling), "wage": 0.4},
                "routine": _BY_NIGHT if calling == "night_watch" else _BY_DAY,
            }
        )
    return found


def allegiances(stream: Stream, sites: list[Site], people: int) -> list[dict[str, Any]]:
    seats = {site.holder: site for site in reversed(sites)}
    ids, sold = sorted(seats), {site.export for site in sites}
    regard: dict[str, dict[str, float]] = {id: {} for id in ids}
    for a, b in combinations(ids, 2):
        feud = 0.2 if CORSAIRS in (a, b) else 0.0
        regard[a][b] = regard[b][a] = round(stream.between(-0.5, 0.6) - feud, 2)
    needs = {good: daily for good, (daily, _) in GOODS.items() if good in sold}
    found = []
    for id in ids:
        size = people / len(ids) / (5 if id == CORSAIRS else 1)
        name = CORSAIR_NAME if id == CORSAIRS else MARCHES[id][0]
        found.append(
            {
                "id": id,
                "label": name,
                "seat": seats[id].id,
                "needs": needs,
                "stores": {
                    good: round(n * size * stream.between(10, 24)) for good, n in needs.items()
                },
                "treasury": round(size * 30),
                "tax": 1.2,
                "regard": regard[id],
                "crew": "is:crew",
            }
        )
    return found
