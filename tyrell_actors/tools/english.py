"""The little grammar that turning ids and numbers into prose takes."""

import re
from collections.abc import Sequence

_NUMBERS = ("two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven")
_SHORT_VOWEL_ENDING = re.compile(r"(?:[^aeiou]*|s?qu)[aeiou][^aeiouwxy]")
_ING_FORM = re.compile(r"\w*[aeiouy]\w*ing\b", re.IGNORECASE)
_MOST_NAMED = 4


def spaced(id: str) -> str:
    """An id as words: "eat_out" is "eat out"."""
    return re.sub(r"[_-]+", " ", id).strip() or id


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


def lowered(text: str) -> str:
    """For the middle of a sentence. "TV time" keeps its capitals."""
    return text if text[1:2].isupper() else text[:1].lower() + text[1:]


def is_ing_form(text: str) -> bool:
    """True of "Having a drink" and false of "sing"."""
    return _ING_FORM.match(text) is not None


def ing_form(phrase: str) -> str:
    """Of a phrase that begins with a verb: "chat idly" is "chatting idly"."""
    verb, space, rest = phrase.partition(" ")
    if is_ing_form(verb) or not verb.isalpha():
        return phrase
    if verb.endswith("ie"):
        verb = verb[:-2] + "y"
    elif verb.endswith("e") and not verb.endswith(("ee", "ye", "oe")) and verb != "be":
        verb = verb[:-1]
    elif _SHORT_VOWEL_ENDING.fullmatch(verb):
        verb += verb[-1]
    return f"{verb}ing{space}{rest}"


def number(count: int) -> str:
    return _NUMBERS[count - 2] if 2 <= count < 2 + len(_NUMBERS) else f"{count:,}"


def listed(items: Sequence[str]) -> str:
    """ "A, B and C"."""
    return " and ".join(filter(None, (", ".join(items[:-1]), *items[-1:])))


def crowd(names: Sequence[str]) -> str:
    """A list of names that counts the rest once it grows long."""
    if len(names) <= _MOST_NAMED:
        return listed(names)
    return listed([*names[: _MOST_NAMED - 1], f"{number(len(names) - _MOST_NAMED + 1)} others"])


def duration(minutes: float) -> str:
    """As roughly as a person would put it."""
    rough = ((12, "a few minutes"), (23, "a little while"), (45, "half an hour"), (90, "an hour"))
    for limit, words in rough:
        if minutes < limit:
            return words
    return f"{number(int(minutes / 60 + 0.5))} hours"


def plural(predicate: str) -> str:
    """What was said of one person, said of several."""
    return re.sub(r"(^|\b(?:and|but|then) |, )was\b", r"\1were", predicate)
