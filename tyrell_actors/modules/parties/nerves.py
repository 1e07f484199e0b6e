"""What people bring into a battle, and what they carry away from it."""

from tyrell_actors.core.maths import clamp
from tyrell_actors.core.person import Person
from tyrell_actors.modules.knowledge import emotions, items, learning, vocabulary
from tyrell_actors.modules.knowledge.definitions import KIND
from tyrell_actors.modules.parties.definitions import FoeDef
from tyrell_actors.modules.parties.rounds import EMOTIONS
from tyrell_actors.modules.parties.state import Fighter, health_of, is_on

BLOODSHED = "bloodshed"
"""The kind of knowledge that the survivors of a deadly battle take home."""


def foe_fighter(foe: FoeDef) -> Fighter:
    return Fighter(
        id=None,
        team=0,
        state="fighting",
        health=1.0,
        might=foe.might,
        toughness=foe.toughness,
        courage=foe.courage,
        temper=foe.temper,
        empathy=0.5,
        tired=0.0,
        emotions=dict.fromkeys(EMOTIONS, 0.0),
        move="strike",
        order=None,
        advice=None,
        called=False,
        ward=None,
    )


def fighter_for(person: Person) -> Fighter:
    axes = emotions.personality_of(person)
    fighter = foe_fighter(FoeDef(id=person.id))
    fighter["id"], fighter["health"] = person.id, health_of(person)
    fighter["might"] = 0.5 + clamp(person.trait("strength"))
    fighter["toughness"] = 0.5 + clamp(person.trait("agility"))
    fighter["courage"] = clamp(person.trait("courage"))
    fighter["temper"] = (1.0 + axes.extraversion - axes.perceiving) / 2.0
    fighter["empathy"] = axes.feeling
    if is_on(person.world, "knowledge"):
        now = emotions.emotions_of(person)
        fighter["tired"] = emotions.tiredness_of(person)
        fighter["emotions"] = dict(zip(EMOTIONS, map(clamp, now), strict=True))
        fighter["emotions"]["grief"] = max(now.grief, -now.joy)  # Sadness weighs as grief does.
    return fighter


def plans_ahead(leader: Person) -> bool:
    """Whether they wait for the changing of the guard. A perceiver does not."""
    return leader.trait("perceiving") <= 0.5


def carry_away(person: Person, fighter: Fighter, place: str, dead: list[str]) -> None:
    """They stay in the emotions that the battle left them in, and feel the strongest by name."""
    world = person.world
    if not is_on(world, "knowledge"):
        return
    after = emotions.Emotions(*(fighter["emotions"][emotion] for emotion in EMOTIONS))
    before = emotions.emotions_of(person)
    emotions.stir(person, emotions.Emotions(*(a - b for a, b in zip(after, before, strict=True))))
    channel, strength = emotions.strongest(after)
    if is_on(world, "reverie") and strength >= world.rules.settings_of("knowledge").felt_at:
        vocabulary.feel_named(person, vocabulary.name_for(person, channel), "battle")
    if dead and BLOODSHED in world.rules.table(KIND):
        learning.learn(person, items.make_item(world, BLOODSHED, dead[0], place))
