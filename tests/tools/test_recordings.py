import csv
import json
from html.parser import HTMLParser

import pandas as pd
import polars as pl
import pytest
from tools_scenes import harbour

import tyrell_actors as tyrell
from tyrell_actors.tools.recording import Recorder, read_recording
from tyrell_actors.tools.report import MOST_POINTS, ReportPage

AWKWARD_NAMES = ["=1+1", "+1", "-x", "@SUM(A1)", " =1", "\tx", "'quoted", "007", "3/4", "TRUE"]
MARKUP = '</title></svg><script>alert("&")</script>'


def record(world, path, hours=6):
    with world, Recorder(world, path) as recorder:
        for _ in range(hours):
            world.advance(60)
            recorder.sample()
        return world.hash()


@pytest.mark.parametrize(
    ("name", "read"),
    [
        ("run.csv", pd.read_csv),
        ("run.csv", pl.read_csv),
        ("run.jsonl", lambda path: pd.read_json(path, lines=True)),
        ("run.jsonl", pl.read_ndjson),
    ],
)
def test_pandas_and_polars_read_a_recording_in_one_call(tmp_path, name, read):
    world = harbour()
    # Enough people that the first rows, by which Polars types a column, hold no event.
    for number in range(110):
        world.person(str(number), home="loft")
    final_hash = record(world, tmp_path / name, hours=1)
    table = read(tmp_path / name)
    rows = [dict(zip(table.columns, row, strict=True)) for row in table.to_numpy()]
    oda = [row for row in rows if (row["row"], row["who"]) == ("person", "oda")]
    assert (oda[0]["time"], oda[0]["need_hunger"]) == (480, 0.5)
    assert 0 < oda[-1]["mood"] < 1
    assert "set out for the canteen to eat" in [row["text"] for row in rows]
    assert [row["digest"] for row in rows if row["row"] == "world"][-1] == final_hash


def test_both_formats_hold_the_same_rows_on_any_number_of_workers(tmp_path):
    with harbour() as unrecorded:
        unrecorded.advance(360)
        assert record(harbour(), tmp_path / "a.csv") == unrecorded.hash()
    record(harbour(workers=2), tmp_path / "b.jsonl")
    rows = list(read_recording(tmp_path / "a.csv"))
    assert rows == list(read_recording(tmp_path / "b.jsonl"))
    assert (rows[0]["kind"], rows[0]["text"]) == ("seed", "harbour")


def test_two_recordings_show_when_where_and_in_whom_runs_part(tmp_path):
    nudged = harbour()
    nudged.action("whittle", at="home", minutes=(40, 80), base=0.05, then="shavings+=1")
    record(harbour(), tmp_path / "a.csv")
    record(nudged, tmp_path / "b.csv")
    pairs = zip(*map(read_recording, (tmp_path / "a.csv", tmp_path / "b.csv")), strict=True)
    differing = [(a, b) for a, b in pairs if a != b]
    first_time = [pair for pair in differing if pair[0]["time"] == differing[0][0]["time"]]
    assert {a["region"] for a, _ in first_time if a["row"] == "region"} == {"hill"}
    a, b = next(pair for pair in first_time if pair[0]["row"] == "person")
    assert {column for column in a if a[column] != b[column]} == {"data", "digest"}
    assert json.loads(b["data"]) == {"vars": {"shavings": 1}}


def test_names_that_a_spreadsheet_would_compute_are_marked_as_text(tmp_path):
    world, names = harbour(), [*AWKWARD_NAMES, 'a,"b"\r\n=c', "Ōda"]
    for number, name in enumerate(names):
        world.person(f"p{number:02}", name=name, home="loft")
    record(world, tmp_path / "run.csv", hours=0)
    with (tmp_path / "run.csv").open(newline="", encoding="utf-8") as file:
        cells = [row["name"] for row in csv.DictReader(file) if row["who"].startswith("p")]
    assert cells == [f"'{name}" for name in AWKWARD_NAMES] + names[-2:]
    rows = read_recording(tmp_path / "run.csv")
    assert [row["name"] for row in rows if row["who"].startswith("p")] == names


def test_other_files_are_refused(tmp_path):
    with harbour() as world, pytest.raises(tyrell.InputError, match=r"\.csv or \.jsonl"):
        Recorder(world, tmp_path / "run.xlsx")
    (tmp_path / "prices.csv").write_text("item,price\nsoup,3\n")
    with pytest.raises(tyrell.InputError, match="is not a recording"):
        list(read_recording(tmp_path / "prices.csv"))


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.texts = [], []
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        self.tags.append((tag, dict(attrs)))

    def handle_data(self, data):
        self.texts.append(data.strip())


def page_of(world, samples, every=30, **options):
    with world:
        page = ReportPage(world)
        for _ in range(samples):
            world.advance(every)
            page.sample()
        return Page(page.html(**options))


def test_the_report_plots_needs_mood_time_and_places():
    page = page_of(harbour(), 48)
    plots = [attrs["aria-label"] for tag, attrs in page.tags if tag == "svg"]
    assert plots == ["hunger over time", "Mood over time", "Activities by hour of the day"]
    assert "03:00 sleep: 100%" in page.texts
    assert ("td", {"class": "heat", "style": "--full:100%", "title": "03:00: 2"}) in page.tags


def test_names_stay_text_in_the_report_and_it_loads_nothing():
    world = harbour(MARKUP)
    world.need("hunger", rise=0.06, label=MARKUP)
    world.place("loft", region="hill", name=MARKUP)
    world.action("whittle", at="home", minutes=60, base=1, label=MARKUP)
    page = page_of(world, 4, title=MARKUP, story=MARKUP)
    assert page.texts.count(MARKUP) == 7
    assert not [tag for tag, attrs in page.tags if tag == "script" or {"src", "href"} & set(attrs)]


def test_a_long_runs_plots_stay_small():
    page = page_of(harbour(modules=[]), 2 * MOST_POINTS, every=1)
    (line,) = [attrs["points"] for tag, attrs in page.tags if tag == "polyline"]
    assert len(line.split()) == MOST_POINTS


def test_an_empty_world_has_a_report_too():
    assert "Nobody was sampled." in page_of(tyrell.create(), 0).texts


def test_a_csv_recording_with_a_very_long_cell_reads_back(tmp_path):
    path, saga, limit = tmp_path / "run.csv", "la " * 50_000, csv.field_size_limit()
    with harbour() as world, Recorder(world, path):
        world.log("sang", None, {"saga": saga})

    (row,) = [row for row in read_recording(path) if row["kind"] == "sang"]
    assert json.loads(row["data"]) == {"saga": saga}
    assert csv.field_size_limit() == limit
