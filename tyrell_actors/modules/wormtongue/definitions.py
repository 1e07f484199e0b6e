"""Crimes, and the field that Wormtongue adds to actions and deeds."""

from typing import Annotated, Final

import attrs

from tyrell_actors.definitions.schema import Known
from tyrell_actors.definitions.types import Amount, Id, Share

NAME: Final = "wormtongue"
SOMEONE: Final = "someone"
"""Stands for an actor whom the witness did not recognise."""


@attrs.frozen(kw_only=True)
class CrimeDef:
    """A kind of thing that witnesses may report."""

    id: Id
    severity: Share
    heat: Amount | None = None
    """What a report adds to the actor's heat. Default: severity times `heat_per_severity`."""
    report_to: Id | None = None
    """The group that takes the reports. Default: the first of the kind "authority"."""
    feeling: Id | None = "witnessed"
    """Felt by each witness."""
    report: Share | None = None
    """The chance of a report, before the witness's character. Default: `report_chance`."""


@attrs.frozen(kw_only=True)
class CrimeFields:
    crime: Annotated[str, Known("crime")] | None = None
    """The crime that those who see it witness."""
