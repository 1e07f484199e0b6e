"""Parses the strings of the condition language."""

import math
import re
from typing import NamedTuple

_OPERATOR = re.compile(r">=|<=|==|!=|\+=|-=|\*=|>|<|=")
_TERM = re.compile(r"([^\W\d][^\s.:!&|()*+/'\"]*)(?:[.:](.+))?", re.DOTALL)
_NUMBER = re.compile(r"[+-]?([0-9]+\.?[0-9]*|\.[0-9]+)([eE][+-]?[0-9]+)?")
_QUOTED = re.compile(r"""(["'])(.*)\1""", re.DOTALL)
_WORDS = {"true": True, "false": False, "null": None}
_COMPARISONS = (">=", "<=", ">", "<", "==", "=", "!=")
_CHANGES = ("=", "+=", "-=", "*=")


class Malformed(ValueError):
    """A string is not in the language."""


class Phrase(NamedTuple):
    term: str
    operator: str = ""
    literal: object = None
    negated: bool = False


def split_term(term: str) -> tuple[str, str]:
    """The name and the argument, which is "" when there is none."""
    match = _TERM.fullmatch(term)
    if match is None or _OPERATOR.search(term):
        raise Malformed("a term is a name, then optionally '.' or ':' and an argument")
    return match[1], match[2] or ""


def parse_condition(text: str) -> Phrase:
    text = text.strip()
    negation = next((word for word in ("!", "not ") if text.startswith(word)), "")
    phrase = _parse(text.removeprefix(negation))
    if phrase.operator not in ("", *_COMPARISONS):
        raise Malformed(f"{phrase.operator} changes a value, and a condition only compares")
    return phrase._replace(negated=bool(negation))


def parse_effect(text: str) -> Phrase:
    phrase = _parse(text)
    if phrase.operator not in ("", *_CHANGES):
        raise Malformed(f"{phrase.operator} compares, and an effect takes =, +=, -= or *=")
    if phrase.operator in _CHANGES[1:] and type(phrase.literal) not in (int, float):
        raise Malformed(f"{phrase.operator} needs a number")
    return phrase


def _parse(text: str) -> Phrase:
    operator = _OPERATOR.search(text)
    term = text[: operator.start() if operator else None].strip()
    split_term(term)
    if operator is None:
        return Phrase(term)
    return Phrase(term, operator[0], _literal(text[operator.end() :].strip()))


def _literal(text: str) -> object:
    if quoted := _QUOTED.fullmatch(text):
        return quoted[2]
    if not text:
        raise Malformed("a value must follow the operator")
    if _OPERATOR.search(text):
        raise Malformed("it has two operators; give each test or change as a string of its own")
    if _NUMBER.fullmatch(text):
        number = float(text)
        if not math.isfinite(number):
            raise Malformed(f"{text} is too large")
        return int(number) if number.is_integer() and abs(number) < 2**53 else number
    return _WORDS.get(text, text)
