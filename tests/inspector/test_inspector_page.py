"""The page in headless Chromium, against real servers."""

import os
import re
import signal

import pytest
from inspector_scenes import HARBOUR, PATIENCE, TOKEN, program, servers, write_harbour

from tyrell_actors.service.pages import FOLDER

playwright = pytest.importorskip("playwright.sync_api", reason="needs Playwright")
expect = playwright.expect
expect.set_options(timeout=PATIENCE * 1000)

QUIET = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-gpu",
    "--disable-quic",
    "--disable-sync",
]
MARKUP = '<img src=x onerror="alert(1)"> & <b>'


@pytest.fixture(scope="module")
def browser():
    path = program("chromium", "chromium-browser", "google-chrome")
    with playwright.sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=path, args=QUIET)


@pytest.fixture(scope="module")
def town(browser, tmp_path_factory):
    """The sample town in the afternoon. No test changes it."""
    with servers(tmp_path_factory.mktemp("town")) as serve:
        server = serve(world="town")
        server("advance", minutes=600)
        yield server


@pytest.fixture
def serve(browser, tmp_path):
    with servers(tmp_path) as serve:
        yield serve


@pytest.fixture
def visit(browser):
    """Opens the inspector. A script error, a breach of its policy or a request elsewhere fails."""
    problems, context = [], browser.new_context(viewport={"width": 1280, "height": 800})
    context.set_default_timeout(PATIENCE * 1000)

    def hear(message):
        if message.type == "error" and not message.text.startswith("Failed to load resource"):
            problems.append(message.text)

    def visit(server, route=None, token=TOKEN):
        page, home = context.new_page(), f"http://127.0.0.1:{server.port}/"
        page.on("pageerror", problems.append)
        page.on("console", hear)
        page.on("request", lambda sent: sent.url.startswith(home) or problems.append(sent.url))
        page.goto(home + (f"#token={token}" if token else ""))
        if route is not None:
            page.goto(f"{home}#{route}")
        return page

    yield visit
    context.close()
    assert problems == []


def part(page, name):
    return page.get_by_label(name, exact=True)


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def follow(page, name):
    page.get_by_role("link", name=name, exact=True).click()


def test_every_file_is_served_and_the_policy_is_strict(town):
    names = {file.name for file in FOLDER.iterdir()}
    assert {"index.html", "main.js", "layout.css", "icon.svg"} < names
    for name in names:
        status, headers, _ = town.http("GET", f"/{name}", authorization=None)
        assert status == 200
        assert "unsafe" not in headers["content-security-policy"]


def test_the_token_is_asked_for_and_then_remembered(town, visit):
    page = visit(town, token=None)
    part(page, "Token").fill("another")
    press(page, "Open")
    expect(page.get_by_role("alert")).to_have_text("The service refused that token.")

    part(page, "Token").fill(TOKEN)
    press(page, "Open")
    expect(page.get_by_role("status")).to_have_text("Paused")
    page.reload()
    expect(page.get_by_role("timer")).to_have_text("15:00 day 0")


def test_everyone_is_shown_where_they_are_and_can_be_searched_for(town, visit):
    page = visit(town)
    expect(part(page, "Regions")).to_contain_text("30 people")
    assert TOKEN not in page.url
    oda = town("get", id="oda")
    place = town("palantir.names", ids=oda["place"])["places"][oda["place"]]
    part(page, place).get_by_role("link", name=place, exact=True).click()
    there = sorted(p["name"] for p in town("people") if p["place"] == oda["place"])
    expect(part(page, "People").locator(".someone")).to_have_text(there)

    page.keyboard.press("/")
    page.keyboard.type("MARRICK")
    marricks = ["Bram Marrick", "Oda Marrick", "Pip Marrick"]
    expect(part(page, "People").locator(".someone")).to_have_text(marricks)
    page.go_back()
    expect(part(page, "People").locator(".someone")).to_have_text(there)


def test_a_person_shows_their_needs_decision_mind_and_story_and_nothing_changes(town, visit):
    before, page = town("hash"), visit(town, "person=bram")
    person, decision = part(page, "Person"), town("why", id="bram")
    hunger = town("need_of", id="bram", need="hunger")
    expect(person.locator(".level", has_text="hunger")).to_have_text(f"hunger{hunger:.2f}")
    expect(person.locator(".picked b")).to_have_text(decision["picked"]["id"].replace("_", " "))

    weights = [one["weight"] for one in decision["candidates"] if not one["blocked"]]
    bars = person.locator(".option .bar").all()
    shares = [float(re.search(r"[\d.]+", bar.get_attribute("style"))[0]) for bar in bars]
    assert len(shares) > 1
    assert shares == pytest.approx([weight / max(weights) for weight in weights[: len(shares)]])
    play = part(page, "Ruled out").get_by_role("listitem").filter(has_text="is:child")
    expect(play.first).to_contain_text("Not for them")

    first = town("palantir.history", id="bram")[0]
    part(page, "Decisions").get_by_role("button").last.click()
    expect(person.locator(".picked b")).to_have_text(first["picked"]["id"].replace("_", " "))

    follow(person, "Mind")
    expect(part(page, "reverie")).to_contain_text("stress")
    part(page, "fellowship").get_by_role("link", name="Oda Marrick").first.click()
    expect(person.get_by_role("heading", level=2)).to_contain_text("Oda Marrick")

    follow(person, "Story")
    regions = [region["id"] for region in town("regions")]
    latest = town("palantir.story", regions=regions, who="oda")[-1]["text"]
    expect(person.locator(".beats a").first).to_have_text(latest)
    best = town("palantir.story", regions=regions, limit=1)[0]["text"]
    expect(part(page, "Story")).to_contain_text(best)

    follow(page, "Modules")
    follow(page, "wormtongue secrets")
    expect(part(page, "Overview").get_by_role("link", name="Edwin Lowe").first).to_be_visible()
    assert town("hash") == before


def test_a_link_to_nobody_says_so(town, visit):
    page = visit(town, "person=odda&region=harbor")
    expect(part(page, "Person").get_by_role("alert")).to_contain_text("Did you mean 'oda'?")
    expect(page.get_by_role("main").get_by_role("alert")).to_contain_text("'harbour'?")


def test_a_link_to_no_overview_says_so_whatever_its_name(town, visit):
    page = visit(town, "view=modules&overview=constructor")
    expect(part(page, "Overview").get_by_role("alert")).to_contain_text("'constructor'")


def test_the_timeline_plays_pauses_scrubs_and_branches(serve, visit):
    harbour = serve()
    harbour("advance", minutes=60)
    harbour("keep", key="gate", value="open")
    harbour("esper.mark", name="gate")
    page = visit(harbour, "person=ann")
    clock, status = page.get_by_role("timer"), page.get_by_role("status")

    press(page, "+1 h")
    expect(clock).to_have_text("10:00 day 0")
    press(page, "Go to gate")
    expect(clock).to_have_text("09:00 day 0 · past")
    part(page, "Time").fill("510")
    expect(clock).to_have_text("08:30 day 0 · past")
    press(page, "Branch here")
    expect(page.get_by_role("dialog")).to_contain_text("from here to 10:00 is lost")
    press(page, "Cancel")
    press(page, "Latest")
    expect(part(page, "Timeline").get_by_role("button", name="Latest")).to_be_disabled()
    assert (harbour("now"), harbour("kept", key="gate")) == (600, "open")

    part(page, "Time").fill("510")
    press(page, "Branch here")
    press(page, "Branch")
    expect(clock).to_have_text("08:30 day 0")
    assert harbour("esper.span") == [480, 510]

    part(page, "hunger").fill("0.77")
    expect(page.locator(".level", has_text="hunger")).to_have_text("hunger0.77")
    press(page, "20\N{MULTIPLICATION SIGN}")
    expect(status).to_have_text("Running")
    expect(clock).not_to_have_text("08:30 day 0")
    assert harbour("speed") == 20
    press(page, "Pause")
    expect(status).to_have_text("Paused")
    assert harbour("kept", key="inspector:branch") == 510
    harbour("seek", time=510)
    assert harbour("need_of", id="ann", need="hunger") == pytest.approx(0.77)


def test_names_are_text_and_the_page_outlasts_its_server(serve, visit, tmp_path):
    world = write_harbour(
        tmp_path,
        places=[{"id": "loft", "name": MARKUP, "region": MARKUP}],
        links=[],
        actions=[
            {"id": MARKUP, "base": 1, "minutes": 20},
            {"id": "sing", "base": 0.01, "minutes": 5},
        ],
        people=[{"id": "a&b=#c", "name": MARKUP, "home": "loft", "data": {MARKUP: [MARKUP]}}],
    )
    token = 'a+b&"c%41'
    harbour = serve("--limit", "advance_minutes=30", world=world, token=token)
    harbour("advance", minutes=25)
    page = visit(harbour, token=token)
    person, status = part(page, "Person"), page.get_by_role("status")
    page.locator(".someone").click()
    expect(person.get_by_role("heading", level=2)).to_have_text(f"{MARKUP}a&b=#c")
    expect(person.locator(".picked .what")).to_have_text(f"{MARKUP} at {MARKUP}")
    expect(part(page, "Story")).to_contain_text(MARKUP)
    press(person, "Do this")
    expect(person.locator(".doing b")).to_have_text("sing")
    follow(person, "Mind")
    expect(part(page, "profile")).to_contain_text(f"{MARKUP} {MARKUP}")
    expect(page.locator("img")).to_have_count(1)  # The logo.

    press(page, "+1 h")
    expect(page.get_by_role("alert")).to_contain_text("one call may advance 30 minutes")
    press(page, "Dismiss")

    harbour.kill()
    expect(status).to_have_text("Offline")
    expect(page.get_by_role("alert")).to_have_text("The service does not answer. Trying again…")
    harbour = serve("--port", harbour.port, world=world, token=token)
    harbour("advance", minutes=5)
    expect(page.get_by_role("timer")).to_have_text("08:30 day 0")
    expect(page.get_by_role("alert")).to_have_count(0)


def test_a_crowd_comes_in_pages_and_a_decision_can_be_replayed(serve, visit, tmp_path):
    crowd = [{"id": f"p{index:03}", "home": "loft"} for index in range(600)]
    dance = {"id": "dance", "base": 1, "minutes": 5, "who": "is:dancer"}
    harbour = serve(
        world=write_harbour(tmp_path, people=crowd, actions=[*HARBOUR["actions"], dance])
    )
    harbour("advance", minutes=1)
    page, replies = visit(harbour, "region=hill&search=p"), []
    page.on("requestfinished", replies.append)
    expect(part(page, "Pages")).to_contain_text("1\N{EN DASH}48 of 600")
    follow(page, "Next")
    expect(part(page, "People").locator(".someone")).to_have_text([p["id"] for p in crowd[48:96]])

    follow(page, "p050")
    press(page, "Replay it to see every option")
    expect(part(page, "Ruled out")).to_contain_text("is:dancer")
    press(page, "Watch")
    expect(page.get_by_role("button", name="Watch")).to_have_attribute("aria-pressed", "true")
    assert harbour("palantir.watched") == ["p050"]

    follow(page, "Places")
    expect(page.get_by_role("link", name=re.compile(r"and \d+ more")).first).to_be_visible()
    assert max(len(set(re.findall(r"p\d{3}", r.response().text()))) for r in replies[:]) <= 48


def test_a_replaced_worker_shows_in_the_workers_view(serve, visit):
    harbour = serve("--workers", 1)
    page = visit(harbour, "view=workers")
    worker = next(row["pid"] for row in harbour("regions") if row["pid"] != harbour.process.pid)
    expect(part(page, "Processes")).to_contain_text(str(worker))
    restarts = page.locator(".gauges div", has_text="Worker restarts").locator("dd")
    expect(restarts).to_have_text("0")
    os.kill(worker, signal.SIGKILL)
    expect(restarts).to_have_text("1")
    expect(part(page, "Processes")).not_to_contain_text(str(worker))
