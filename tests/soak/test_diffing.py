import json

import pytest
import soak_scenes as scenes

import tyrell_actors as tyrell
from tyrell_actors.cli import main
from tyrell_actors.tools.diff import between_recordings, between_saves, between_states
from tyrell_actors.tools.recording import Recorder

HAMLET = f"{scenes.__file__}:hamlet"


def saved(meddle=False, minutes=300, history=True, build=scenes.hamlet):
    with build() as world:
        world.advance(12.5)
        if meddle:
            world.redefine("south2", traits={"bold": 1})
        world.advance_to(minutes)
        return world.save(with_history=history)


def where(difference):
    return difference.time, difference.region, difference.person, difference.field


def test_saves_of_one_run_are_the_same_with_or_without_history():
    assert between_saves(saved(), saved(history=False)) is None


def test_two_saves_differ_at_a_region_person_and_field():
    found = between_saves(saved(False, 20, history=False), saved(True, 20, history=False))
    assert where(found) == (20, "south", "south2", "traits.bold")
    assert (found.a, found.b) == ("(absent)", 1)


def test_histories_say_which_input_differed():
    notes = " ".join(between_saves(saved(), saved(True)).notes)
    assert "They agree at minute 0." in notes
    assert "inputs first differ at minute 12.5: nothing against redefine('south2'" in notes


def test_with_the_world_the_very_moment_is_found():
    found = between_saves(saved(), saved(True, 400), scenes.hamlet)
    assert where(found) == (12.5, "south", "south2", "traits.bold")


def test_a_save_that_only_went_further_is_told_apart():
    found = between_saves(saved(), saved(minutes=400), scenes.hamlet)
    assert (found.field, found.a, found.b) == ("the time", 300, 400)
    assert "carried on" in found.notes[0]


def test_a_save_that_does_not_replay_is_named():
    build = scenes.hamlet_with_dice
    found = between_saves(*(saved(minutes=600, build=build) for _ in "ab"), build)
    assert found.field == "vars.luck"
    assert "The first save is not what its own history replays to" in " ".join(found.notes)


def test_another_worlds_content_is_refused():
    with pytest.raises(tyrell.InputError, match="another world's content"):
        between_saves(saved(), saved(True), scenes.hamlet_with_dice)


def test_true_is_not_one_on_the_board(create):
    a, b = create(modules=[]), create(modules=[])
    a.keep("lit", True)
    b.keep("lit", 1)
    assert where(between_states(a.s, b.s)) == (0, None, None, "board.kept.lit")


def record(path, meddle=None, every=10, minutes=60):
    with scenes.hamlet() as world, Recorder(world, path) as recorder:
        for minute in range(1, minutes + 1):
            world.advance(1)
            if minute == 25 and meddle:
                meddle(world)
            if minute % every == 0:
                recorder.sample()
    return path


def test_one_run_is_the_same_in_either_format_at_any_sampling(tmp_path):
    assert (
        between_recordings(record(tmp_path / "a.csv"), record(tmp_path / "b.jsonl", every=15))
        is None
    )


@pytest.mark.parametrize(
    ("meddle", "expected"),
    [
        (lambda w: w.set_need("west1", "hunger", 0), (30, "west", "west1", "need_hunger")),
        (lambda w: w.reward("west1", "eat", 0.1), (30, "west", "west1", "digest")),
        (lambda w: w.log("sneezed", "west1"), (25, None, "west1", "the event")),
    ],
)
def test_recordings_differ_at_the_first_event_or_sample(tmp_path, meddle, expected):
    found = between_recordings(record(tmp_path / "a.csv"), record(tmp_path / "b.csv", meddle))
    assert where(found) == expected
    assert found.notes == ("Their hashes agree at minute 20.",)


def test_a_recording_that_ends_early_differs_where_it_ends(tmp_path):
    found = between_recordings(record(tmp_path / "a.csv", minutes=30), record(tmp_path / "b.csv"))
    assert (found.time, found.a, found.b) == (30, "ended", "going on")


def test_the_command_answers_in_words_json_and_its_status(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "a.json").write_text(json.dumps(saved()))
    (tmp_path / "b.json").write_text(json.dumps(saved(True)))
    (tmp_path / "c.json").write_text("{}")
    assert main(["diff", "a.json", "a.json"]) == 0
    assert main(["diff", "a.json", "b.json", HAMLET]) == 1
    assert "minute 12.5, region 'south', person 'south2': traits.bold" in capsys.readouterr().out
    assert main(["diff", "a.json", "b.json", "--json"]) == 1
    assert json.loads(capsys.readouterr().out)["difference"]["person"] == "south2"
    assert main(["diff", "a.json", "c.json"]) == main(["diff", "a.json", "c.csv"]) == 2
    assert "c.json: this is not a Tyrell Actors save" in capsys.readouterr().err
