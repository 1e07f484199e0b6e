"""Groups, and the fields that Fellowship adds to people and deeds."""

from collections.abc import Sequence
from typing import Annotated

import attrs

from tyrell_actors.definitions.schema import Known
from tyrell_actors.definitions.types import ONE_OR_MANY, Id, PersonId, Signed

GroupId = Annotated[str, Known("group")]


@attrs.frozen(kw_only=True)
class GroupDef:
    """People who belong together and share a view of others."""

    id: Id
    label: str | None = None
    kind: str | None = None
    """Free text. A "household" lives together, and an "authority" takes reports of crime."""
    members: Annotated[tuple[PersonId, ...], ONE_OR_MANY] = ()
    purse: bool = False
    """Whether a household shares its money and goods."""


@attrs.frozen(kw_only=True)
class PersonFields:
    groups: Annotated[Sequence[GroupId], ONE_OR_MANY] = ()
    """The groups they begin in, ahead of any that list them."""


@attrs.frozen(kw_only=True)
class DeedFields:
    regard: Signed | None = None
    """Added to the receiver's regard for the actor, and in part to each onlooker's."""
    sentiment: Id | None = None
    """The label of a lasting sentiment for the receiver, worth `regard`."""
    fame: Signed = 0.0
    """Added to the actor's fame in each of the receiver's groups."""
    infamy: Signed = 0.0
    """Added to the actor's infamy in each of the receiver's groups."""
