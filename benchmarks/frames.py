"""Frame times through the morning rush, an idle tick, and queries about a near person."""

import gc
from collections.abc import Callable
from time import perf_counter, sleep
from timeit import repeat

from harness import argument_parser, city, print_figure, print_machine, timed

import tyrell_actors as tyrell

FRAME = 1 / 60
FOCUS = ["d0"]
MICROSECONDS = 1e6


def rush(people: int, workers: int, minutes: float, *, frozen: bool) -> bool:
    """Plays from 7:30 at a game minute a second, in real time, so that workers get their frames."""
    with city(people, workers=workers) as world:
        for event in ("embody", "step", "disembody"):
            world.on(event, lambda _: None)
        world.focus(FOCUS)
        world.prepare()
        gc.collect()
        if frozen:  # As docs/streaming.md advises a game to.
            gc.freeze()
        start, frames, lags = world.now, [], []
        next_frame = perf_counter()
        for number in range(1, round(minutes / FRAME) + 1):
            frames.append(timed(world.tick, FRAME) * 1000)
            lags.append(start + number * FRAME - world.now)
            world.bodies()
            next_frame += FRAME
            sleep(max(0.0, next_frame - perf_counter()))
        gc.unfreeze()
    frames.sort()
    print(f"{people:,} people, {workers} workers, {len(frames):,} frames, gc.freeze(): {frozen}")
    print_figure("  median tick", frames[len(frames) // 2], "ms")
    print_figure("  furthest behind", max(lags), "s")
    return all(
        [
            print_figure("  p99.9 tick", frames[len(frames) * 999 // 1000], "ms", at_most=5),
            print_figure("  worst tick", frames[-1], "ms", at_most=16),
            # Time that the clock gave up for good leaves every later frame behind.
            print_figure("  time lost", max(0.0, min(lags[-120:])), "s", at_most=FRAME),
        ]
    )


def cost(label: str, call: Callable[..., object], *args: object, calls: int) -> bool:
    seconds = min(repeat("call(*args)", number=calls, globals={"call": call, "args": args}))
    return print_figure(label, seconds / calls * MICROSECONDS, "µs", at_most=5)


def small_calls(people: int, calls: int) -> bool:
    with city(people) as world:
        world.focus(FOCUS)
        world.advance(tyrell.HOUR + 0.001)
        near = world.bodies()[0].id
        return all(
            [
                cost("a tick with nothing due", world.tick, 1e-6, calls=calls),
                cost("body of a near person", world.body, near, calls=calls),
                cost("get of a near person", world.get, near, calls=calls),
                cost("need_of a near person", world.need_of, near, "hunger", calls=calls),
            ]
        )


def main() -> None:
    parser = argument_parser(__doc__)
    parser.add_argument("--minutes", type=float, default=105, help="game minutes, and real seconds")
    parser.add_argument("--no-freeze", action="store_true", help="leave out the game's gc.freeze()")
    options = parser.parse_args()
    print_machine()
    small, large, minutes = (200, 400, 3) if options.quick else (2400, 20_000, options.minutes)
    results = [
        small_calls(small, 1000 if options.quick else 20_000),
        rush(small, 0, minutes, frozen=not options.no_freeze),
        rush(large, 2, minutes, frozen=not options.no_freeze),
    ]
    raise SystemExit(0 if options.quick or all(results) else 1)


if __name__ == "__main__":
    main()
