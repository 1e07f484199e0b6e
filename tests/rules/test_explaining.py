import math

import pytest
from rules_scenes import HOUR, MOMENT


@pytest.fixture
def world(village):
    world = village(start=8 * HOUR)
    world.need("thirst", rise=0.12, start=0.5)
    world.place("well", hours=(10, 12))
    world.action("hum", minutes=30, base=0.8)
    world.action("whittle", minutes=30, base=0.4)
    world.action("mope", minutes=30, base=0.01)
    world.action("sip", minutes=30, at=["well", "forge"], relieves={"thirst": 0.4}, when="money>0")
    world.action("pray", minutes=30)
    world.action("kneel", minutes=30, base=5, rank=-1)
    world.action("hammer", minutes=30, job="smith")
    world.action("tease", minutes=30, base=1, target="person")
    world.action("swim", minutes=30, base=1, at="tag:lake")
    world.person("ann", name="Ann Reed", home="hut", vars={"money": 0}, inventory={"rope": 2})
    return world


def test_why_is_none_before_the_first_decision(world):
    assert world.why("ann") is None


def test_why_lists_every_candidate_best_first_and_names_the_finalists(world):
    world.advance(1)

    decision = world.why("ann")
    assert (decision.time, decision.who, decision.picked.id) == (480, "ann", "hum")
    assert [(c.id, c.place, c.blocked) for c in decision.candidates] == [
        ("hum", "hut", None),
        ("whittle", "hut", None),
        ("mope", "hut", None),
        ("sip", "forge", "condition"),
        ("sip", "well", "closed"),
    ]
    assert decision.reason == "need (rank 0): hum at hut, drawn over whittle at hut"


def test_a_weight_is_the_product_of_its_parts(world):
    world.direct("ann", "pray", at="forge", until=10 * HOUR)
    world.advance(1)

    picked = world.why("ann").picked
    assert (picked.kind, picked.layer, picked.rank, picked.until) == ("action", "story", 3, 600)
    assert picked.parts == (("base", 1), ("travel", 0.75))
    assert picked.weight == math.prod(factor for _, factor in picked.parts)


def test_why_answers_for_the_moment_rewound_to_and_a_load_clears_it(world):
    world.advance(45)
    then = world.why("ann")
    world.advance(100)

    world.seek(8 * HOUR + 45)
    assert world.why("ann") == then

    world.load(world.save())
    assert world.why("ann") is None


@pytest.mark.parametrize(
    ("action", "verdict", "text"),
    [
        ("humm", "undeclared", "There is no action 'humm'. Did you mean 'hum'?"),
        ("hum", "doing", "Ann Reed is doing hum now."),
        ("sip", "ruled_out", "sip is ruled out: condition at forge (money>0); closed at well."),
        ("hammer", "ruled_out", "hammer is ruled out: needs_job at hut."),
        ("tease", "ruled_out", "tease is ruled out: there is nobody to do it with."),
        ("swim", "ruled_out", "swim is ruled out: there is no place for it."),
        ("kneel", "ruled_out", "kneel is done only when required."),
        ("pray", "ruled_out", "pray is done only when required."),
        (
            "mope",
            "outweighed",
            "mope at hut (0.01 = base 0.01) is outweighed by "
            "hum at hut (0.92 = base 0.8 x carrying on 1.15).",
        ),
        (
            "whittle",
            "outweighed",
            "whittle at hut (0.4 = base 0.4) is outweighed by "
            "hum at hut (0.92 = base 0.8 x carrying on 1.15). "
            "It would still be drawn 16% of the time.",
        ),
    ],
)
def test_why_not(world, action, verdict, text):
    world.advance(MOMENT)

    answer = world.why_not("ann", action)

    assert (answer.verdict, str(answer)) == (verdict, text)


def test_why_not_names_what_outranks_an_action_and_both_ranks(world):
    world.redefine("ann", routine=[(0, None, "kneel")])
    world.direct("ann", "pray")
    world.advance(1)

    answer = world.why_not("ann", "kneel")

    assert answer.text == "kneel (rank 1) is outranked by pray at hut (story, rank 3)."
    assert (answer.verdict, answer.rival.id, answer.candidates[0].layer) == (
        "outranked",
        "pray",
        "routine",
    )


def test_why_not_says_when_the_best_choice_must_wait(world):
    assert world.why_not("ann", "hum").text == "hum at hut would be the best choice now."
    world.advance(1)
    world.reward("ann", "whittle", 3)

    answer = world.why_not("ann", "whittle")

    assert answer.verdict == "possible"
    assert answer.text == (
        "whittle at hut would be the best choice now, but Ann Reed is busy: "
        "hum at hut until 08:30 (need)."
    )


def test_why_not_for_someone_away_or_gone(world):
    world.away("ann", None)
    assert world.why_not("ann", "hum").text == "Ann Reed is away."
    world.remove("ann")
    assert world.why_not("ann", "hum").text == "Ann Reed is gone."


def test_describe_tells_what_someone_is_doing_and_how_they_are(world):
    world.direct("ann", "pray", at="forge", label="vigil")
    world.advance(5)

    assert world.describe("ann").splitlines() == [
        "Ann Reed (ann)",
        "  walking to forge for pray, due at 08:10",
        "  needs: thirst 0.51",
        "  vars: money 0",
        "  goods: rope x2",
        "  directive: vigil",
        "  decided at 08:00: story (rank 3): pray at forge",
    ]


def test_describe_works_in_every_state(world):
    def activity():
        return world.describe("ann").splitlines()[1].strip()

    assert activity() == "about to decide at hut"
    world.advance(1)
    assert activity() == "hum at hut until 08:30 (need)"
    world.away("ann", 30 * HOUR)
    assert activity() == "away until 06:00 on day 1"
    world.remove("ann")
    assert activity() == "gone"
