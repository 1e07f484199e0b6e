import pytest

import tyrell_actors as tyrell


def test_an_event_with_an_undeclared_field_is_named_and_the_rest_are_heard(create):
    def ring(ctx, _):
        ctx.world.emit("rang", bel="tenor")
        ctx.world.emit("rang", bell="treble")

    world, heard = create(), []
    world.define_event("rang", "bell")
    world.define_input("ring", ring)
    world.on("rang", lambda event: heard.append(event.bell))
    with pytest.raises(
        tyrell.DefinitionError, match=r"'rang' has the fields \['bell'\].*\['bel'\]"
    ):
        world.input("ring")
    assert heard == ["treble"]


class Cellar(tyrell.Module):
    name = "cellar"

    def init(self):
        return {"cider": 3}

    def pantry(self, person):
        return person.world.parts["cellar"]


@pytest.mark.parametrize("modules", [[], ["ceres"]])
def test_take_draws_on_a_games_own_pantry_after_what_is_carried(create, modules):
    world = create(modules=modules, extra=[Cellar()])
    world.place("inn")
    world.action("drink", minutes=30, when="has:cider >= 2", then="take:cider*2")
    world.person("ada", home="inn", inventory={"cider": 1})
    world.direct("ada", do="drink")
    world.advance(40)
    assert world.get("ada").inventory == {}
    assert world.lang.value("has:cider", person="ada") == 2


@pytest.mark.parametrize("declare", [lambda w: w.place("shed"), lambda w: w.link("inn", "yard", 2)])
def test_a_place_or_link_declared_in_play_does_not_let_feelings_overstack(create, declare):
    world = create(modules=["reverie"])
    world.place("inn")
    world.place("yard")
    world.reverie.feeling("cheered", weight=0.1, minutes=600, stack=1)
    world.person("ada", home="inn")
    world.advance(1)
    world.reverie.feel("ada", "cheered")
    declare(world)
    world.reverie.feel("ada", "cheered")
    assert len(world.reverie.feelings("ada")) == 1


@pytest.mark.parametrize("recorded", [True, False])
def test_a_free_choice_beats_orders_of_a_lower_rank_whether_or_not_it_is_recorded(create, recorded):
    world = create(modules=[])
    world.palantir.enabled = recorded
    world.place("quay")
    world.action("angle", minutes=60)
    world.action("chat", minutes=60, base=0.01)
    world.person("ada", home="quay")
    world.direct("ada", do="angle", rank=-1)
    world.advance(1)
    assert world.get("ada").doing.action == "chat"
