"""Whatever a world's text holds, a terminal only shows it."""

import io
import json
import re

import pytest

from tyrell_actors.cli import main

ODD = "[red]x\x1b[2J\r\x07\x9b\u202e"
SHOWN = r"[red]x\x1b[2J"
GAME = f"""\
import tyrell_actors as tyrell

ODD = {ODD!r}

class Fussy(tyrell.Module):
    name = "fussy"

    def audit(self, world):
        return [ODD]

def build(**settings):
    world = tyrell.create(extra=[Fussy()], **settings)
    world.place("hut", name=ODD)
    world.action(ODD, minutes=10, base=1)
    world.person("ann", home="hut", name=ODD)
    return world

def broken(**settings):
    raise ValueError(ODD)
"""


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch, create):
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(tmp_path)  # So that the command's own addition is undone.
    monkeypatch.setattr("sys.stdin", io.StringIO(f"/mind\n{ODD}\n"))
    (tmp_path / "game.py").write_text(GAME, encoding="utf-8")
    for value in (1, 2):
        world = create(modules=[])
        world.keep(ODD, value)
        world.save_file(f"{value}.json")


def assert_inert(capsys):
    printed = "".join(capsys.readouterr())
    assert SHOWN in printed
    assert not re.search("[\x1b\r\x07\x9b\u202e]", printed)


@pytest.mark.parametrize(
    "command",
    [
        "run game.py:build --days 0.02",
        "why game.py:build ann",
        "check game.py:build --days 0.02 --checks conservation",
        "soak game.py:build --days 0.002 --workers 0 --inputs 0",
        "talk game.py:build ann --days 0.001",
        "diff 1.json 2.json",
        "run game.py:broken",
    ],
)
def test_control_characters_are_spelt_out(capsys, command):
    main(command.split())
    assert_inert(capsys)


@pytest.mark.parametrize("words", [["serve", "town", ODD], [f"--{ODD}"]])
def test_so_are_those_of_an_unknown_argument(capsys, words):
    with pytest.raises(SystemExit):
        main(words)
    assert_inert(capsys)


def test_json_keeps_the_text_exactly(capsys):
    main(["why", "game.py:build", "ann", "--json"])
    assert json.loads(capsys.readouterr().out)["person"]["name"] == ODD
