"""Getting a brain, growing close, being pushed out of the circle, lying dormant and waking."""

from bisect import bisect_right
from collections.abc import Mapping, Sequence

from tyrell_actors.core.hooks import gather
from tyrell_actors.core.person import Person
from tyrell_actors.core.region import RegionWorld
from tyrell_actors.core.streams import Stream, key_of
from tyrell_actors.modules.brain import bonds, narrator, tallies
from tyrell_actors.modules.brain.anatomy import NAME, OUTPUTS, STAGES
from tyrell_actors.modules.brain.body import keep_up, rested_levels
from tyrell_actors.modules.brain.networks import Network
from tyrell_actors.modules.brain.plasticity import draw_personality
from tyrell_actors.modules.brain.state import SIZES, Brain, Mind, Waking, mind_of
from tyrell_actors.modules.brain.valve import inhibit
from tyrell_actors.modules.brain.views import Acquaintance
from tyrell_mailbox.envelope import ROOT_REGION
from tyrell_regions.time import DAY_MS, MINUTE_MS, to_ms

_FONDEST = 150.0
"""Time alone takes a relationship no further than this."""
_VISIT_MS = 10 * MINUTE_MS
"""How long after an interaction the visitor is taken to be there."""


def endow(
    person: Person,
    given: Mapping[str, float],
    parents: Sequence[Mapping[str, float]] = (),
    stream: Stream | None = None,
) -> None:
    """Gives someone a new brain. A child's lies dormant until somebody meets them."""
    world = person.world
    config = world.rules.settings_of(NAME)
    stream = stream or world.keyed_stream(NAME, person.id)
    personality = draw_personality(
        stream, parents, config.mutation if parents else config.variation
    ) | {name: float(value) for name, value in given.items()}
    risks = {output: personality[output + "_risk"] for output in OUTPUTS}
    self_model = narrator.first_self_model(personality)
    person.parts[NAME] = Brain(personality, risks, world.now_ms, self_model=self_model)
    world.awaken(NAME)
    if not parents:
        rouse(person)


def rouse(person: Person) -> Mind:
    """Starts a dormant brain, which first catches up on its tallies."""
    if (running := mind_of(person)) is not None:
        return running
    brain: Brain = person.parts[NAME]
    now_ms, seed = person.world.now_ms, person.world.rules.seed
    brain.networks = [Network.unpack(rows) for rows in brain.stored] or [
        Network.fresh(sizes, key_of(seed, person.id, sizes) >> 1) for sizes in SIZES
    ]
    brain.stored = []
    brain.waking = Waking(rested_levels(brain.personality, now_ms), now_ms, now_ms // DAY_MS)
    mind = Mind(person, brain, brain.waking)
    keep_up(mind)
    inhibit(mind)
    mind.now.last_valence = mind.levels["valence"]
    tallies.catch_up(mind)
    plan_step(mind, mind.config.step)
    return mind


def plan_step(mind: Mind, minutes: float) -> None:
    mind.now.due_ms = mind.now_ms + to_ms(minutes)
    mind.world.after(minutes, NAME, [mind.person.id, False], mind.person)


def is_forgotten(mind: Mind) -> bool:
    unseen = mind.config.unseen
    return unseen is not None and mind.now_ms - mind.brain.seen_ms >= to_ms(unseen)


def lie_dormant(mind: Mind) -> None:
    brain, before = mind.brain, acquaintance(mind.person)
    brain.stored = [network.pack(coarse=True) for network in brain.networks]
    brain.networks, brain.waking = [], None
    _announce(mind.person, before)


def stage_of(person: Person) -> int:
    return bisect_right(person.world.rules.settings_of(NAME).stage_hours, person.parts[NAME].hours)


def acquaintance(person: Person) -> Acquaintance:
    brain: Brain = person.parts[NAME]
    tier = 3 if brain.waking is None else 1 if brain.close else 2
    return Acquaintance(brain.hours, STAGES[stage_of(person)], tier)


def _announce(person: Person, before: Acquaintance) -> None:
    after, world = acquaintance(person), person.world
    if (after.stage, after.tier) != (before.stage, before.tier):
        world.emit("tier", id=person.id, stage=after.stage, tier=after.tier)
    for hook in gather(world.rules.modules, "retiered", world.rules):
        hook(person)


def interact(person: Person, hours: float, by: str) -> Mind:
    before, mind = acquaintance(person), rouse(person)
    brain = mind.brain
    brain.hours = round(brain.hours + hours, 9)  # Thirty single minutes make half an hour.
    brain.seen_ms = mind.now_ms
    mind.now.visitor = by, mind.now_ms + _VISIT_MS
    brain.close = stage_of(person) > 0
    room = max(0.0, _FONDEST - bonds.relationship(person, by))
    gain = mind.config.fondness * hours * (1 + mind.levels["valence"] / 100)
    bonds.bond(mind, by, room * gain / (_FONDEST + gain))
    _announce(person, before)
    if brain.close:
        mind.world.send_to_region(ROOT_REGION, "brain:close", person.id, brain.hours)
    return mind


def take_into_circle(world: RegionWorld, id: str, hours: float) -> None:
    """In "world". If the circle is full, whoever else is least close has to go."""
    circle = world.parts.setdefault(NAME, {})
    circle[id] = [hours, world.now_ms]

    def closeness(member: str) -> float:
        known, seen_ms = circle[member]
        return float(known * DAY_MS / (DAY_MS + world.now_ms - seen_ms))

    while len(circle) > world.rules.settings_of(NAME).circle:
        leaver = min(sorted(circle.keys() - {id}), key=closeness)
        del circle[leaver]
        world.send(leaver, "brain:distant", leaver)


def drift_down(world: RegionWorld, id: str) -> None:
    person = world.living(id)
    before = acquaintance(person)
    person.parts[NAME].close = False
    _announce(person, before)
