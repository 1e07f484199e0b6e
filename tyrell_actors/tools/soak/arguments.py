"""Draws right and wrong values for an annotation."""

import math
from collections import deque
from collections.abc import Callable, Sequence
from functools import partial
from random import Random
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin

import attrs

from tyrell_actors import DAY, HOUR
from tyrell_actors.definitions.references import first_problem
from tyrell_actors.definitions.schema import Accept, Between, Known, Parse, Reference, Wrong, read
from tyrell_actors.tools.soak.population import Population
from tyrell_actors.tools.soak.vocabulary import STOCK, Vocabulary
from tyrell_actors.world import World
from tyrell_regions.time import LAST_MINUTE

Draw = Callable[[], Any]

_EDGES = 0.04
"""How often a number is the least or the most that it may be."""
_HUGE = 1e299
_TRIES = 20
_MOST_WORDS = 1500
_TIMES = ("time", "until", "since")
"""Parameters whose minutes count from the world's first midnight."""
_UNKNOWN = "nothing-has-this-name"


class NoValue(Exception):
    """The world declares nothing that would fit."""


class Arguments:
    def __init__(self, world: World, random: Random, population: Population) -> None:
        self._engine = world._engine
        self._random = random
        self._population = population
        self.vocabulary = Vocabulary(world._engine.rules, population.may_name)
        self.recent: deque[str] = deque(STOCK[:3], maxlen=12)
        """Words lately used or returned, so that one call can follow up another."""
        self.own_words: list[str] = []
        """What the module whose drawers are being made declares."""
        self._kinds = list(self.vocabulary.ids.values())
        self._fitting: dict[Any, list[str]] = {}

    def drawer(self, annotation: Any, name: str) -> Draw:
        """Draws values that a parameter of this name and annotation accepts, or `NoValue`."""
        random = self._random
        base, extras = _split(annotation)
        origin, inner = get_origin(base), get_args(base)
        if base is str or any(isinstance(extra, Parse) for extra in extras):
            return self._text(annotation, name, extras)
        if origin in (Union, UnionType):
            return self._optional(next(arg for arg in inner if arg is not NoneType), name)
        if origin is Literal or base is bool:
            return partial(random.choice, inner or (True, False))
        if base is Any:
            return self._json
        if base in (float, int):
            draw = self._number(base, extras, name)
        else:
            draw = self._container(base, name)
        is_plain = all(isinstance(extra, (Between, Accept)) for extra in extras)
        return draw if is_plain and not attrs.has(base) else self._sifted(annotation, draw)

    def _optional(self, annotation: Any, name: str) -> Draw:
        try:
            draw = self.drawer(annotation, name)
        except NoValue:
            return lambda: None
        return lambda: None if self._random.random() < 0.2 else draw()

    def _container(self, base: Any, name: str) -> Draw:
        origin, inner, random = get_origin(base), get_args(base), self._random
        if attrs.has(base):
            fields = [f for f in attrs.fields(base) if not f.metadata.get("internal")]
            required = [f.name for f in fields if f.default is attrs.NOTHING]
            return self.keywords({f.name: f.type for f in fields}, required)
        if origin not in (dict, Sequence, tuple):
            raise NoValue
        if origin is tuple and inner[-1] is not ...:
            parts = [self.drawer(part, name) for part in inner]
            return lambda: [draw() for draw in parts]
        try:
            draws = [self.drawer(part, name) for part in inner if part is not ...]
        except NoValue:
            return dict if origin is dict else list
        if origin is dict:
            return lambda: {draws[0](): draws[1]() for _ in range(random.randrange(3))}
        return lambda: [draws[0]() for _ in range(random.randrange(4))]

    def keywords(self, annotations: dict[str, Any], required: Sequence[str]) -> Draw:
        """Draws a table with each required name, and some of the others."""
        draws, chance = [], self._random.random
        for name, annotation in annotations.items():
            try:
                draws.append((name, self.drawer(annotation, name), name in required))
            except NoValue:
                if name in required:
                    raise
        share = min(0.5, 3 / max(1, len(draws) - len(required)))
        return lambda: {name: draw() for name, draw, always in draws if always or chance() < share}

    def _text(self, annotation: Any, name: str, extras: Sequence[Any]) -> Draw:
        random, ids = self._random, self.vocabulary.ids
        for known in (extra for extra in extras if isinstance(extra, Known)):
            if known.kind == "person":
                return self._population.someone
            if known.kind in ids and len(extras) == 1:
                return partial(random.choice, ids[known.kind])
        if all(self._fits(annotation, word) for word in (_UNKNOWN, *STOCK)):
            return partial(self._any_word, self.vocabulary.suited_to(name), self.own_words)
        if annotation not in self._fitting:
            words = self.vocabulary.everything
            words = random.sample(words, min(len(words), _MOST_WORDS))
            self._fitting[annotation] = [word for word in words if self._fits(annotation, word)]
        if not self._fitting[annotation]:
            raise NoValue
        return partial(random.choice, self._fitting[annotation])

    def _any_word(self, suited: list[str], own: list[str]) -> str:
        random = self._random
        if suited and random.random() < 0.7:
            return random.choice(suited)
        if own and random.random() < 0.35:
            return random.choice(own)
        roll = random.random()
        if roll < 0.45:
            return self._population.someone()
        if roll < 0.7:
            return random.choice(self.recent)
        word = random.choice(STOCK if roll < 0.85 else random.choice(self._kinds))
        self.recent.append(word)
        return word

    def _number(self, base: type, extras: Sequence[Any], name: str) -> Draw:
        random, most = self._random, _HUGE if base is float else 2**53
        limits = [extra for extra in extras if isinstance(extra, Between)]
        low = max([-most, *(limit.low for limit in limits)])
        high = min([most, *(limit.high for limit in limits)])
        is_minutes = high == LAST_MINUTE
        edges = [low, high, max(low, min(high, 0)), max(low, min(high, 1e-9))]

        def draw() -> Any:
            roll = random.random()
            if roll < _EDGES:
                number = random.choice(edges)
            elif is_minutes:
                number = random.choice((2, HOUR, DAY)) * random.uniform(-0.1, 1)
                number = number + self._engine.now if name in _TIMES else abs(number)
            elif high - low <= 24:
                number = random.uniform(low, high)
            else:
                number = random.choice((1, 1, 5, 50)) * random.uniform(-1 if low < 0 else 0, 1)
            return base(max(low, min(high, number if base is float else round(number))))

        return draw

    def _json(self, depth: int = 2) -> Any:
        random = self._random
        roll = random.randrange(8 if depth else 6)
        if roll < 2:
            return self._any_word([], [])
        if roll < 6:
            return random.choice((None, True, False, 0, 1, 2, -3, 0.5, 1.0, _HUGE, 2**62, ""))
        items = [self._json(depth - 1) for _ in range(random.randrange(3))]
        return items if roll == 6 else {random.choice(STOCK): item for item in items}

    def _sifted(self, annotation: Any, draw: Draw) -> Draw:
        """For an annotation with a check of its own, which only trying can satisfy."""

        def sift() -> Any:
            for _ in range(_TRIES):
                if self._fits(annotation, value := draw()):
                    return value
            raise NoValue

        return sift

    def _fits(self, annotation: Any, value: object) -> bool:
        references: list[Reference] = []
        try:
            read(annotation, value, references)
        except Wrong:
            return False
        rules = self._engine.rules
        if any(r.kind in rules.tables and r.id not in rules.tables[r.kind] for r in references):
            return False  # Without the search for a name to suggest, which is slow.
        return first_problem(references, rules) is None


def wrong_values(annotation: Any) -> list[Any]:
    """What the annotation rules out, worked out without asking the code under test."""
    base, extras = _split(annotation)
    origin, inner = get_origin(base), get_args(base)
    wrong: list[Any] = [_Foreign(), math.nan, "\ud800"]
    if any(isinstance(extra, (Parse, Accept)) for extra in extras):
        return wrong[:1]
    if origin in (Union, UnionType):
        allowed = next(arg for arg in inner if arg is not NoneType)
        return [value for value in wrong_values(allowed) if value is not None]
    if base is Any:
        return [*wrong, {1: 2}, [math.inf], 2**64, b"x"]
    wrong.append(None)
    if base is str or origin is Literal:
        names = origin is Literal or any(isinstance(extra, Known) for extra in extras)
        wrong += [-7.5, ["x"], b"x", *([_UNKNOWN, ""] if names else [])]
    elif base in (float, int):
        limits = [extra for extra in extras if isinstance(extra, Between)]
        wrong += ["1", True, math.inf, -math.inf, *([0.5] if base is int else [])]
        wrong += [limit.low - 1 - abs(limit.low) for limit in limits]
        wrong += [limit.high + 1 + abs(limit.high) for limit in limits]
    elif base is bool:
        wrong += [1, "true"]
    elif origin is dict:
        wrong += ["x", [1], {1: 2}]
    elif origin is Sequence:
        wrong += ["x", 3, *([value] for value in wrong_values(inner[0]))]
    return wrong


class _Foreign:
    def __repr__(self) -> str:
        return "object()"


def _split(annotation: Any) -> tuple[Any, Sequence[Any]]:
    if get_origin(annotation) is Annotated:
        return get_args(annotation)[0], get_args(annotation)[1:]
    return annotation, ()
