"""Talk with someone in the terminal."""

import argparse
import sys
from collections.abc import Iterator
from pathlib import Path

from tyrell_actors import DAY, HOUR, World
from tyrell_actors.api.explain import clock_time
from tyrell_actors.cli import DONE, UsageError
from tyrell_actors.cli._options import (
    add_days,
    add_world,
    check_destination,
    number_between,
)
from tyrell_actors.cli._progress import advance_timed
from tyrell_actors.cli._terminal import say
from tyrell_actors.cli._worlds import identify, no_such_person, world_builder
from tyrell_actors.errors import InputError
from tyrell_actors.modules.brain.face import PLAYER, BrainFace
from tyrell_actors.modules.speech.face import SpeechFace
from tyrell_actors.modules.speech.views import Spoke
from tyrell_actors.tools.english import ing_form, spaced

HELP = "Type to speak. /wait MINUTES, /do KIND (hug, treat, scream...), /mind, /quit."

_PROMPT = "you> "
_TURN = 1.0
"""The game minutes that a line takes."""
_LONGEST_WAIT = 30 * DAY
_TOLD = ("whispering", "stammering", "slow")
_minutes = number_between(float, 0, _LONGEST_WAIT)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_world(parser, default="village")
    parser.add_argument("person", metavar="PERSON", help="an id or a name")
    add_days(parser, 0.25)
    parser.add_argument(
        "--hours",
        type=number_between(float, 0, 100_000),
        default=0.0,
        metavar="H",
        help="the hours that you have already spent with them (default: none)",
    )
    parser.add_argument("--load", type=Path, metavar="F", help="start from this save")
    parser.add_argument("--save", type=Path, metavar="F", help="save here on leaving")


def main(args: argparse.Namespace) -> int:
    if args.save is not None:
        check_destination("--save", args.save)
    with world_builder(args)() as world:
        brain, _ = _faces(world)
        if args.load is not None:
            world.load_file(args.load)
        world.prepare()
        id = identify(world, args.person)
        if id is None:
            raise no_such_person(world, args.person)
        if brain.acquaintance(id) is None:
            brain.give(id)
        advance_timed(world, args.days * DAY)
        brain.interact(id, args.hours)
        conversation = Conversation(world, id)
        say(f"{conversation.scene()}\n{HELP}")
        for line in _lines():
            if line == "/quit":
                break
            try:
                conversation.take(line)
            except (InputError, argparse.ArgumentTypeError) as error:
                say(f"({error})")
        if args.save is not None:
            world.save_file(args.save)
    return DONE


def _faces(world: World) -> tuple[BrainFace, SpeechFace]:
    brain, speech = getattr(world, "brain", None), getattr(world, "speech", None)
    if brain is None or speech is None:
        raise UsageError("talking needs the modules 'brain' and 'speech' to be on.")
    return brain, speech


def _lines() -> Iterator[str]:
    """Piped lines are echoed, so that the output reads as a transcript."""
    is_typed = sys.stdin.isatty()
    while True:
        try:
            line = input(_PROMPT if is_typed else "").strip()
        except EOFError:
            return
        if not is_typed:
            say(_PROMPT + line)
        yield line


class Conversation:
    def __init__(self, world: World, id: str) -> None:
        self._world, self._id = world, id
        self._brain, self._speech = _faces(world)
        self._is_listening = True
        world.on("spoke", self._hear)

    def _name(self, id: str) -> str:
        name: str = self._world.irulan.name(id)
        return name

    def _hear(self, spoke: Spoke) -> None:
        if not self._is_listening:
            return
        here, speaker = self._world.body(self._id), self._world.body(spoke.id)
        is_near = here and speaker and here.place is not None and here.place == speaker.place
        if spoke.id == self._id or is_near:
            how = "".join(f" ({manner})" for manner in spoke.manner if manner in _TOLD)
            say(f"{self._name(spoke.id)}{how}: {spoke.text}")

    def scene(self) -> str:
        world, body = self._world, self._world.body(self._id)
        known = self._brain.acquaintance(self._id)
        if body is None or known is None:
            return f"{clock_time(world.now)}. {self._name(self._id)} is not here."
        action = world.definitions("action").get(body.action)
        busy = (action.label or ing_form(spaced(action.id))) if action else "idle"
        doing = "walking" if body.travel else busy
        place = world.definitions("place").get(body.place or "")
        where = f" at {place.name or place.id}" if place else ""
        return f"{clock_time(world.now)}. {self._name(self._id)} ({known.stage}) is {doing}{where}."

    def take(self, line: str) -> None:
        world, id = self._world, self._id
        command, _, rest = line.partition(" ")
        if command == "/wait":
            self._wait(_minutes(rest or "10"))
        elif command == "/do" and rest:
            self._brain.interact(id, _TURN / HOUR)
            world.sense(rest.strip(), actor=PLAYER, seen_by=[id])
            world.advance(_TURN)
        elif command == "/mind":
            say(world.describe(id))
        elif command.startswith("/"):
            say(HELP)
        else:
            if line and self._speech.say(id, line, minutes=_TURN) is None:
                state = self._brain.state(id)
                is_asleep = state is not None and state.thought is None
                say(f"({self._name(id)} {'is asleep' if is_asleep else 'says nothing'}.)")
            world.advance(_TURN)

    def _wait(self, minutes: float) -> None:
        """Up to an hour is spent in their company. For longer, you go away."""
        self._is_listening = minutes <= HOUR
        advance_timed(self._world, minutes)
        self._is_listening = True
        self._brain.interact(self._id, minutes / HOUR if minutes <= HOUR else 0)
        say(self.scene())
