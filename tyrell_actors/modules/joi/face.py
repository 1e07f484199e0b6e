"""`world.joi`. Its set-up belongs to the game's side: it is not state, and is not saved."""

from collections.abc import Coroutine
from typing import Any

from tyrell_actors.api.commands import Face, checked, query
from tyrell_actors.api.engine import Engine
from tyrell_actors.definitions.types import Function, Id, Ids, PersonId, Positive, Subject
from tyrell_actors.errors import InputError
from tyrell_actors.modules.joi import prompts
from tyrell_actors.modules.joi.asking import Asker, Provider
from tyrell_actors.modules.joi.views import Request, Spoken

DEFAULT_VOICE = (
    "You play one person in a game's world. Speak as them, in one or two short sentences."
)


class JoiFace(Face):
    """A language model's words for a person."""

    namespace = "joi"

    prompt = query(prompts.prompt)
    _brief = query(prompts.brief)

    def __init__(self, engine: Engine) -> None:
        super().__init__(engine)
        self._voice = DEFAULT_VOICE
        self._provider: Provider | None = None
        self._flags: tuple[str, ...] = ()
        self._asker = Asker()

    @property
    def voice(self) -> str:
        """The system text of every request."""
        return self._voice

    @voice.setter
    def voice(self, text: str) -> None:
        self._voice = checked("joi", "voice", str, text)

    def set_provider(self, fn: Provider | None) -> None:
        """Sets the `async fn(request)` that asks the model, or with None removes it."""
        self._provider = checked("joi.set_provider", "fn", Function | None, fn)

    def allow(self, flags: Ids) -> None:
        """Replaces the flags that a reply may suggest."""
        self._flags = checked("joi.allow", "flags", Ids, flags)

    def speak(
        self,
        who: PersonId,
        to: Subject | None = None,
        topic: Id | None = None,
        timeout_ms: Positive = 2500,
        heard: str | None = None,
    ) -> Coroutine[Any, Any, Spoken]:
        """Await it for the model's line, or the written one if that fails or is late.

        The world is read by the call itself, so it can go on while the model thinks.
        """
        seconds = checked("joi.speak", "timeout_ms", Positive, timeout_ms) / 1000
        try:
            prompt, line = self._brief(who, to, topic, heard)
        except InputError as error:
            raise InputError(str(error).replace("joi._brief", "joi.speak", 1)) from None
        request = Request(prompt, self._voice, who, to, line, self._flags)
        return self._asker.speak(self._provider, request, seconds)
