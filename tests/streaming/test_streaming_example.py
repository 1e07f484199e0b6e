import os
import runpy
import subprocess
import sys
from pathlib import Path

import pytest

pygame = pytest.importorskip("pygame")

EXAMPLE = Path(__file__).parents[2] / "examples" / "streaming"


@pytest.fixture
def game(monkeypatch):
    monkeypatch.syspath_prepend(EXAMPLE)
    script = runpy.run_path(str(EXAMPLE / "game.py"))
    with script["make_world"]() as world:
        world.budget_ms = 1e6
        game, painter = script["Game"](world), script["Painter"]()

        def hold(key, seconds):
            for _ in range(seconds * 4):
                game.update(0.25, {key})
            painter.paint(pygame.Surface(script["SIZE"]), game.scene())

        game.hold = hold
        yield game
    for name in ("town", "scenery", "painting"):
        del sys.modules[name]


def test_walking_into_a_district_finds_people_mid_walk_and_mid_meal(game):
    found = []
    game.world.on("embody", found.append)
    game.hold(pygame.K_RIGHT, 4)
    assert game.focus == ["wharf"]
    game.hold(pygame.K_LEFT, 8)
    assert game.focus == ["orchard"]
    assert {"travel", "eat"} <= {body.action for body in found if 0 < body.progress < 1}


def test_the_rewind_key_takes_back_time_and_a_greeting(game):
    before = game.world.hash()
    game.hold(None, 8)
    while len(game.world.people()) == 24:
        game.hold(None, 1)
        game.greet()
    game.hold(None, 1)
    while game.world.now > 720:
        game.update(1 / 8, {pygame.K_r})
    assert (game.world.now, game.world.hash()) == (720, before)


def test_the_game_runs_off_screen(tmp_path):
    shot = tmp_path / "frame.png"
    command = [sys.executable, EXAMPLE / "game.py", "--frames", "3", "--screenshot", shot]
    settings = {"SDL_VIDEODRIVER": "dummy", "PYTHONSAFEPATH": ""}
    subprocess.run(command, env=os.environ | settings, check=True, capture_output=True)
    assert pygame.image.load(shot).get_size() == (1120, 600)
