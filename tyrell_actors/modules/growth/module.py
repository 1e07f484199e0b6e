"""Growth's hooks."""

from collections.abc import Iterator
from typing import Any

from msgspec import to_builtins

from tyrell_actors.core.actions import Action
from tyrell_actors.core.person import Person
from tyrell_actors.core.rules import Rules
from tyrell_actors.module import Module
from tyrell_actors.modules.growth import face as calls
from tyrell_actors.modules.growth import language, outcomes, pulls, skills, state, wishes
from tyrell_actors.modules.growth.definitions import ActionFields, PersonFields
from tyrell_actors.modules.growth.views import WishNews
from tyrell_actors.views import LogEntry
from tyrell_actors.world import World

_WORDS = {"wished": "made a wish", "granted": "had a wish granted", "wish_faded": "let a wish go"}


def _words(entry: LogEntry, _: World) -> str:
    words = "had a dream come true" if entry.data.get("dream") else _WORDS[entry.kind]
    return f"{words} ({entry.data['label']})" if "label" in entry.data else words


class GrowthModule(Module):
    name = state.NAME
    always_on = True
    face = calls.Growth
    fields = {"action": ActionFields, "person": PersonFields}
    tables = {"skills": "skill", "wishes": "wish"}
    terms = language.TERMS
    steady_terms = tuple(language.TERMS)
    effects = language.EFFECTS
    names = {"instinct": "action", **dict.fromkeys(("wish", "dream", "granted", "grant"), "wish")}
    events = dict.fromkeys(_WORDS, WishNews)
    words = dict.fromkeys(_WORDS, _words)
    newsworthiness = {"wished": 0.2, "granted": 0.5, "wish_faded": 0.15}

    pack = staticmethod(state.pack)
    unpack = staticmethod(state.unpack)
    consider = pulls.Pulls
    ended = outcomes.Outcomes
    deciding = staticmethod(wishes.review)

    def wants(self, hook: str, rules: Rules, action: Action | None) -> bool:
        if action is None:
            return hook != "deciding" or bool(rules.table("wish"))
        bearing = rules.derived(state.Content).actions.get(action.id)
        if bearing is None:
            return False
        if hook == "consider":
            return bool(bearing.pastime or bearing.wished)
        return bool(bearing.pastime or bearing.grants or bearing.trains)

    def most_favoured(self, rules: Rules, action: Action) -> float:
        """One wish and one dream can pull at once."""
        wished = rules.derived(state.Content).actions[action.id].wished
        *_, second, first = sorted([1.0, 1.0, *(wish.pull for wish in wished)])
        return first * second

    def added(self, person: Person) -> None:
        # Their skills may be declared after them, so `max` is applied on reading.
        for skill, level in person.profile.get("skills", {}).items():
            state.growing(person).skills[skill] = [level, person.world.now_ms]
        if "dream" in person.profile:
            wishes.set_dream(person, person.profile["dream"])

    def timer(self, item: Any) -> None:
        id, wish = item
        if wish is None:
            wishes.draw(self.region.people[id])
        else:
            wishes.fade(self.region.people[id], wish)

    def tuned(self, module: str, person: Person | None) -> None:
        if module == "core" and person is None:
            for someone in self.region.everyone():
                pulls.repace_tolerance(someone)
                wishes.time_next_draw(someone)

    def loaded(self) -> None:
        for person in self.region.everyone():
            pulls.repace_tolerance(person)

    def describe(self, person: Person) -> Iterator[str]:
        if levels := calls.skills(person.world, person.id):
            labels = {id: skills.skill_def(person, id).label or id for id in levels}
            yield "skills: " + "; ".join(f"{labels[id]} {levels[id]:.2f}" for id in levels)
        for wish in calls.wishes(person.world, person.id):
            yield f"{'dream' if wish.dream else 'wish'}: {wish.label}"

    def inspect(self, person: Person) -> dict[str, Any] | None:
        world, part = person.world, state.peek(person)
        if part is None:
            return None
        levels = calls.skills(world, person.id)
        return {
            "skills": [{"skill": skill, "level": level} for skill, level in levels.items()],
            "pastimes": [
                {"pastime": pastime, "tolerance": pulls.tolerance_of(person, pastime)}
                for pastime in sorted(part.tolerance)
            ],
            "wishes": to_builtins(calls.wishes(world, person.id)),
        }
