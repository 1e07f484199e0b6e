import pytest
from party_scenes import band, borderland, enlist

from tyrell_actors import DAY, DefinitionError, InputError


@pytest.mark.parametrize(
    ("declare", "words"),
    [
        (lambda p: p.foe("wolf", mihgt=1), "has no field 'mihgt'.*might"),
        (lambda p: p.foe("wolf", courage=2), "foe 'wolf': courage"),
        (lambda p: p.foe("wolf", fewest=5), "fewest must be at most 4"),
        (lambda p: p.foe("wolf", side="crwon"), "unknown group, 'crwon'.*crown"),
        (lambda p: p.quest("q", at="keep", to="barow"), "unknown place, 'barow'.*barrow"),
        (lambda p: p.quest("q", at="keep", to="ford", foe="ogre"), "unknown foe"),
        (lambda p: p.road("keep", "barrow", {}), "no link joins them"),
        (lambda p: p.road("keep", "ford", {"nature": -1}), "road 'keep' to 'ford': encounters"),
        (lambda p: p.item("anvil", -1), "item 'anvil': weight"),
    ],
)
def test_a_bad_definition_is_named(create, declare, words):
    world = borderland(create)
    world.advance(1)

    def declare_and_go_on():
        declare(world.parties)
        world.advance(1)

    with pytest.raises(DefinitionError, match=words):
        declare_and_go_on()


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda p: p.form("dara", ["bram"]), "'bram' is in a party already"),
        (lambda p: p.form("dara", ["far"]), "'far' is not in this region"),
        (lambda p: p.join("dara", "ada"), "at most 3 members"),
        (lambda p: p.travel("bram", "ford"), "'ada' leads theirs"),
        (lambda p: p.travel("ada", "frod"), "unknown place, 'frod'.*ford"),
        (lambda p: p.take_quest("ada", "none"), "unknown quest"),
        (lambda p: p.order("ada", "strike"), "in no battle"),
        (lambda p: p.order("ada", "dance"), "move"),
        (lambda p: p.attack("ada", "ada"), "another party"),
        (lambda p: p.assault("ada", "keep"), "other than the holder"),
    ],
)
def test_a_bad_input_is_refused_and_changes_nothing(create, call, words):
    world = borderland(create, keep={"held_by": "crown"}, most_members=3)
    band(world)
    enlist(world, ["dara"])
    enlist(world, ["far"], home="barrow")
    world.advance(1)
    before = world.hash()
    with pytest.raises(InputError, match=words):
        call(world.parties)
    assert world.hash() == before


def test_a_world_without_parties_keeps_no_state_for_them(create):
    hashes = set()
    for modules in (["parties", "allegiances"], []):
        world = create(modules=modules)
        world.place("hut")
        world.person("ada", home="hut")
        world.advance(DAY)
        hashes.add(world.hash())
    assert len(hashes) == 1
