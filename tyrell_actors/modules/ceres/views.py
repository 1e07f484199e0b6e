"""What Ceres's queries return and its listeners hear. Amounts are whole units."""

from typing import Literal

from tyrell_actors.events import Event
from tyrell_actors.views import View


class Purse(View, frozen=True):
    """Where someone's money is kept."""

    kind: Literal["person", "household"]
    id: str


class Payment(View, frozen=True):
    time: float
    origin: str
    to: str
    amount: float
    why: str


class Balance(View, frozen=True):
    """Money or one good, over the whole world: `held + in_flight == created - destroyed`."""

    held: float
    in_flight: float
    """The signed sum of what is in the mail."""
    created: float
    destroyed: float


class Totals(View, frozen=True):
    money: Balance
    goods: dict[str, Balance]


class RentMissed(Event, frozen=True):
    """Someone could not pay their rent."""

    id: str
    amount: float
