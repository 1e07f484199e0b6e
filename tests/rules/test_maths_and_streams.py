import math
import random
import statistics
from collections import Counter

import pytest

from tyrell_actors.core import maths
from tyrell_actors.core.streams import Stream, draw, key_of, mix


def test_exp_and_log_are_within_two_units_in_the_last_place():
    source = random.Random(1)
    for scale in (1e-9, 1, 30, 700):
        for _ in range(500):
            x = source.uniform(-scale, scale)
            y = math.exp(x)
            assert abs(maths.exp(x) - y) <= 2 * math.ulp(y)
            assert abs(maths.log(y) - math.log(y)) <= 2 * math.ulp(math.log(y))


def test_power_agrees_with_the_c_library():
    source = random.Random(2)
    for _ in range(2000):
        base, exponent = source.uniform(0, 10), source.uniform(-8, 8)
        assert maths.power(base, exponent) == pytest.approx(base**exponent, rel=1e-13)


def test_the_edges_are_exact_and_never_overflow():
    assert (maths.exp(0.0), maths.log(1.0), maths.exp(-1e9)) == (1, 0, 0)
    assert math.isfinite(maths.exp(1e9))
    assert maths.log(5e-324) == pytest.approx(math.log(5e-324))
    assert [maths.power(0.0, 0.0), maths.power(0.0, 0.5), maths.power(0.1, 1.0)] == [1, 0, 0.1]
    with pytest.raises(ValueError, match="positive"):
        maths.log(0.0)


def test_rounding_is_half_up_and_totals_add_in_order():
    assert [maths.rounded(x) for x in (0.5, 1.5, 2.5, -0.5)] == [1, 2, 3, 0]
    assert maths.rounded(2.6996, 3) == 2.7
    assert maths.total([1e16, 1.0, -1e16]) == 0


def unevenness(values, cells):
    """Chi-squared, in standard deviations from what chance gives."""
    counts, expected = Counter(values), len(values) / cells
    squares = sum((counts[cell] - expected) ** 2 / expected for cell in range(cells))
    return abs(squares - (cells - 1)) / math.sqrt(2 * (cells - 1))


SEQUENCES = {
    "one stream": lambda n: draw(key_of("seed"), n),
    "key zero": lambda n: draw(0, n),
    "neighbouring keys": lambda n: draw(n, 1),
    "one decision after another": lambda n: draw(mix(mix(7, -1 - n), 1), 1),
}


@pytest.mark.parametrize("name", SEQUENCES)
def test_draws_are_uniform_and_independent(name):
    draws = [SEQUENCES[name](n) for n in range(20_000)]
    pairs = [int(a * 16) * 16 + int(b * 16) for a, b in zip(draws[::2], draws[1::2], strict=True)]

    assert 0 <= min(draws) <= max(draws) < 1
    assert unevenness([int(x * 256) for x in draws], 256) < 4
    assert unevenness([int(x * 2**53) % 256 for x in draws], 256) < 4
    assert unevenness(pairs, 256) < 4
    for lag in (1, 2, 3, 64):
        assert abs(statistics.correlation(draws[:-lag], draws[lag:])) < 4 / math.sqrt(len(draws))


def test_flipping_any_bit_of_the_key_flips_each_bit_of_the_result_half_the_time():
    source = random.Random(3)
    keys = [source.getrandbits(63) for _ in range(300)]
    for bit in range(63):
        flips = [f"{mix(key, 1) ^ mix(key ^ (1 << bit), 1):063b}" for key in keys]
        shares = [column.count("1") / len(keys) for column in zip(*flips, strict=True)]
        assert 0.36 < min(shares) <= max(shares) < 0.64, bit
        assert statistics.mean(shares) == pytest.approx(0.5, abs=0.015), bit


def test_a_stream_resumes_from_its_count():
    whole = Stream(5)
    draws = [whole.random() for _ in range(4)]

    assert Stream(5, 3).random() == draws[3]


def test_every_order_of_a_shuffle_is_equally_likely():
    stream = Stream(key_of("shuffle"))
    orders = Counter("".join(stream.shuffled("abcd")) for _ in range(4800))

    assert len(orders) == 24
    assert 150 < min(orders.values()) <= max(orders.values()) < 250


def test_a_weighted_draw_follows_its_weights():
    stream = Stream(key_of("weights"))
    counts = Counter(stream.weighted([1.0, 0.0, 3.0]) for _ in range(4000))

    assert counts == pytest.approx({0: 1000, 2: 3000}, abs=100)


def test_keys_tell_values_apart_but_not_spellings_of_a_number():
    assert key_of("a", 3) == key_of("a", 3.0)
    assert len({key_of("a", "b"), key_of("ab"), key_of("b", "a"), key_of("a", "b", None)}) == 4
