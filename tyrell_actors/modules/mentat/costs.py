# Compiled by mypyc.
"""What an action costs someone, in minutes: effort, money and scruples."""

import math

from tyrell_actors.core.actions import Action
from tyrell_actors.core.context import Ctx
from tyrell_actors.core.language import as_number
from tyrell_actors.core.person import Person
from tyrell_actors.modules.ceres.accounts import funds_for
from tyrell_actors.modules.ceres.amounts import from_cents
from tyrell_actors.modules.ceres.deals import price_of
from tyrell_actors.modules.mentat.playbook import Playbook, playbook_of
from tyrell_actors.modules.mentat.state import NAME


def cost_of(person: Person, action: Action, region: str) -> float:
    """Of doing it in a region, less the walk. Infinity if they cannot or never would."""
    playbook = playbook_of(person.world.rules)
    cost = (action.shortest + action.longest) / 2.0
    fields = None if action.is_task else action.extra(NAME)
    if fields is not None:
        cost += float(fields.cost)
    if playbook.has_ceres:
        cost += _expense(person, action, region, playbook)
    if "illegal" in action.tags:
        cost += _risk(person, playbook)
    if playbook.has_reverie:
        cost += _qualms(person, action, playbook)
    return cost


def _expense(person: Person, action: Action, region: str, playbook: Playbook) -> float:
    cents = price_of(person.world.rules, action)
    if cents == 0:
        return 0.0
    funds = funds_for(person, region)
    if cents > funds:
        return math.inf
    price, weight = from_cents(cents), float(playbook.settings.price_weight)
    pinch = 1.0 + min(1.0, price / max(1.0, from_cents(funds)))
    return price * weight * (0.5 + person.trait("thrift")) * pinch


def _scruples(person: Person, playbook: Playbook) -> float:
    return float(playbook.settings.scruples) * person.knob(NAME, "scruples")


def _risk(person: Person, playbook: Playbook) -> float:
    settings, honesty = playbook.settings, person.trait("honesty")
    if honesty >= settings.honest_never:
        return math.inf
    heat = None if playbook.heat is None else playbook.heat.value(Ctx(person.world, person))
    risk: float = settings.risk_base + settings.risk_honesty * honesty
    return _scruples(person, playbook) * (
        risk + float(settings.risk_heat) * (as_number(heat) or 0.0)
    )


def _qualms(person: Person, action: Action, playbook: Playbook) -> float:
    fields, qualms = action.extra("reverie"), 0.0
    for value in () if fields is None else fields.against:
        held = person.values.get(value, 0.0)
        if held >= playbook.settings.values_never:
            return math.inf
        qualms += _scruples(person, playbook) * float(playbook.settings.values_cost) * held
    return qualms
