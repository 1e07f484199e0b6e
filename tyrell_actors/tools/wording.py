"""People, places, actions and log entries, put into words."""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any

import msgspec

from tyrell_actors.api.engine import Engine
from tyrell_actors.api.explain import clock_time
from tyrell_actors.core.presence import CARDS
from tyrell_actors.core.streams import key_of
from tyrell_actors.definitions.types import DAY
from tyrell_actors.tools import english
from tyrell_actors.tools.entries import number_in, text_in
from tyrell_actors.views import Card, LogEntry

OBSTACLES = {
    "closed": "it was closed",
    "condition": "the moment was not right",
    "cooling_down": "it was too soon",
    "failed_recently": "it had only just gone wrong",
    "needs_job": "it was not their job",
    "no_free_slot": "there was no room",
    "not_for_them": "it was not for them",
    "reported": "something got in the way",
    "slot_not_for_them": "there was no place for them",
    "target_absent": "they had missed each other",
    "undeclared": "it was no longer possible",
    "unreachable": "there was no way there",
    "wrong_hour": "it was the wrong time of day",
}

_BLANK = re.compile(r"(?:\b(to|at|in) )?\{(\w+)\}")


class Wording:
    """It remembers the names that it has looked up, so make one for each telling."""

    def __init__(self, engine: Engine) -> None:
        self.world = engine.world
        self.rules = engine.rules
        self._engine = engine
        self._seed = engine.world.seed
        self._cards: dict[str, Card | None] = {}
        self._module_words = {
            kind: words
            for module in engine.rules.modules
            for kind, words in getattr(module, "words", {}).items()
        }

    def definition(self, kind: str, id: str | None) -> Any:
        return self.rules.table(kind).get(id or "")

    def variant(self, id: str, variants: Sequence[str], entry: LogEntry) -> str:
        """The same one whenever this entry is told."""
        if len(variants) == 1:
            return variants[0]
        return variants[key_of(self._seed, "irulan", id, entry.who, entry.time) % len(variants)]

    # People and places

    def card(self, id: str | None) -> Card | None:
        if id is not None and id not in self._cards:
            row = self._engine.read(CARDS, id)
            self._cards[id] = None if row is None else Card(*row)
        return self._cards.get(id or "")

    def name(self, id: str | None) -> str:
        card = self.card(id)
        if card is not None:
            return english.capitalised(card.name) if card.name == id else card.name
        return "the player" if id == "player" else id or "someone"

    def place(self, id: str | None) -> str:
        name: str | None = getattr(self.definition("place", id), "name", None)
        if name is not None:
            return re.sub(r"^The ", "the ", name)
        if id is None:
            return "somewhere"
        return id if re.search(r"[^a-z_ -]", id) else f"the {english.spaced(id)}"

    def where(self, preposition: str, place: str | None, who: str | None) -> str:
        """Such as " at the mill" or " home", with its space; nothing for no place."""
        card = self.card(who)
        if place is not None and card is not None and card.home == place:
            return " home" if preposition == "to" else " at home"
        return "" if place is None else f" {preposition} {self.place(place)}"

    def fill(self, template: str, who: str | None, place: str | None, **people: str | None) -> str:
        """Fills in `{place}` and the people given. Other braces stay as they are."""

        def blank(match: re.Match[str]) -> str:
            preposition, field = match.groups()
            if field == "place":
                return self.where(preposition, place, who)[1:] if preposition else self.place(place)
            if field not in people:
                return match[0]
            return (f"{preposition} " if preposition else "") + self.name(people[field])

        return " ".join(_BLANK.sub(blank, template).split())

    # Actions

    def doing(self, action: str | None, entry: LogEntry) -> str:
        """As it follows "started": its `tell`, else its label, else its id with -ing."""
        if action is None:
            return "waiting"
        definition = self.definition("action", action)
        if definition is not None and definition.tell.doing:
            template = self.variant(action, definition.tell.doing, entry)
            place, target = text_in(entry, "place", "to"), text_in(entry, "target")
            return self.fill(template, entry.who, place, target=target)
        if definition is not None and definition.label:
            label = english.lowered(definition.label)
            return f"being {label}" if english.is_state(label) else label
        return english.ing_form(english.spaced(action))

    def intent(self, action: str, entry: LogEntry) -> str:
        """As it follows "set out for the mill": "to eat", or "for lunch"."""
        definition = self.definition("action", action)
        if definition is None or not (definition.tell.doing or definition.label):
            words = english.spaced(action)
            return f"to {'go ' if english.is_ing_form(words) else ''}{words}"
        doing = self.doing(action, entry)
        verb = "be" if doing.startswith("being ") else english.spaced(action).partition(" ")[0]
        if doing.partition(" ")[0] == english.ing_form(verb) != verb:
            return f"to {doing.replace(english.ing_form(verb), verb, 1)}"
        return f"to start {doing}" if english.is_ing_form(doing) else f"for {doing}"

    def obstacle(self, entry: LogEntry) -> str:
        why = text_in(entry, "why") or "reported"
        return OBSTACLES.get(why, english.spaced(why))

    def aimed(self, words: str, target: str | None) -> str:
        """Adds whom it was done with, unless the words say so."""
        said = target is None or self.name(target) in words
        return words if said else f"{words} with {self.name(target)}"

    def located(self, words: str, entry: LogEntry, place: str | None) -> str:
        """Adds where it happened, unless the words say so."""
        where = self.where("at", place, entry.who)
        said = self.place(place) in words or (where == " at home" and "home" in words)
        return words if said else words + where

    # Entries

    def describe(self, entry: LogEntry) -> str:
        """The words that follow the person's name."""
        if entry.kind in self._module_words:
            # The game may log a module's kind, with other data.
            with suppress(AttributeError, LookupError, TypeError, ValueError):
                return str(self._module_words[entry.kind](entry, self.world))
        elif entry.kind in _CORE_WORDS:
            return _CORE_WORDS[entry.kind](self, entry)
        return f"{entry.kind} {_json(entry.data)}" if entry.data else entry.kind


def _json(value: object) -> str:
    return msgspec.json.format(msgspec.json.encode(value), indent=0).decode()


def _doing(words: Wording, entry: LogEntry) -> str:
    return words.doing(text_in(entry, "action"), entry)


def _at(words: Wording, entry: LogEntry) -> str:
    return words.where("at", text_in(entry, "place"), entry.who)


def _aside(entry: LogEntry, key: str) -> str:
    text = text_in(entry, key)
    return f" ({text})" if text else ""


def _set_out(words: Wording, entry: LogEntry) -> str:
    action, to = text_in(entry, "action"), text_in(entry, "to")
    is_home = words.where("to", to, entry.who) == " home"
    going = "headed home" if is_home else f"set out for {words.place(to)}"
    return going if action is None else f"{going} {words.intent(action, entry)}"


def _started(words: Wording, entry: LogEntry) -> str:
    text = words.aimed(f"started {_doing(words, entry)}", text_in(entry, "target"))
    return words.located(text, entry, text_in(entry, "place"))


def _interrupted(words: Wording, entry: LogEntry) -> str:
    by = text_in(entry, "by")
    return "was interrupted" if by is None else f"broke off {words.intent(by, entry)}"


def _failed(words: Wording, entry: LogEntry) -> str:
    place = text_in(entry, "place")
    if text_in(entry, "action") is None:
        return f"could not get{words.where('to', place, entry.who)}: {words.obstacle(entry)}"
    attempt = words.located(f"gave up on {_doing(words, entry)}", entry, place)
    return f"{attempt}: {words.obstacle(entry)}"


def _did(words: Wording, entry: LogEntry) -> str:
    verb, to = text_in(entry, "verb") or "did something", text_in(entry, "to")
    deed, what = words.definition("deed", verb), text_in(entry, "what")
    if deed is not None and deed.tell:
        template = words.variant(verb, deed.tell, entry).replace("{what}", what or "something")
        return words.fill(template, entry.who, text_in(entry, "place"), to=to, target=to)
    text = english.lowered(deed.label) if deed is not None and deed.label else english.spaced(verb)
    if to is None:
        return f"{text} {what}" if what else text
    return f"{text} {words.name(to)}{_aside(entry, 'what')}"


def _sensed(words: Wording, entry: LogEntry) -> str:
    kind, count = english.spaced(text_in(entry, "kind") or "noise"), number_in(entry, "witnesses")
    happening = f"the {kind}{_aside(entry, 'what')}{_at(words, entry)}"
    people = "one person" if count == 1 else f"{english.number(int(count or 0))} people"
    if entry.who is None:
        return f"{people if count else 'nobody'} noticed {happening}"
    if not count:
        return f"got away with {happening}"
    return f"was behind {happening} in front of {people}"


def _directed(words: Wording, entry: LogEntry) -> str:
    action = text_in(entry, "action")
    errand = "on an errand" if action in (None, "*") else words.intent(action or "", entry)
    return f"was sent {errand}{_aside(entry, 'label')}"


def _released(words: Wording, entry: LogEntry) -> str:
    endings = {"done": "was done with the errand", "expired": "ran out of time for the errand"}
    return endings.get(text_in(entry, "why") or "", "was let off the errand")


def _away(words: Wording, entry: LogEntry) -> str:
    until, text = number_in(entry, "until"), f"went away{_aside(entry, 'summary')}"
    if until is None:
        return text
    day = "" if until // DAY == entry.time // DAY else f" on day {int(until // DAY)}"
    return f"{text} until {clock_time(until)}{day}"


def _gone(words: Wording, entry: LogEntry) -> str:
    why = text_in(entry, "why")
    return (
        why if why == "died" else "left for good" + ("" if why == "left" else _aside(entry, "why"))
    )


def _fact(words: Wording, entry: LogEntry) -> str:
    key, value = entry.data.get("key"), entry.data.get("value")
    return f"the fact {key} " + ("was unset" if value is None else f"became {_json(value)}")


_CORE_WORDS: dict[str, Callable[[Wording, LogEntry], str]] = {
    "joined": lambda words, entry: f"appeared{_at(words, entry)}",
    "set-out": _set_out,
    "arrived": lambda words, entry: f"arrived{_at(words, entry)}".replace("at home", "home"),
    "started": _started,
    "finished": lambda words, entry: f"finished {_doing(words, entry)}",
    "stopped": lambda words, entry: f"stopped {_doing(words, entry)}",
    "interrupted": _interrupted,
    "failed": _failed,
    "did": _did,
    "sensed": _sensed,
    "directed": _directed,
    "released": _released,
    "away": _away,
    "back": lambda _, entry: f"came back{_aside(entry, 'summary')}",
    "gone": _gone,
    "promoted": lambda words, entry: f"stepped out of the crowd{_at(words, entry)}",
    "fact": _fact,
    "timer": lambda _, entry: f"the timer {entry.data.get('name')} rang",
    "day": lambda _, entry: f"day {int(entry.time // DAY)} began",
}
