"""A game's own inputs, messages, events and effects."""

import pytest
from rules_scenes import MOMENT, doing
from society_scenes import heard

import tyrell_actors as tyrell


def test_a_custom_input_runs_where_its_person_or_place_is_and_replays(hamlet):
    def pay(ctx, args):
        if ctx.person is not None:
            ctx.person.vars["coins"] = ctx.person.vars.get("coins", 0) + args["coins"]
        return [ctx.world.id, ctx.place]

    world = hamlet()
    world.define_input("pay", pay)
    world.person("bob", home="moor", vars={"coins": 1})
    world.advance(5)

    assert world.input("pay", {"coins": 2}, person="bob") == ["north", "moor"]
    assert world.input("pay", place="moor") == ["north", "moor"]
    assert world.input("pay") == ["world", None]
    world.advance(5)
    ahead = world.hash()
    world.seek(1)
    assert world.get("bob").vars == {"coins": 1}
    world.seek(10)
    assert (world.get("bob").vars, world.hash()) == ({"coins": 3}, ahead)


def test_a_custom_input_that_raises_part_way_is_undone(hamlet):
    def clumsy(ctx, args):
        ctx.person.vars["coins"] = 9
        ctx.world.fact("spilt", True)
        raise KeyError("purse")

    world = hamlet()
    world.define_input("clumsy", clumsy)
    world.advance(5)
    before = world.hash()

    with pytest.raises(tyrell.InputError, match=r"KeyError: 'purse'.*undone"):
        world.input("clumsy", person="ann")

    assert world.hash() == before


def test_an_input_made_by_an_effect_is_noticed_at_once(hamlet):
    world = hamlet()
    world.person("bob", home="hut")
    world.action("salt", minutes=5, then=lambda ctx: ctx.world.set_need("ann", "thirst", 0.9))
    world.direct("bob", "salt")

    world.advance(5)

    assert doing(world) == ("action", "sip", "hut")


@pytest.mark.parametrize("workers", [0, 2])
def test_a_message_reaches_someone_here_at_once_and_elsewhere_at_the_barrier(hamlet, workers):
    def hear(region, id, words):
        region.emit("heard", id=id, words=words)

    def shout(ctx):
        for id in ("bob", "ann"):
            ctx.world.send(id, "hear", id, ["ahoy"])

    world = hamlet(workers=workers, strict=True)
    world.define_message("hear", hear)
    world.define_event("heard", "id", "words")
    world.action("shout", minutes=2.25, then=shout)
    world.person("bob", home="moor")
    world.direct("ann", "shout")
    events = heard(world, "heard")

    world.advance(5)

    assert [(e.time, e.id, e.words) for e in events] == [
        (2.25, "ann", ["ahoy"]),
        (3, "bob", ["ahoy"]),
    ]


@pytest.mark.parametrize(
    "effect",
    [
        lambda ctx: ctx.world.remove(ctx.person.id),
        lambda ctx: ctx.world.away(ctx.person.id, 5000),
        lambda ctx: ctx.world.relocate(ctx.person.id, "moor"),
        lambda ctx: ctx.world.direct(ctx.person.id, "read", at="moor", repeat=True),
    ],
)
def test_an_effect_may_take_its_own_doer_away(hamlet, effect):
    world = hamlet(strict=True)
    world.place("hut", slots={"spade": 1})
    world.action("vanish", minutes=5, slot="spade", then=effect)
    world.redefine("ann", routine=None)
    world.direct("ann", "vanish")

    world.advance(60)

    ann = world.get("ann")
    assert (world.ring.occupants("hut"), world.ring.free("hut", "spade")) == ([], 1)
    assert ann.status != "active" or (ann.place == "moor" and ann.doing.end > 60)


def test_a_callback_that_raises_names_the_person_and_the_action(hamlet):
    world = hamlet()
    world.action("juggle", minutes=5.5, then=lambda ctx: 1 / 0)
    world.direct("ann", "juggle")

    with pytest.raises(tyrell.RegionFailed, match=r"5\.5, for 'ann', in action 'juggle': Zero"):
        world.advance(60)

    assert (world.now, doing(world)[1]) == (5, "juggle")


def test_a_callback_may_not_use_the_games_world(hamlet):
    world = hamlet()
    world.action("peek", minutes=5, base=1, when=lambda ctx: world.fact("lit"))

    with pytest.raises(tyrell.RegionFailed, match=r"Use ctx\.world"):
        world.advance(MOMENT)


def test_a_misspelt_name_on_ctx_world_is_called_that(bare):
    world = bare()
    world.place("yard")
    world.person("ann", home="yard")
    world.term("dreamy", lambda ctx, _: ctx.world.reveri)
    world.action("doze", minutes=5, base=1, when=["dreamy"])

    with pytest.raises(tyrell.RegionFailed, match=r"ctx\.world has no 'reveri'"):
        world.lang.test("dreamy")
    with pytest.raises(tyrell.RegionFailed, match=r"'ann', in action 'doze'.* no 'reveri'"):
        world.advance(5)
