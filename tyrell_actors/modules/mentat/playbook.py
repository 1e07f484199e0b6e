# Compiled by mypyc.
"""Tasks, and the actions that provide each item, worked out once from the definitions."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, final

from tyrell_actors.core.actions import Action
from tyrell_actors.core.effects import goods
from tyrell_actors.core.language import Condition
from tyrell_actors.core.syntax import parse_condition, parse_effect, split_term
from tyrell_actors.modules.ceres.amounts import to_thousandths
from tyrell_actors.modules.ceres.deals import Deal, deal_of
from tyrell_actors.modules.mentat.state import DO, GET, GO, NAME, WAIT, Step

if TYPE_CHECKING:
    from tyrell_actors.core.rules import Rules


def step_of(source: Any) -> Step:
    """A step as a task writes it: text or a `StepDef`."""
    if not isinstance(source, str):
        shortest, longest = source.minutes or (-1.0, -1.0)
        return Step(DO, source.action, tuple(source.at), source.target, shortest, longest)
    verb, colon, argument = source.partition(":")
    if colon and verb == GO:
        return Step(GO, "", (argument,))
    if colon and verb == WAIT:
        return Step(WAIT, "", (), None, float(argument), float(argument))
    return Step(GET, argument) if colon and verb == GET else Step(DO, source)


@final
class Method:
    def __init__(self, index: int, source: Any, rules: Rules) -> None:
        self.index = index
        self.name: str = source.name or f"way {index + 1}"
        self.when = rules.language.conditions(source.when)
        self.steps = [step_of(step) for step in source.do]


@final
class Provider:
    """An action that yields an item. Counts are thousandths."""

    def __init__(self, action: Action, count: int, deal: Deal | None) -> None:
        wanted: list[str] = []
        others: list[Condition] = []
        for condition, source in zip(action.when, action.definition.when, strict=True):
            item = _item_wanted(source)
            if item:
                wanted.append(item)
            else:
                others.append(condition)
        self.action = action
        self.count = count
        self.deal = deal
        self.wanted = wanted
        """The items in its plain `has:` conditions."""
        self.other_conditions = others


def _item_wanted(condition: object) -> str:
    if not isinstance(condition, str):
        return ""
    phrase = parse_condition(condition)
    name, item = split_term(phrase.term)
    return item if name == "has" and not phrase.operator and not phrase.negated else ""


def _yield_of(action: Action, deal: Deal | None) -> dict[str, int]:
    """What the doer is left with: what it gives and buys, less what it uses of that."""
    counts: dict[str, int] = {}
    for effect in action.definition.then:
        name, argument = (
            split_term(parse_effect(effect).term) if isinstance(effect, str) else ("", "")
        )
        if name == "give" and argument:
            item, units = goods(argument)
            counts[item] = counts.get(item, 0) + to_thousandths(units)
    if deal is not None:
        for item, count in deal.gives.items():
            counts[item] = counts.get(item, 0) + count
        for item, count in deal.buys.items():
            used = 0 if deal.has_store else deal.uses.get(item, 0)
            counts[item] = counts.get(item, 0) + max(0, count - used)
    return counts


@final
class Playbook:
    def __init__(self, rules: Rules) -> None:
        has_ceres = "ceres" in rules.module_by_name
        methods: dict[str, list[Method]] = {}
        providers: dict[str, list[Provider]] = {}
        for action in rules.actions:
            if action.definition.carried_by == NAME:
                sources = action.extra(NAME).methods
                methods[action.id] = [Method(i, m, rules) for i, m in enumerate(sources)]
                continue
            deal = deal_of(rules, action) if has_ceres else None
            for item, count in _yield_of(action, deal).items():
                if count > 0:
                    providers.setdefault(item, []).append(Provider(action, count, deal))
        self.methods = methods
        """By task."""
        self.providers = providers
        """By item, in the order declared."""
        self.settings: Any = rules.settings_of(NAME)
        self.has_ceres = has_ceres
        self.has_reverie = "reverie" in rules.module_by_name
        self.heat = rules.language.reading("heat") if "wormtongue" in rules.module_by_name else None


def playbook_of(rules: Rules) -> Playbook:
    return rules.derived(Playbook)
