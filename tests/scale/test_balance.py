from collections import Counter

from hypothesis import given
from hypothesis import strategies as st
from scale_scenes import islands

from tyrell_actors import DAY, HOUR
from tyrell_regions.balance import Balancer
from tyrell_regions.placement import Plan


def together(world, one, other):
    pids = {region.id: region.pid for region in world.regions()}
    return pids[one] == pids[other]


def slow_on_ash_and_birch(world):
    """Two regions take far longer than their headcount suggests."""
    world.term("mood", lambda ctx, _: sum(range(50_000 if ctx.world.id in ("ash", "birch") else 1)))
    world.action("muse", minutes=10, base=0.5, when="mood >= 0")
    return world


def run_until(world, settled, step):
    limit = world.now + 60 * DAY
    while not settled() and world.now < limit:
        step()
    assert settled()


def test_two_slow_regions_are_parted_and_the_world_cannot_tell(create):
    world = slow_on_ash_and_birch(islands(create, ferries=(), workers=2))
    calm = slow_on_ash_and_birch(islands(create, ferries=()))
    heard, calm_heard = [], []
    world.on("*", heard.append)
    calm.on("*", calm_heard.append)
    assert together(world, "ash", "birch")

    run_until(world, lambda: not together(world, "ash", "birch"), lambda: world.advance(HOUR))
    world.advance(HOUR)
    calm.advance_to(world.now)
    assert world.hash() == calm.hash()
    assert heard == calm_heard
    assert world.why("ash0") == calm.why("ash0")

    for twin in (world, calm):
        twin.seek(9 * HOUR)
    assert world.hash() == calm.hash()


def test_regions_move_between_frames_too(create):
    config = {"minutes_per_second": 3600, "budget_ms": 0.05}
    world = slow_on_ash_and_birch(islands(create, ferries=(), workers=2, config=config))

    def frames():
        for _ in range(2000):
            world.tick(1 / 60)

    run_until(world, lambda: not together(world, "ash", "birch"), frames)
    calm = slow_on_ash_and_birch(islands(create, ferries=()))
    calm.advance_to(world.now)
    assert world.hash() == calm.hash()


def test_regions_that_write_to_each_other_are_brought_together(create):
    pen_pals = {"ash": "dogwood", "dogwood": "ash", "birch": "cedar", "cedar": "birch"}

    def write(ctx, *_):
        for _ in range(20):
            ctx.world.send_to_region(pen_pals[ctx.world.id], "letter")

    world = islands(create, ferries=(), workers=2, config={"window": 15})
    world.define_message("letter", lambda region: None)
    world.effect("write", write)
    world.action("correspond", minutes=10, base=0.5, then=["write"])

    def paired():
        return all(together(world, *pair) for pair in pen_pals.items())

    assert not paired()
    run_until(world, paired, lambda: world.advance(HOUR))
    assert not together(world, "ash", "birch")


def review(balancer, posts, seconds, residents=100):
    readings = {id: (spent, residents, {}) for id, spent in zip(posts, seconds, strict=True)}
    list(balancer.reviewing(readings, posts, 2))
    return balancer.moves


POSTS = {"a": 1, "b": 1, "c": 1, "d": 2}


def test_a_move_waits_until_staying_has_cost_twice_as_much():
    # Moving 100 people takes 11 ms, and each review finds that it would have saved 5 ms.
    balancer = Balancer()
    moves = [len(review(balancer, POSTS, [0.005] * 4)) for _ in range(5)]
    assert moves == [0, 0, 0, 0, 1]


def test_a_small_saving_is_taken_for_noise():
    assert not review(Balancer(), POSTS, [50, 50, 3, 97])
    assert review(Balancer(), POSTS, [50, 50, 10, 90]) == {"c": 2}


def test_one_region_that_outweighs_the_rest_stays_where_it_is():
    assert not review(Balancer(), POSTS, [1, 1, 1, 50])


def test_everything_on_one_worker_is_shared_between_all():
    regions = [f"r{n}" for n in range(12)]
    plan = Plan(dict.fromkeys(regions, 1), 4, dict.fromkeys(regions, 1.0), {})
    list(plan.improving())
    assert Counter(plan.posts.values()) == {1: 3, 2: 3, 3: 3, 4: 3}


def test_a_grid_dealt_out_like_a_chessboard_is_cut_in_two_and_then_left_alone():
    cells = [(x, y) for x in range(8) for y in range(4)]
    posts = {f"{x},{y}": (x + y) % 2 + 1 for x, y in cells}
    beside = {
        f"{x},{y}": {f"{u},{v}": 20_000 for u, v in cells if abs(x - u) + abs(y - v) == 1}
        for x, y in cells
    }
    readings = {id: (1.0, 100, senders) for id, senders in beside.items()}
    balancer = Balancer()
    list(balancer.reviewing(readings, posts, 2))
    posts |= balancer.moves

    assert Counter(posts.values()) == {1: 16, 2: 16}
    assert sum(posts[id] == 1 and posts[other] == 2 for id in posts for other in beside[id]) == 4
    list(balancer.reviewing(readings, posts, 2))
    assert not balancer.moves


REGIONS = st.sampled_from("abcdefgh")


@given(
    st.dictionaries(REGIONS, st.tuples(st.integers(1, 3), st.integers(0, 50)), min_size=1),
    st.lists(st.tuples(REGIONS, REGIONS, st.integers(1, 20))),
)
def test_a_plan_predicts_what_its_placement_would_have_cost(regions, mail):
    posts = {id: worker for id, (worker, _) in regions.items()}
    loads = {id: load for id, (_, load) in regions.items()}
    ties = {id: {} for id in regions}
    for one, other, seconds in mail:
        if one != other and one in regions and other in regions:
            ties[one][other] = ties[other][one] = seconds
    plan = Plan(posts, 3, loads, ties)
    list(plan.improving())

    spent = Counter()
    for id, worker in plan.posts.items():
        spent[worker] += loads[id] + sum(s for o, s in ties[id].items() if plan.posts[o] != worker)
    assert plan.longest() == max(spent.values())
