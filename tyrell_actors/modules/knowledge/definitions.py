"""Kinds of knowledge, and openings that carry a voice."""

from typing import Annotated

import attrs

from tyrell_actors.definitions.schema import Known
from tyrell_actors.definitions.types import Id, PlaceId, Share, Signed

NAME = "knowledge"
KIND = "knowledge kind"
OPENING = "opening"

KindId = Annotated[str, Known(KIND)]


@attrs.frozen(kw_only=True)
class KindDef:
    """What items of one kind have in common. The emotions are an average person's."""

    id: Id
    importance: Share = 0.5
    anger: Share = 0.0
    fear: Share = 0.0
    worry: Share = 0.0
    grief: Share = 0.0
    joy: Signed = 0.0
    """Negative for sadness."""
    emotion: Id | None = None
    """The named emotion that a strong reaction is felt as. Default: by the reaction."""
    spreads: bool = True
    """Whether people gossip about it."""
    supersedes: bool = False
    """Whether a newer item replaces an older one with the same subject and place."""
    label: str | None = None
    """Words that follow "learnt of". Default: the id."""


@attrs.frozen(kw_only=True)
class OpeningDef:
    """A shaft, a window or a thin wall: what is said in `a` can be heard in `b`."""

    a: PlaceId
    b: PlaceId
    clarity: Share = 1.0
    """Multiplies the chance of overhearing through it."""
    one_way: bool = False

    @property
    def id(self) -> str:
        return f"{self.a} to {self.b}"
