# Compiled by mypyc.
"""The modules' hooks, gathered into lists so that an unused one costs nothing."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, final

from librt.vecs import vec

from tyrell_actors.core.actions import UNBOUNDED, Action
from tyrell_actors.core.prepared import PlainHook, Prepared, is_subclass

if TYPE_CHECKING:
    from tyrell_actors.core.rules import Rules

Hook = Callable[..., Any]


def gather(modules: list[Any], name: str, rules: Rules, action: Action | None = None) -> list[Hook]:
    """One hook of every module that has it and, given the content, wants it."""
    return [
        getattr(module, name)
        for module in modules
        if hasattr(module, name)
        and (not hasattr(module, "wants") or module.wants(name, rules, action))
    ]


def prepare(
    modules: list[Any], name: str, rules: Rules, action: Action | None = None
) -> vec[Prepared]:
    """Like `gather`, for the hooks that run on every decision."""
    about = rules.waiting if action is None else action
    return vec[Prepared](
        [
            hook(rules, about) if is_subclass(hook, Prepared) else PlainHook(hook)
            for hook in gather(modules, name, rules, action)
        ]
    )


def attach_hooks(action: Action, rules: Rules) -> None:
    action.consider = prepare(rules.modules, "consider", rules, action)
    action.most_favoured = _most_favoured(action, rules)
    action.block = prepare(rules.modules, "block", rules, action)
    action.started = prepare(rules.modules, "started", rules, action)
    action.ended = prepare(rules.modules, "ended", rules, action)
    weighers = [*action.consider, *action.block]
    action.shows_options = any(isinstance(hook, PlainHook) for hook in weighers)


def _most_favoured(action: Action, rules: Rules) -> float:
    """A bound on the product of what the `consider` hooks give an action."""
    product = 1.0
    for module in rules.modules:
        if gather([module], "consider", rules, action):
            bound = getattr(module, "most_favoured", None)
            most = None if bound is None else bound(rules, action)
            product = UNBOUNDED if most is None else product * most
            if product == UNBOUNDED:
                break
    return product


@final
class Hooks:
    """Those about no particular action. `Module` documents them all."""

    def __init__(self, modules: list[Any], rules: Rules) -> None:
        self.deciding = prepare(modules, "deciding", rules)
        self.candidates = prepare(modules, "candidates", rules)
        self.on_offer = gather(modules, "on_offer", rules)
        self.next_step = prepare(modules, "next_step", rules)
        self.chosen = prepare(modules, "chosen", rules)
        self.rate = gather(modules, "rate", rules)
        self.arrived = prepare(modules, "arrived", rules)
        self.failed = gather(modules, "failed", rules)
        self.met = prepare(modules, "met", rules)
        self.hour = gather(modules, "hour", rules)
        self.day = gather(modules, "day", rules)
        self.sensed = gather(modules, "sensed", rules)
        self.did = gather(modules, "did", rules)
        self.added = gather(modules, "added", rules)
        self.removed = gather(modules, "removed", rules)
        self.went_away = gather(modules, "went_away", rules)
        self.losing = gather(modules, "losing", rules)
        self.left = gather(modules, "left", rules)
        self.entered = gather(modules, "entered", rules)
        self.loaded = gather(modules, "loaded", rules)
        self.tuned = gather(modules, "tuned", rules)
        self.pantry = prepare(modules, "pantry", rules)
        self.body = gather(modules, "body", rules)
        self.describe = gather(modules, "describe", rules)
        self.inspect = gather(modules, "inspect", rules)
