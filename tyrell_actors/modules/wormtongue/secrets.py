"""Secrets. The region "world" knows who has learnt each; the board says whom each is about."""

from typing import Any

from tyrell_actors.core.region import RegionWorld
from tyrell_actors.errors import Refused
from tyrell_actors.modules.reverie.beliefs import believe, same_value
from tyrell_actors.modules.wormtongue.definitions import NAME
from tyrell_actors.modules.wormtongue.rumours import SECRETS, grapevine_of
from tyrell_actors.modules.wormtongue.state import announce, shared
from tyrell_mailbox.envelope import ROOT_REGION


def secrets_by_key(world: RegionWorld) -> dict[str, dict[str, Any]]:
    """In "world", in no set order."""
    secrets: dict[str, dict[str, Any]] = world.parts.get(NAME, {}).get("secrets", {})
    return secrets


def declare_secret(
    world: RegionWorld, id: str, about: str, key: str, value: Any, known_by: list[str]
) -> None:
    """In "world". The same secret again only adds knowers; a changed one starts afresh."""
    secret = secrets_by_key(world).get(key)
    if secret is not None and secret["id"] != id:
        raise Refused(f"wormtongue.secret: the key {key!r} is that of secret {secret['id']!r}.")
    secrets = shared(world).setdefault("secrets", {})
    if secret is None or secret["about"] != about or not same_value(secret["value"], value):
        for stale in [other for other in secrets if secrets[other]["id"] == id]:
            del secrets[stale]
            world.write(SECRETS, stale, "=", None)
        secret = {"id": id, "about": about, "value": value, "known_by": [], "exposed": False}
        secrets[key] = secret
        world.write(SECRETS, key, "=", about)
    for knower in known_by if grapevine_of(world).has_beliefs else ():
        world.send(knower, "wormtongue:confide", knower, key, value)
    _add_knowers(world, key, secret, known_by)


def confide(world: RegionWorld, id: str, key: str, value: Any) -> None:
    believe(world.living(id), key, value, given=world.in_input)


def note_knower(world: RegionWorld, key: str, value: Any, id: str) -> None:
    """From any region: someone has been told something under a secret's key."""
    world.send_to_region(ROOT_REGION, "wormtongue:knower", key, value, id)


def add_knower(world: RegionWorld, key: str, value: Any, id: str) -> None:
    secret = secrets_by_key(world).get(key)
    if secret is not None and same_value(secret["value"], value):
        _add_knowers(world, key, secret, [id])


def _add_knowers(world: RegionWorld, key: str, secret: dict[str, Any], ids: list[str]) -> None:
    if secret["exposed"]:
        return
    secret["known_by"] = list(dict.fromkeys([*secret["known_by"], *ids]))
    if len(secret["known_by"]) >= world.rules.settings_of(NAME).exposed_at:
        secret["exposed"] = True
        announce(world, "exposed", "about", about=secret["about"], key=key)
