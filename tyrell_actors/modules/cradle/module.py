"""How Cradle plugs into the engine, and the hooks it offers to later modules."""

from typing import Any, Protocol

from tyrell_actors.core.person import Person
from tyrell_actors.core.rules import Rules
from tyrell_actors.core.streams import Stream
from tyrell_actors.errors import DefinitionError, suggest
from tyrell_actors.module import Module, as_lines
from tyrell_actors.modules.cradle import ages, births, couples, departures, kin, language, midnight
from tyrell_actors.modules.cradle.face import CradleFace, CradleInside
from tyrell_actors.modules.cradle.settings import NAME, CradleConfig, PersonFields
from tyrell_actors.modules.cradle.views import Aged, Born, Paired
from tyrell_actors.modules.cradle.words import WORDS, inspect
from tyrell_actors.modules.fellowship.ties import drop_sentiment
from tyrell_mailbox.envelope import ROOT_REGION


class CradleHooks(Protocol):
    """Methods that any module may add, to take part in a birth."""

    def genes(self, parent: Person) -> Any:
        """What a parent passes on, as plain data. It runs in their region, and changes nothing."""

    def inherit(self, child: Person, genes: list[Any], stream: Stream) -> None:
        """Shapes a child who has just been `added`, from this module's `genes` of each parent.

        The stream is keyed by the seed, the module and the child's id.
        """


class Cradle(Module):
    name = NAME
    settings = CradleConfig
    face = CradleFace
    inside = CradleInside
    fields = {"person": PersonFields}
    tables = {"couples": "pair"}
    terms = language.TERMS
    steady_terms = tuple(language.STEADY_TERMS)
    messages = {
        "cradle:announce": births.announce,
        "cradle:ask": births.ask,
        "cradle:cherish": couples.cherish,
        "cradle:child": kin.add_child,
        "cradle:courting": midnight.collect,
        "cradle:deliver": births.deliver,
        "cradle:dote": births.dote,
        "cradle:estate": departures.split_estate,
        "cradle:forget": departures.forget,
        "cradle:inherit": departures.take_share,
        "cradle:mourn": departures.mourn,
        "cradle:pair": couples.pair,
        "cradle:record": departures.record,
        "cradle:reply": births.reply,
    }
    events = {"paired": Paired, "born": Born, "stage": Aged}
    words = WORDS

    heirs = staticmethod(departures.heirs_of)
    may_pair = ages.ComingOfAge
    describe = staticmethod(as_lines(inspect))
    inspect = staticmethod(inspect)

    def check(self, rules: Rules) -> None:
        config: CradleConfig = rules.settings_of(NAME)
        for stage in config.pair_stages:
            if stage not in config.stages:
                problem = f"cradle settings: pair_stages names an unknown stage, {stage!r}."
                raise DefinitionError(problem + suggest(stage, config.stages))

    def added(self, person: Person) -> None:
        world = person.world
        ages.publish_vitals(person)
        if "born" in person.profile:
            ages.note_stage(person, ages.stage_of(world, person.id))
        if parents := person.profile.get("parents"):
            world.send_to_region(ROOT_REGION, "cradle:child", person.id, parents)

    def tuned(self, module: str, person: Person | None) -> None:
        if module == NAME and person is not None:
            ages.publish_vitals(person)

    def removed(self, person: Person, why: str) -> None:
        ages.publish_vitals(person)
        departures.report_gone(person, why)

    def partnered(
        self, person: Person, former: str | None, partner: str | None, departed: bool
    ) -> None:
        if former is not None and not departed:
            drop_sentiment(person, former, couples.MY_PARTNER)

    def day(self, day: int) -> None:
        midnight.pass_night(self.region)

    def timer(self, item: None) -> None:
        midnight.conclude(self.region)
