"""A game year of the sample realm on two workers, and whether one process gives the same hash."""

from harness import argument_parser, print_figure, print_machine, timed

import tyrell_actors as tyrell
from tyrell_actors.samples.realm import PEOPLE, build


def live(people: int, days: float, workers: int) -> tuple[float, str]:
    """The real seconds that it takes, and the hash at the end."""
    with build(people, workers=workers) as world:
        world.prepare()
        seconds = timed(world.advance, days * tyrell.DAY)
        standing = world.allegiances.all()
        print(
            f"{workers} workers: {sum(one.people for one in standing)} people "
            f"in {len(standing)} allegiances after {days:g} days"
        )
        return seconds, world.hash()


def main() -> None:
    parser = argument_parser(__doc__)
    parser.add_argument("--days", type=float, help="days to run, scaled to a year (default: 365)")
    options = parser.parse_args()
    people, days = (100, options.days or 2) if options.quick else (PEOPLE, options.days or 365)
    print_machine()
    (parallel, their_hash), (serial, own_hash) = (live(people, days, n) for n in (2, 0))
    scale = 365 / days / 60
    print_figure(f"A year of {people:,} on two workers", parallel * scale, "minutes", at_most=10)
    print_figure("The same in one process", serial * scale, "minutes")
    if their_hash != own_hash:
        raise SystemExit(f"The hashes differ: {their_hash} on workers, {own_hash} in one process.")
    print(f"Both end with the hash {own_hash}")


if __name__ == "__main__":
    main()
