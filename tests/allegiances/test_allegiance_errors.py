import pytest
from coast_scenes import coast

from tyrell_actors import DefinitionError, InputError


@pytest.mark.parametrize(
    ("id", "fields", "words"),
    [
        ("ard", {"seat": "ardhal"}, "unknown place, 'ardhal'.*ardhall"),
        ("ard", {"seat": "port"}, "held_by='bel'. Give it held_by='ard'"),
        ("ard", {"seat": "ardhall", "government": "monarky"}, "government.*monarchy"),
        ("ard", {"seat": "ardhall", "regard": {"bell": 0}}, "unknown allegiance, 'bell'.*bel"),
        ("ard", {"seat": "ardhall", "regard": {"bel": 2}}, "regard"),
        ("ard", {"seat": "ardhall", "regard": {"ard": 1}}, "names itself"),
        ("ard", {"seat": "ardhall", "ruler": "nobody"}, "unknown person"),
        ("world", {"seat": "ardhall"}, "id cannot be"),
        ("ard", {}, "seat"),
    ],
)
def test_a_bad_allegiance_is_named(create, id, fields, words):
    world = coast(create)

    def declare_and_begin():
        world.allegiances.allegiance(id, **fields)
        world.advance(1)

    with pytest.raises(DefinitionError, match=words):
        declare_and_begin()


def test_an_allegiance_says_which_modules_it_needs(create):
    world = create(modules=["allegiances", "ceres"])
    with pytest.raises(DefinitionError, match="modules on: fellowship, parties"):
        world.allegiances.allegiance("ard", seat="hall")


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda a: a.declare_war("ard", "corr"), "no allegiance 'corr'.*cor"),
        (lambda a: a.declare_war("ard", "ard"), "another allegiance"),
        (lambda a: a.declare_war("ard", "cor", "port"), "believes 'cor' holds"),
        (lambda a: a.make_peace("ard", "cor"), "not at war"),
        (lambda a: a.set_regard("ard", "cor", 3), "regard"),
        (lambda a: a.inform("ard", "prot"), "unknown place"),
        (lambda a: a.get("ard_free"), "no allegiance"),
    ],
)
def test_a_bad_input_is_refused_and_changes_nothing(create, call, words):
    world = coast(create)
    world.advance(1)
    before = world.hash()
    with pytest.raises(InputError, match=words):
        call(world.allegiances)
    assert world.hash() == before


def test_an_allegiance_can_be_declared_during_play(create):
    world = coast(create)
    world.advance(60)
    world.fellowship.group("eld")
    world.place("eldhall", held_by="eld")
    world.allegiances.allegiance("eld", seat="eldhall", treasury=7)
    world.allegiances.allegiance("eld", seat="eldhall", treasury=9)
    world.advance(60)
    assert world.allegiances.get("eld").treasury == 7
