import pytest
from reverie_scenes import flat, three_districts

from tyrell_actors import HOUR
from tyrell_actors.modules.reverie.views import Note, PersonFile


def test_even_an_undeclared_deed_opens_a_file(create):
    world = flat(create, "ruth", start=600)
    assert world.reverie.file("ruth", "player") is None
    assert world.lang.test(["file:player.fixed==0", "!file:player"], person="ruth")
    world.did("player", "fixed", to="ruth", what="radio")
    assert world.reverie.file("ruth", "player") == PersonFile(
        met=0, first=600, last=600, tally={"fixed": 1}, notes=[Note("fixed", 600, "radio")]
    )
    assert world.lang.test(["file:player.fixed==1", "file:player"], person="ruth")


def test_a_file_tallies_everything_and_keeps_the_last_twelve_notes(create):
    world = flat(create)
    for number in range(15):
        world.did("player", "waved", to="kofi", what=number)
        world.advance(1)
    file = world.reverie.file("kofi", "player")
    assert (file.tally, file.first, file.last) == ({"waved": 15}, 0, 14)
    assert [note.what for note in file.notes] == list(range(3, 15))


def test_a_snub_outweighs_loneliness(create):
    world = flat(create)
    world.reverie.feeling("lonely", weight=-0.1, minutes=12 * HOUR, emotion="sad")
    world.reverie.feel("kofi", "lonely")
    world.deed("snubbed", feeling="wronged", memory=4)
    world.did("player", "snubbed", to="kofi", place="flat")
    assert world.reverie.emotion("kofi") == "angry"
    assert [(m.kind, m.importance, m.about, m.place) for m in world.reverie.memories("kofi")] == [
        ("snubbed", 4, "player", "flat")
    ]


@pytest.mark.parametrize("workers", [0, 2])
def test_a_deed_is_in_the_files_of_three_regions_when_did_returns(create, workers):
    world = three_districts(create, workers=workers)
    world.advance(0.5)
    world.did("player", "snubbed", to="ada", seen_by=["cy", "ben", "ada", "cy"])
    for id, feeling in (("ada", "wronged"), ("ben", "witnessed"), ("cy", "witnessed")):
        assert world.reverie.file(id, "player").tally == {"snubbed": 1}
        assert [(f.id, f.cause) for f in world.reverie.feelings(id)] == [(feeling, "player")]
        assert len(world.reverie.memories(id)) == (id == "ada")


def test_a_deed_passes_over_the_player_and_the_gone(create):
    world = three_districts(create)
    world.remove("cy")
    world.did("ada", "snubbed", to="player", seen_by=["ben", "cy"])
    assert [world.reverie.file(id, "ada") is not None for id in ("ada", "ben", "cy")] == [0, 1, 0]


def test_an_actions_deed_reaches_its_target(create):
    world = flat(create, "kofi", "sam")
    world.deed("hugged", feeling="helped")
    world.action("hug", minutes=5, rank=-1, target="person", deed="hugged")
    world.direct("kofi", "hug", target="sam")
    world.advance(6)
    assert world.reverie.file("sam", "kofi").tally == {"hugged": 1}
    assert world.reverie.emotion("sam") == "happy"


def test_meetings_count_in_a_file_that_exists_and_open_none(create):
    world = flat(create, "kofi", "sam")
    world.action("sit", minutes=HOUR, base=1)
    world.advance(30)
    world.did("sam", "waved", to="kofi")
    world.advance_to(3 * HOUR + 1)
    file = world.reverie.file("kofi", "sam")
    assert (file.met, file.first, file.last) == (3, 30, 3 * HOUR)
    assert world.lang.test("file:sam.met==3", person="kofi")
    assert world.reverie.file("sam", "kofi") is None


def test_the_cap_drops_the_stalest_gathered_file_and_spares_the_rest(create):
    subjects = iter(["visitor", "a", "b", "a", "c"])
    world = flat(create, "kofi", "a", "b", "c", "d", reverie={"file_cap": 2})

    def notice(ctx):
        ctx.world.reverie.apply_note("kofi", next(subjects), "passed")

    world.action("watch", minutes=5, base=1, who="person==kofi", then=notice)
    world.did("d", "waved", to="kofi")
    world.advance(25)
    kept = [id for id in ("visitor", "a", "b", "c", "d") if world.reverie.file("kofi", id)]
    assert kept == ["visitor", "a", "c", "d"]
