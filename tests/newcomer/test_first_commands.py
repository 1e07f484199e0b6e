"""What someone types in their first ten minutes, slips included."""

import pkgutil
import re
from pathlib import Path

import pytest

from tyrell_actors import cli

COMMANDS = [found.name for found in pkgutil.iter_modules(cli.__path__) if found.name[0] != "_"]
DOCS = Path(__file__).resolve().parents[2] / "docs"
CAPE = """
links = [["hut", "pier", 10]]
places = [{ id = "hut", region = "cape" }, { id = "pier", region = "port" }]
actions = [{ id = "mend", at = "hut", minutes = 60, base = 0.1 }]
people = [{ id = "ansa", home = "hut" }]
"""


@pytest.fixture
def cape(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("cape.toml").write_text(CAPE, "utf-8")


@pytest.mark.parametrize("command", COMMANDS)
def test_a_command_has_help_and_the_manual_names_all_its_options(command, capsys):
    with pytest.raises(SystemExit) as ending:
        cli.main([command, "--help"])
    text = capsys.readouterr().out
    assert ending.value.code == 0
    assert text.startswith(f"usage: tyrell {command}")

    pages = [page.read_text("utf-8") for page in DOCS.rglob("*.md")]
    manual = "".join(page for page in pages if f"tyrell {command}" in page)
    options = set(re.findall(r"\[(--[\w-]+)", text))
    assert {option for option in options if option not in manual} == set()


@pytest.mark.parametrize(("command", "sample"), [("run", "town"), ("talk", "village")])
def test_help_names_the_world_that_is_used_by_default(command, sample, capsys):
    with pytest.raises(SystemExit):
        cli.main([command, "--help"])
    assert f"(default: {sample})" in " ".join(capsys.readouterr().out.split())


def test_a_save_given_as_the_world_is_called_a_save(cape, capsys):
    assert cli.main(["run", "cape.toml", "--days", "0", "--save", "slot.json"]) == 0
    assert cli.main(["run", "slot.json"]) == 2
    assert "slot.json: is a save, not a world file" in capsys.readouterr().err


def test_a_region_counts_although_nobody_is_in_it(cape, capsys):
    assert cli.main(["run", "cape.toml", "--days", "0.1"]) == 0
    assert capsys.readouterr().out.startswith("1 person in 2 regions")


def test_a_warning_reads_as_a_sentence(create, caplog):
    before = create()
    before.place("hut")
    before.person("ansa", home="hut")
    before.advance(60)
    after = create()
    after.place("shed")
    after.load(before.save())
    after.advance(1)
    assert caplog.messages[0].startswith("the save names content that is no longer declared (")
