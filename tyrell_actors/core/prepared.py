# Compiled by mypyc.
"""Hooks and terms as objects that have looked up what they need, and are called natively.

The engine makes them again when settings or definitions change, but for hooks not when only the
map does.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, final

from mypy_extensions import mypyc_attr

from tyrell_actors.core.curves import not_nan

if TYPE_CHECKING:
    from tyrell_actors.core.actions import Action
    from tyrell_actors.core.ballot import Ballot
    from tyrell_actors.core.context import Ctx
    from tyrell_actors.core.options import Option
    from tyrell_actors.core.person import Doing, Person
    from tyrell_actors.core.places import Place
    from tyrell_actors.core.rules import Rules


@mypyc_attr(allow_interpreted_subclasses=True)
class Prepared:
    """A module may give a subclass in place of any of these hooks, and override that method.

    `action` is the one that `consider`, `block`, `started` or `ended` is about; for the others it
    is `rules.waiting`. An option is valid only during the call.
    """

    def __init__(self, rules: Rules, action: Action) -> None:
        pass

    def deciding(self, person: Person) -> None:
        raise NotImplementedError

    def candidates(self, person: Person, out: Ballot) -> None:
        raise NotImplementedError

    def block(self, person: Person, option: Option) -> str | None:
        raise NotImplementedError

    def consider(self, person: Person, option: Option) -> None:
        """Calls `option.scale` with each factor."""
        raise NotImplementedError

    def chosen(self, person: Person, option: Option) -> Option | None:
        raise NotImplementedError

    def next_step(self, person: Person) -> Option | None:
        raise NotImplementedError

    def started(self, person: Person, doing: Doing) -> None:
        raise NotImplementedError

    def ended(self, person: Person, doing: Doing, fraction: float, interrupted: bool) -> None:
        raise NotImplementedError

    def arrived(self, person: Person, place: Place) -> None:
        raise NotImplementedError

    def met(self, a: Person, b: Person, place: Place, minutes: float) -> None:
        raise NotImplementedError

    def pantry(self, person: Person) -> dict[str, float] | None:
        raise NotImplementedError

    def allows(self, person: Person) -> bool:
        """Stands for a hook of another module's that wants a yes or a no, such as `may_pair`."""
        raise NotImplementedError


@final
class PlainHook(Prepared):
    """A hook that was given as a function."""

    def __init__(self, function: Callable[..., Any]) -> None:
        self._function = function

    def deciding(self, person: Person) -> None:
        self._function(person)

    def candidates(self, person: Person, out: Ballot) -> None:
        self._function(person, out)

    def block(self, person: Person, option: Option) -> str | None:
        answer = self._function(person, option)
        return str(answer) if answer else None

    def consider(self, person: Person, option: Option) -> None:
        factors = self._function(person, option)
        if factors is not None:
            for name, factor in factors:
                option.scale(name, max(0.0, not_nan(factor, name)))

    def chosen(self, person: Person, option: Option) -> Option | None:
        instead: Option | None = self._function(person, option) or None
        return instead

    def next_step(self, person: Person) -> Option | None:
        step: Option | None = self._function(person)
        return step

    def started(self, person: Person, doing: Doing) -> None:
        self._function(person, doing)

    def ended(self, person: Person, doing: Doing, fraction: float, interrupted: bool) -> None:
        self._function(person, doing, fraction, interrupted)

    def arrived(self, person: Person, place: Place) -> None:
        self._function(person, place.id)

    def met(self, a: Person, b: Person, place: Place, minutes: float) -> None:
        self._function(a, b, place.id, minutes)

    def pantry(self, person: Person) -> dict[str, float] | None:
        store: dict[str, float] | None = self._function(person) or None
        return store

    def allows(self, person: Person) -> bool:
        return bool(self._function(person))


@mypyc_attr(allow_interpreted_subclasses=True)
class Term:
    """A subclass can stand wherever a term's function can. It has one instance for an argument."""

    def __init__(self, rules: Rules, argument: str) -> None:
        self.argument = argument

    def value(self, ctx: Ctx) -> object:
        raise NotImplementedError


@mypyc_attr(allow_interpreted_subclasses=True)
class PersonalTerm(Term):
    """It reads nothing of the context but the person, and without one gives None."""

    def value(self, ctx: Ctx) -> object:
        person = ctx.person
        return None if person is None else self.of(person)

    def of(self, person: Person) -> object:
        raise NotImplementedError


class FixedTerm(PersonalTerm):
    """Whoever changes what it reads calls `person.forget_tastes`, so it is seldom asked."""


@final
class PlainTerm(Term):
    """A term that was given as a function."""

    def __init__(self, function: Callable[..., Any], argument: str) -> None:
        self.argument = argument
        self._function = function

    def value(self, ctx: Ctx) -> object:
        return self._function(ctx, self.argument)


def is_subclass(given: object, base: type) -> bool:
    return isinstance(given, type) and issubclass(given, base)
