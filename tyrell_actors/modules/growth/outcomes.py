# Compiled by mypyc.
"""What the end of an action does to skills, pastimes and wishes."""

from typing import final

from tyrell_actors.core.person import ACTING, GONE, Doing, Person
from tyrell_actors.core.prepared import Prepared
from tyrell_actors.modules.growth.pulls import tire_of
from tyrell_actors.modules.growth.skills import practise
from tyrell_actors.modules.growth.state import content_of
from tyrell_actors.modules.growth.wishes import grant
from tyrell_regions.time import HOUR_MS


@final
class Outcomes(Prepared):
    def ended(self, person: Person, doing: Doing, fraction: float, interrupted: bool) -> None:
        if doing.mode != ACTING or person.status == GONE:
            return
        content, busy_ms = content_of(person), person.world.now_ms - doing.start_ms
        bearing = content.actions[doing.option.what.id]
        hours = fraction * float(doing.end_ms - doing.start_ms) / HOUR_MS
        for skill, share in bearing.trains.items():
            practise(person, skill, hours * share, busy_ms)
        if bearing.pastime is not None and fraction > content.pall_done:
            tire_of(person, bearing.pastime, content.pall_gain)
        if not interrupted:
            for wish in bearing.grants:
                grant(person, wish.id)
