import copy
import json
import math

import attrs
import pytest

import tyrell_actors as tyrell
from tyrell_actors.api.commands import Face, command
from tyrell_actors.definitions.types import Amount, Id, PersonId

HAMLET = {
    "seed": "hamlet",
    "start": 420,
    "config": {"window": 5},
    "needs": [{"id": "hunger", "rise": 0.1}],
    "places": [
        {"id": "хата", "region": "hill", "slots": {"bed": 1}},
        {"id": "inn", "region": "dale", "tags": ["food"]},
    ],
    "links": [["хата", "inn", 6]],
    "actions": [
        {"id": "eat", "at": "tag:food", "minutes": [20, 40], "relieves": {"hunger": 0.6}},
        {"id": "sleep", "at": "home", "slot": "bed", "minutes": 480, "rank": -1},
    ],
    "deeds": [{"id": "greet"}],
    "people": [{"id": "美咲", "home": "хата", "routine": [[7, None, "*"], [22, "home", "sleep"]]}],
}
PASSERS_BY = {"region": "dale", "per_hour": 60, "errands": [{"origin": "inn", "to": "хата"}]}
AS_JSON = json.dumps(HAMLET, ensure_ascii=False, indent=1)
AS_TOML = """\
seed = "hamlet"
start = 420
config.window = 5
needs = [{ id = "hunger", rise = 0.1 }]
links = [{ a = "хата", b = "inn", minutes = 6 }]
deeds = [{ id = "greet" }]

[[people]]
id = "美咲"
home = "хата"
routine = [{ hour = 7, do = "*" }, { hour = 22, do = "sleep", at = "home" }]

[[places]]
id = "хата"
region = "hill"
slots.bed = 1

[[places]]
id = "inn"
region = "dale"
tags = ["food"]

[[actions]]
id = "eat"
at = "tag:food"
minutes = [20, 40]
relieves.hunger = 0.6

[[actions]]
id = "sleep"
at = "home"
slot = "bed"
minutes = 480
rank = -1
"""


def hash_after_a_day(world):
    with world:
        world.advance(tyrell.DAY)
        return world.hash()


@pytest.fixture(scope="module")
def hash_from_code():
    world = tyrell.create("hamlet", start=420, config={"window": 5})
    world.need("hunger", rise=0.1)
    world.place("хата", region="hill", slots={"bed": 1})
    world.place("inn", region="dale", tags=["food"])
    world.link("хата", "inn", 6)
    world.action("eat", at="tag:food", minutes=(20, 40), relieves={"hunger": 0.6})
    world.action("sleep", at="home", slot="bed", minutes=480, rank=-1)
    world.person("美咲", home="хата", routine=[(7, None, "*"), (22, "home", "sleep")])
    return hash_after_a_day(world)


@pytest.fixture
def refusal(tmp_path):
    """What loading a file of this content says, after the file's name."""

    def refusal(content, name="world.json"):
        path = tmp_path / name
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        with pytest.raises(tyrell.DefinitionError) as raised:
            tyrell.from_file(path)
        assert str(raised.value).startswith(f"{path}: ")
        assert len(str(raised.value)) < 1000
        return str(raised.value).removeprefix(f"{path}: ")

    return refusal


@pytest.mark.parametrize(
    ("name", "text", "encoding", "line_end"),
    [
        ("world.json", AS_JSON, "utf-8", "\n"),
        ("world.json", json.dumps(HAMLET, sort_keys=True), "ascii", "\n"),
        ("WORLD.JSON", AS_JSON, "utf-8-sig", "\r\n"),
        ("powershell.json", AS_JSON, "utf-16", "\r\n"),
        ("world.toml", AS_TOML, "utf-8", "\n"),
        ("my мир.toml", AS_TOML, "utf-8-sig", "\r\n"),
    ],
    ids=["json", "sorted", "json-windows", "utf-16", "toml", "toml-windows"],
)
def test_a_file_makes_the_same_world_as_code(
    tmp_path, hash_from_code, name, text, encoding, line_end
):
    (tmp_path / name).write_text(text, encoding, newline=line_end)
    assert hash_after_a_day(tyrell.from_file(tmp_path / name)) == hash_from_code


def test_a_dict_makes_the_same_world_and_is_left_as_it_was(hash_from_code):
    data = copy.deepcopy(HAMLET)
    assert hash_after_a_day(tyrell.from_dict(data, config={"strict": True})) == hash_from_code
    assert data == HAMLET


def test_overrides_replace_values_and_merge_tables():
    world = tyrell.from_dict(HAMLET, seed=9, config={"idle": 7})
    assert (world.seed, world.now) == ("9", 420)
    assert (world.tuning()["idle"], world.tuning()["window"]) == (7, 5)


def test_a_misspelt_override_is_refused():
    with pytest.raises(tyrell.DefinitionError, match="Did you mean 'workers'"):
        tyrell.from_dict(HAMLET, worker=2)


def test_a_link_can_be_one_way():
    world = tyrell.from_dict({**HAMLET, "links": [["хата", "inn", 6, True]]})
    assert (world.ring.travel("хата", "inn"), world.ring.travel("inn", "хата")) == (6, math.inf)


def test_a_file_can_declare_strangers():
    world = tyrell.from_dict({**HAMLET, "strangers": [PASSERS_BY]})
    assert {body.travel.to for body in world.strangers.at("dale")} == {"хата"}


@pytest.mark.parametrize("modules", [None, []])
def test_a_file_that_uses_modules_loads_with_them_on_or_off(modules):
    data = changed("people", 0, routine=[[7, None, "dine"]]) | {
        "tasks": [{"id": "dine", "methods": [{"do": ["eat"]}]}],
        "reverie": {"feelings": [{"id": "snug", "weight": 0.1, "minutes": 120}]},
    }
    world = tyrell.from_dict(data, modules=modules)
    assert "dine" in world.definitions("action")
    assert ("snug" in world.definitions("feeling")) == (modules is None)


def test_code_can_declare_what_an_unchecked_file_leaves_open():
    data = {**HAMLET, "needs": []}
    with pytest.raises(tyrell.DefinitionError, match="unknown need"):
        tyrell.from_dict(data)
    world = tyrell.from_dict(data, check=False)
    world.need("hunger", rise=0.1)
    world.advance(tyrell.HOUR)
    assert world.stats().starts["eat"] > 0


def changed(key, index, **fields):
    data = copy.deepcopy(HAMLET)
    data[key][index].update(fields)
    return data


@pytest.mark.parametrize(
    ("data", "words"),
    [
        ({**HAMLET, "peple": []}, ["'peple'", "Did you mean 'people'?"]),
        ({**HAMLET, "config": {"windwo": 5}}, ["config", "'windwo'", "'window'"]),
        ({**HAMLET, "start": "noon"}, ["start", "'noon'"]),
        ({**HAMLET, "extra": ["os"]}, ["in code"]),
        ({**HAMLET, "needs": {"hunger": {}}}, ["needs must be a list"]),
        ({**HAMLET, "needs": ["hunger"]}, ["needs[0] must be a table", "'hunger'"]),
        ({**HAMLET, "people": [{"name": "Oda"}]}, ["people[0]: id is required", "Oda"]),
        ({**HAMLET, "people": [{"id": ["oda"]}]}, ["id", "must be text", "['oda']"]),
        ({**HAMLET, "people": HAMLET["people"] * 2}, ["people[1]", "'美咲'", "people[0]"]),
        ({**HAMLET, "links": [["хата", "inn"]]}, ["links[0]: minutes is required"]),
        ({**HAMLET, "links": [["хата", "inn", 1, True, 2]]}, ["[a, b, minutes, one_way]"]),
        ({**HAMLET, "links": [{"a": "inn", "b": "inn", "minute": 1}]}, ["'minute'", "'minutes'"]),
        ({**HAMLET, "links": [["хата", "in", 6]]}, ["link", "'in'", "Did you mean 'inn'?"]),
        ({**HAMLET, "tasks": [{"id": "eat", "methods": []}]}, ["tasks[0]", "taken by actions[0]"]),
        ({**HAMLET, "strangers": [PASSERS_BY] * 2}, ["strangers[1]: region 'dale' is taken"]),
        (changed("places", 1, id="хата"), ["places[1]", "'хата'", "places[0]"]),
        (changed("places", 1, inside="inn"), ["place 'inn'", "cycle"]),
        (changed("places", 1, self=1), ["places[1]", "no field 'self'"]),
        (changed("needs", 0, rise=math.nan), ["need 'hunger'", "rise", "nan"]),
        (changed("needs", 0, rise=math.inf), ["need 'hunger'", "rise", "inf"]),
        (changed("needs", 0, rise="0,1"), ["need 'hunger'", "rise must be a number", "'0,1'"]),
        (changed("actions", 0, minutes=-5), ["action 'eat'", "minutes", "-5"]),
        (changed("actions", 0, releives={}), ["action 'eat'", "'releives'", "'relieves'"]),
        (changed("actions", 0, relieves={"hungr": 1}), ["action 'eat'", "'hungr'", "'hunger'"]),
        (changed("people", 0, home="хаты"), ["person '美咲'", "home", "Did you mean 'хата'?"]),
        (changed("people", 0, routine=[{"hour": 1, "do": "slep"}]), ["routine", "'sleep'"]),
        ([HAMLET], ["a world is a table"]),
    ],
)
def test_a_wrong_file_is_refused_with_what_to_fix(refusal, data, words):
    message = refusal(json.dumps(data))
    assert [word for word in words if word not in message] == [], message


@pytest.mark.parametrize(
    ("name", "content", "words"),
    [
        ("w.json", "", "is empty"),
        ("w.toml", "", "is empty"),
        ("w.json", '{\n"seed": "a"\n"start": 1}', "line 3"),
        (
            "w.json",
            '{"needs": [{"id": "a", "rise": 1, "rise": 2}]}',
            "'rise' is given twice in 'a'",
        ),
        ("w.json", '{\n"seed": "café"}'.encode("cp1252"), "line 2 is not UTF-8"),
        ("w.json", '{"start": ' + "9" * 5000 + "}", "is not valid JSON"),
        ("w.json", '{"people": [{"id": "\\ud800"}]}', "valid text"),
        ("w.toml", "seed = 1\nseed = 2\n", "line 2"),
        ("w.toml", '[[needs]]\nid = "a"\nrise = nan', "need 'a': rise"),
        ("w.toml", "start = 07:30:00", "start: must be a number"),
        ("w.toml", '[[places]]\nid = "a"\ndata = 1999-01-01', "place 'a': data"),
        ("w.yaml", "seed: 1", "must end in .json or .toml"),
    ],
    ids=lambda value: str(value)[:24],
)
def test_text_that_cannot_be_used_is_refused(refusal, name, content, words):
    assert words in refusal(content, name)


def test_a_missing_file_or_a_folder_is_refused(tmp_path):
    (tmp_path / "folder.json").mkdir()
    for name in ("absent.json", "folder.json"):
        with pytest.raises(tyrell.DefinitionError, match=f"{name}: cannot be read"):
            tyrell.from_file(tmp_path / name)


def test_a_file_over_the_size_limit_is_refused_unread(tmp_path):
    with (tmp_path / "huge.json").open("wb") as file:
        file.truncate(2**30 + 1)  # Sparse: it takes no disk.
    with pytest.raises(tyrell.DefinitionError, match="the limit is 1,073,741,824"):
        tyrell.from_file(tmp_path / "huge.json")


def nested_place(depth):
    return '{"places": [{"id": "a", "data": ' + "[" * depth + "]" * depth + "}]}"


def test_data_may_nest_to_the_stated_depth_and_no_further(refusal):
    assert "a" in tyrell.from_dict(json.loads(nested_place(32))).definitions("place")
    assert "place 'a': data" in refusal(nested_place(33))


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("w.json", nested_place(200_000)),
        ("w.toml", "seed = " + "[" * 200_000),
        ("w.toml", "a." * 200_000 + "a = 1"),
        ("w.toml", "[" + '"a".' * 200_000 + "a]"),
        ("w.toml", "config = {" + "a." * 200_000 + "a = 1}"),
    ],
    ids=["json", "toml-lists", "toml-key", "toml-header", "toml-inline-key"],
)
def test_endless_nesting_is_refused(refusal, name, content):
    assert "32" in refusal(content, name)


def test_an_unreachable_home_and_an_instant_action_never_hang_the_clock():
    data = changed("people", 0, place="inn") | {"links": []}
    data["actions"][0]["minutes"] = 0
    world = tyrell.from_dict(data)
    world.advance(tyrell.DAY)
    assert (world.now, world.get("美咲").place) == (420 + tyrell.DAY, "inn")


@attrs.frozen
class Medal:
    id: Id
    worth: Amount = 1.0


def award(world, id: PersonId, medal: Id) -> None:
    """Pins a medal on someone."""
    world.people[id].vars["medal"] = medal


class HonoursFace(Face):
    namespace = "honours"
    award = command(award)

    def medal(self, id, **fields):
        self._engine.catalog.define("medal", Medal, {"id": id, **fields})


class Honours(tyrell.Module):
    name = "honours"
    face = HonoursFace
    tables = {"awards": "award", "medals": "medal"}


def with_honours(**table):
    return tyrell.from_dict({**HAMLET, "honours": table}, extra=[Honours()])


def test_a_games_own_module_gets_a_table_whose_inputs_can_name_people():
    world = with_honours(medals=[{"id": "star", "worth": 3}], awards=[["美咲", "star"]])
    assert world.definitions("medal")["star"].worth == 3
    assert world.get("美咲").vars == {"medal": "star"}


@pytest.mark.parametrize(
    ("table", "message"),
    [
        ({"medels": []}, "honours: has no key 'medels'. Did you mean 'medals'?"),
        ({"medals": [{"id": "a"}, {"id": "a"}]}, r"honours.medals\[1\]: id 'a' is taken"),
        ({"awards": [["nobody", "star"]]}, r"honours.awards\[0\]: .* unknown person, 'nobody'"),
    ],
)
def test_a_modules_table_is_checked_like_the_rest(table, message):
    with pytest.raises(tyrell.DefinitionError, match=message):
        with_honours(**table)


def test_people_who_share_a_job_or_a_routine_are_each_checked_and_stay_apart():
    job = {"id": "cook", "place": "inn", "wage": 1}
    world = tyrell.from_dict({**HAMLET, "people": [{"id": id, "job": job} for id in "ab"]})
    world.redefine("a", job={**job, "id": "waiter"})
    assert (world.get("a").job, world.get("b").job) == ("waiter", "cook")
    with pytest.raises(tyrell.DefinitionError, match=r"person 'c': job\.wage must be a number"):
        world.person("c", job={**job, "wage": True})  # Equal to 1, but not the same.
    world.advance(1)
    for id in "de":
        with pytest.raises(tyrell.DefinitionError, match=f"person '{id}': routine .* 'sleep'"):
            world.person(id, routine=[(1, None, "slep")])
