"""The little grammar that turning ids and numbers into prose takes."""

import re
from collections.abc import Sequence
from functools import cache

_NUMBERS = ("two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven")
_SHORT_VOWEL_ENDING = re.compile(r"(?:[^aeiou]*|s?qu)[aeiou][^aeiouwxy]")
_ING_FORM = re.compile(r"(?!morning|evening|wedding)\w*[aeiouy]\w*ing\b", re.IGNORECASE)
_MOST_NAMED = 4
_IRREGULAR = """
    be:was bear:bore beat:beat become:became begin:began bend:bent bet:bet bid:bid bind:bound
    bite:bit bleed:bled blow:blew break:broke breed:bred bring:brought build:built buy:bought
    cast:cast catch:caught choose:chose cling:clung come:came creep:crept cut:cut deal:dealt
    dig:dug do:did draw:drew drink:drank drive:drove eat:ate fall:fell feed:fed feel:felt
    fight:fought find:found flee:fled fling:flung fly:flew forget:forgot forgive:forgave
    freeze:froze get:got give:gave go:went grind:ground grow:grew hang:hung have:had hear:heard
    hide:hid hit:hit hold:held hurt:hurt keep:kept kneel:knelt know:knew lay:laid lead:led
    leave:left lend:lent let:let lie:lay light:lit lose:lost make:made meet:met oversee:oversaw
    pay:paid put:put quit:quit read:read rebuild:rebuilt repay:repaid ride:rode ring:rang
    rise:rose run:ran say:said see:saw seek:sought sell:sold send:sent set:set shake:shook
    shine:shone shoot:shot shut:shut sing:sang sink:sank sit:sat slay:slew sleep:slept slide:slid
    speak:spoke spend:spent spin:spun spit:spat split:split spread:spread stand:stood steal:stole
    stick:stuck stride:strode strike:struck swear:swore sweep:swept swim:swam swing:swung
    take:took teach:taught tear:tore tell:told think:thought throw:threw tread:trod wake:woke
    wear:wore weave:wove weep:wept win:won wind:wound withdraw:withdrew wring:wrung write:wrote
"""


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


def is_state(text: str) -> bool:
    """True of a label such as "at lessons" or "on patrol"."""
    return text.startswith(("at ", "in ", "on ", "off ", "out ", "with ", "away "))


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


@cache
def _irregular_pasts() -> dict[str, str]:
    """By -ing form."""
    pairs = (pair.split(":") for pair in _IRREGULAR.split())
    return {ing_form(verb): past for verb, past in pairs} | {"dying": "died", "tying": "tied"}


def past_form(phrase: str) -> str | None:
    """Of a phrase that begins with -ing: "cooking a meal" is "cooked a meal". None if unsure."""
    verb, space, rest = phrase.partition(" ")
    if not verb.isalpha() or not is_ing_form(verb) or re.search(r"\b(and|or) \w+ing\b", rest):
        return None
    regular = re.sub(r"(?<=[^aeiou])y$", "i", verb[:-3]).removesuffix("e") + "ed"
    return _irregular_pasts().get(verb, regular) + space + rest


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
