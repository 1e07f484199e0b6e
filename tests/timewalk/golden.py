"""The runs whose hashes must never change unnoticed. It needs nothing but the package.

    python tests/timewalk/golden.py            prints the hashes
    python tests/timewalk/golden.py --write    records them, after a deliberate change of rules

`--write` also keeps a save of the current format, replacing any of that same format.
"""

import argparse
import gzip
import json
import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parent))

from timewalk_scenes import valley

from tyrell_actors import DAY
from tyrell_actors.samples import sample

DATA = Path(__file__).parent / "data"
HASHES = DATA / "golden_hashes.json"


def crowd(workers):
    """Thirty people in three regions, for two days."""
    with valley(people=30, workers=workers) as world:
        world.action("greet", minutes=(2, 6), target="person", base=0.02, cooldown=120)
        world.advance(2 * DAY)
        return world.hash()


def story(workers):
    """Inputs between the grid times of a wide window, and content added in play."""
    with valley(seed="story", config={"window": 15}, workers=workers) as world:
        meddle(world)
        world.need("thirst", rise=0.11, curve="smooth")
        world.action("drink", at="tag:square", minutes=(3, 9), relieves={"thirst": (0.4, 0.9)})
        world.advance(DAY)
        return world.hash()


def society(workers):
    """Every society module in use, with decisions unrecorded as they are in a large world."""
    with sample("city:60")(workers=workers) as world:
        world.palantir.enabled = False
        world.advance(2 * DAY)
        return world.hash()


def meddle(world):
    world.advance_to(612.4)
    world.away("p3", 900, "at sea")
    world.follow("p4", "p1")
    world.remove("p5")
    world.tune("core", {"needs": 1.25})
    world.keep("player", {"name": "Ōta", "coins": 3})
    world.at(700.5, "bell")
    world.direct("p0", do="bathe", at="baths")


def hashes(workers=0):
    return {run.__name__: run(workers) for run in (crowd, story, society)}


def kept_save(version):
    return DATA / f"save_format_{version}.json.gz"


def write():
    with valley() as world:
        meddle(world)
        save = world.save(with_history=True)
        world.advance(DAY)
        recorded = {"runs": hashes(), "a day after the save": world.hash()}
    DATA.mkdir(exist_ok=True)
    kept_save(save["version"]).write_bytes(gzip.compress(json.dumps(save).encode(), mtime=0))
    HASHES.write_text(json.dumps(recorded, indent=2) + "\n")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--write", action="store_true")
    parser.add_argument("--workers", type=int, default=0)
    arguments = parser.parse_args()
    if arguments.write:
        write()
    print(json.dumps(hashes(arguments.workers)))
