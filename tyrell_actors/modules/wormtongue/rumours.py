# Compiled by mypyc.
"""Wormtongue's definitions and settings as the rules see them, and what a belief's key says."""

from __future__ import annotations

import math
from typing import Any, Final, final

from mypy_extensions import i64

from tyrell_actors.core.hooks import Hook, gather
from tyrell_actors.core.region import RegionWorld
from tyrell_actors.core.rules import Rules
from tyrell_actors.modules.fellowship.groups import Membership
from tyrell_actors.modules.reverie.belief_store import log_of
from tyrell_actors.modules.reverie.content import DID
from tyrell_actors.modules.wormtongue.definitions import NAME, SOMEONE
from tyrell_regions.time import HOUR_MS
from tyrell_regions.watch import Watch

SECRETS: Final = "secrets"
"""On the board, by key: whom each secret is about."""

_TOO_SMALL_TO_COMPARE: Final = 1e-200
_MOST_CACHED: Final = 8192


def deed_key(actor: str, kind: str) -> str:
    return f"{DID}{actor}:{kind}"


@final
class Rumour:
    """What a belief's key is about. Unless it is a deed's, `actor` and `kind` are empty."""

    def __init__(self, secret: Watch, actor: str, kind: str, is_crime: bool, juice: float) -> None:
        self.secret = secret
        """Whom it is about, if it is a secret."""
        self.actor = actor
        self.kind = kind
        self.is_crime = is_crime
        self.authority: Membership | None = None
        """Of the group that takes reports of it, if it is a crime."""
        self.juice = log_of(juice)
        """As a logarithm, like `most_juice`."""

    def accuses(self, value: object) -> bool:
        """Whether a belief with this value says that someone in particular did it."""
        return value is not False and self.actor not in ("", SOMEONE)


@final
class Grapevine:
    """The settings that gossip reads are native fields; `config` has them all."""

    def __init__(self, rules: Rules) -> None:
        config: Any = rules.settings_of(NAME)
        self.config: Any = config
        self.crimes: dict[str, Any] = rules.table("crime")
        self.has_beliefs = "reverie" in rules.module_by_name
        self.has_ties = "fellowship" in rules.module_by_name
        self.small_talk: list[Hook] = gather(rules.modules, "small_talk", rules)
        self.told: list[Hook] = gather(rules.modules, "told", rules)
        self.chance: float = config.gossip_chance * config.gossip
        self.max_hops: i64 = config.max_hops
        self.staling = -log_of(config.gossip_recency) / float(HOUR_MS)
        """How far the logarithm of a belief's interest drops in a millisecond."""
        self.most_juice = log_of(max(config.juicy_crime, config.juicy_deed, 1.0))
        self.told_keep: float = config.told_keep
        self.belief_floor: float = (
            rules.settings_of("reverie").belief_floor if self.has_beliefs else 0.0
        )
        self.trust_base: float = config.trust_base
        self.trust_regard: float = config.trust_regard
        self.trust_min: float = config.trust_min
        self.trust_max: float = config.trust_max
        self.trust_alone: float = config.trust_alone
        self.liar_below: float = config.liar_below
        groups = rules.table("group").values()
        self._authority: str | None = next((g.id for g in groups if g.kind == "authority"), None)
        self._secrets = rules.commons.board.section(SECRETS)
        self._rumours: dict[str, Rumour] = {}
        named = [(kind, self.authority_for(kind)) for kind in self.crimes]
        self._authorities = {kind: Membership(rules, id) for kind, id in named if id is not None}

    def authority_for(self, kind: str) -> str | None:
        """The group that takes reports of a crime."""
        named: str | None = self.crimes[kind].report_to
        return (named or self._authority) if self.has_ties else None

    def faintest_worth_telling(self, trust: float) -> float:
        """The logarithm of a strength below which a listener with this trust believes nothing."""
        kept = trust * self.told_keep
        least = self.belief_floor / kept if kept > 0.0 else 0.0
        return log_of(least) if least > _TOO_SMALL_TO_COMPARE else -math.inf

    def rumour(self, key: str) -> Rumour:
        rumour = self._rumours.get(key)
        if rumour is None:
            if len(self._rumours) >= _MOST_CACHED:
                self._rumours.clear()
            rumour = self._rumours[key] = self._read(key)
            rumour.authority = self._authorities.get(rumour.kind) if rumour.is_crime else None
        return rumour

    def _read(self, key: str) -> Rumour:
        secret = Watch(self._secrets, key)
        if not key.startswith(DID):
            return Rumour(secret, "", "", False, 1.0)
        # Ids and kinds may hold colons, so a declared crime decides where the actor ends.
        rest = key[len(DID) :]
        end = rest.find(":")
        while end >= 0:
            if rest[end + 1 :] in self.crimes:
                return Rumour(secret, rest[:end], rest[end + 1 :], True, self.config.juicy_crime)
            end = rest.find(":", end + 1)
        actor, _, kind = rest.rpartition(":")
        return Rumour(secret, actor, kind, False, self.config.juicy_deed)


def grapevine_of(world: RegionWorld) -> Grapevine:
    return world.rules.derived(Grapevine)
