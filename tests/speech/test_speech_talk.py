import io

import pytest

from tyrell_actors.cli import main


@pytest.fixture
def talk(monkeypatch, capsys):
    def talk(typed, *words):
        monkeypatch.setattr("sys.stdin", io.StringIO(typed))
        status = main(["talk", "--days", "0.002", *words])
        printed = capsys.readouterr()
        return status, printed.out + printed.err

    return talk


def test_a_conversation_in_the_village(talk):
    typed = "What is your name?\n/do hug\n/wait 2\n/wait soon\n/mind\n/what\n" + "x" * 300
    status, transcript = talk(typed + "\n/quit\nunheard", "Wren")
    assert status == 0
    assert "Wren (stranger) is " in transcript
    assert "wren" in transcript.split("name?\n")[1].splitlines()[0]
    for expected in ("(must be a number", "brain: stranger", "at most 280 characters"):
        assert expected in transcript
    assert "unheard" not in transcript


def test_a_friendship_carries_over_in_a_save(talk, tmp_path):
    save = str(tmp_path / "village.json")
    talk("My dog is called Pepper.\n", "hob", "--hours", "9", "--save", save)
    _, transcript = talk("Do you remember my dog?\n", "hob", "--load", save)
    assert "(close friend)" in transcript
    assert "your dog is called pepper" in transcript


def test_anyone_in_any_world_can_be_talked_to(talk, tmp_path):
    path = tmp_path / "hut.json"
    path.write_text('{"places": [{"id": "hut"}], "people": [{"id": "oda", "home": "hut"}]}')
    assert "\nOda: " in talk("Hello\n", str(path), "oda")[1]
    assert talk("", str(path), "odda") == (
        2,
        "tyrell: there is no person 'odda'. Did you mean 'oda'?\n",
    )
