import json
import shlex

import pytest
from tools_scenes import harbour

import tyrell_actors as tyrell
from tyrell_actors.cli import main
from tyrell_actors.tools import day_story
from tyrell_actors.tools.recording import read_recording

INN = """
start = 480
needs = [{id = "hunger", rise = 0.06, start = 0.5}]
places = [{id = "inn"}, {id = "cellar", hours = [20, 23]}]
links = [{a = "inn", b = "cellar", minutes = 1}]
people = [{id = "oda", name = "Oda Marrick", home = "inn"}]
actions = [
    {id = "eat", at = "inn", minutes = 30, relieves = {hunger = 0.6}},
    {id = "drink", at = "cellar", minutes = 30, base = 0.01},
    {id = "whittle", at = "inn", minutes = 60, base = 0.05},
]
"""


@pytest.fixture
def command(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "inn.toml").write_text(INN)
    (tmp_path / "famine.toml").write_text(INN.replace("hunger = 0.6", "hunger = 0"))

    def command(line):
        status, printed = main(shlex.split(line)), capsys.readouterr()
        return status, printed.out + printed.err

    return command


def test_why_explains_a_decision_and_the_road_not_taken(command):
    status, text = command("why inn.toml 'oda marrick' --at 08:10 --not drink")
    assert status == 0
    assert text.startswith("At 08:10 on day 0: Oda Marrick (oda)")
    assert next(line for line in text.splitlines() if line.startswith(">")).split()[3] == "eat"
    assert "closed: drink at cellar" in text
    assert "Why not drink? drink is ruled out" in text


@pytest.mark.parametrize(
    ("option", "time"),
    [("", 480), ("--at 600", 600), ("--at 7:00", 1860), ("--at '2 00:30'", 2910)],
)
def test_why_reads_times_in_several_forms(command, option, time):
    found = json.loads(command(f"why inn.toml oda --json {option}")[1])
    assert found["time"] == time
    assert time - 60 <= found["decision"]["time"] <= time


def test_check_exits_0_on_a_pass_and_1_on_a_failure(command):
    status, text = command("check inn.toml --days 1")
    assert status == 0
    assert "pass  parallel" in text
    assert "skip  everyone-sleeps" in text
    status, text = command("check famine.toml --days 1 --checks nobody-starves,capacity")
    assert status == 1
    assert "FAIL  nobody-starves\n        day 1 05:00  oda: hunger" in text


def test_check_exits_1_on_drift_from_a_saved_baseline(command):
    options = "--days 1 --checks capacity"
    assert command(f"check inn.toml {options} --save base.json")[0] == 0
    assert command(f"check inn.toml {options} --baseline base.json")[0] == 0
    status, text = command(f"check famine.toml {options} --baseline base.json --json")
    report = json.loads(text)
    assert (status, report["passed"], report["failures"]) == (1, False, [])
    assert "action:eat" in [drift["what"] for drift in report["drift"]]
    assert command(f"check famine.toml {options} --baseline base.json --tolerance 1")[0] == 0


def test_run_tells_only_the_last_day(command):
    text = command("run inn.toml --days 3")[1]
    assert "On day 2, in the morning, Oda Marrick" in text
    assert "On day 1" not in text


def test_recording_and_reporting_leave_the_run_as_it_was(command, tmp_path):
    plain = json.loads(command("run inn.toml --json")[1])
    line = "run inn.toml --json --record run.csv --report run.html --every 360"
    assert json.loads(command(line)[1])["hash"] == plain["hash"]
    samples = [row for row in read_recording("run.csv") if row["row"] == "world"]
    assert [row["time"] for row in samples] == [480, 840, 1200, 1560, 1920]
    assert "Oda Marrick" in (tmp_path / "run.html").read_text()


def test_in_a_crowd_the_story_still_has_the_days_news():
    with harbour(modules=[]) as world:
        for number in range(2 * day_story.CAST):
            world.person(f"p{number:02}", home="loft")
        story = day_story.DayStory(world, 540)
        story.listen()
        world.advance(30)
        for number in (10, 11, 12):
            world.remove(f"p{number}", "died")
        world.advance(30)
        assert "P10, P11 and P12 died." in story.tell()


def test_a_larger_citys_story_covers_less_time(create, monkeypatch):
    monkeypatch.setattr(day_story, "MOST_PERSON_DAYS", 1)
    with harbour() as world:
        assert day_story.DayStory(world, 9 * tyrell.DAY).begins == 8.5 * tyrell.DAY


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("why inn.toml odda", "Did you mean 'oda'?"),
        ("why inn.toml oda --at noon", "--at must be HH:MM"),
        ("why inn.toml oda --at 25:00", "--at must be HH:MM"),
        ("why inn.toml oda --at 60", "before the world begins, at 08:00 on day 0"),
        ("why inn.toml oda --not drnk", "Did you mean 'drink'?"),
        ("check inn.toml --checks capasity", "Did you mean 'capacity'?"),
        ("check inn.toml --baseline inn.toml", "--baseline inn.toml"),
        ("check inn.toml --baseline absent.json", "absent.json"),
        ("check inn.toml --save nowhere/base.json", "there is no folder nowhere"),
        ("run inn.toml --record run.xlsx", ".csv or .jsonl"),
        ("run inn.toml --report .", "that is a folder"),
    ],
)
def test_bad_usage_exits_2_and_says_what_to_write(command, line, message):
    status, text = command(line)
    assert status == 2
    assert message in text
