# Compiled by mypyc.
"""Everything declared, linked up for the regions of one host."""

from __future__ import annotations

from collections.abc import Callable
from contextvars import ContextVar
from typing import Any, Final, TypeVar, cast, final

from librt.vecs import vec
from mypy_extensions import i64

from tyrell_actors.core.actions import Action, Need
from tyrell_actors.core.atlas import Atlas
from tyrell_actors.core.audience import Audience
from tyrell_actors.core.ballot import Ballot
from tyrell_actors.core.effects import EFFECTS, FACTS, nothing
from tyrell_actors.core.hooks import Hooks, attach_hooks, gather
from tyrell_actors.core.inside import spell_out
from tyrell_actors.core.language import Language
from tyrell_actors.core.logbook import Names
from tyrell_actors.core.memo import Memo
from tyrell_actors.core.menu import Menu
from tyrell_actors.core.prepared import FixedTerm, is_subclass
from tyrell_actors.core.presence import CARDS
from tyrell_actors.core.region import AWAKE, RegionWorld
from tyrell_actors.core.settings import Settings
from tyrell_actors.core.shortlists import Spec
from tyrell_actors.core.sites import Site
from tyrell_actors.core.streams import Deal, Stream, key_of
from tyrell_actors.core.terms import OTHER_TERMS, STEADY_TERMS
from tyrell_actors.core.timetable import Timetables
from tyrell_actors.definitions.tuning import TUNING, tuned
from tyrell_regions.region import Commons, Definitions, Region

T = TypeVar("T")

COMPILED: Final = not __file__.endswith((".py", ".pyc"))

IDENTITY: Final = "identity"
"""The section of the board that holds the seed."""

_RECORDS_IN_THE_CACHE: Final = 3000

running: Final[ContextVar[Rules | None]] = ContextVar("running", default=None)
"""The host whose `running` region is the one in hand, for the hooks that are given no person."""


@final
class Rules(Definitions):
    def __init__(self, setup: Any, commons: Commons) -> None:
        language = Language()
        self.setup = setup
        self.commons = commons
        self.cards = commons.board.section(CARDS)
        self.facts = commons.board.section(FACTS)
        self.language = language
        self.atlas = Atlas(language)
        self.modules: list[Any] = list(setup.modules)
        self.module_by_name: dict[str, Any] = {module.name: module for module in setup.modules}
        self.commands: dict[str, Any] = setup.commands
        self.handlers: dict[str, Callable[..., Any]] = dict(setup.handlers)
        self.shell_travel: Callable[..., Any] | None = setup.shell.travel
        self.shell_check: Callable[..., Any] | None = setup.shell.check
        self.tables: dict[str, dict[str, Any]] = {}
        """Definitions by kind and id, in the order first declared."""
        self.need_by_id: dict[str, Need] = {}
        self.need_slots: i64 = 0
        """How many needs have an index."""
        self.taste_slots: i64 = 0
        """How long each person's `tastes` are."""
        self._taste_slots: dict[tuple[type, str], int] = {}
        self.names = Names()
        self.action_by_id: dict[str, Action] = {}
        self.known_actions: list[Action] = []
        """Declared or not, by index."""
        self.needs = vec[Need]()
        """The declared ones, by id."""
        self.usual_needs = vec[i64]()
        """The indexes of those with the usual curve and no equilibrium."""
        self.actions: list[Action] = []
        self.habit_actions: list[Action] = []
        self.sites: list[Site | None] = []
        """Shortcuts by place index. Go through `RegionWorld.site`, which checks the owner."""
        self.config: Any = setup.settings["core"]
        self.settings = Settings(setup.settings["core"])
        self.audience = Audience(set(), set(), set(), False, False, True)
        self.seed = ""
        self.seed_key: i64 = 0
        self.version: i64 = 0
        """Grows whenever definitions or settings change."""
        self.ballot: Ballot | None = None
        self.ballots: i64 = 0
        """Numbers the decisions made on this host, to tell one's notes from the next's."""
        self.meeting_deal = Deal(Stream(0), 0)
        """Used again for each draw of whom someone meets."""
        self.running: RegionWorld | None = None
        self.is_cold = False
        """Whether this host's people outgrow the processor's cache. It never affects state."""
        self._identity = commons.board.section(IDENTITY)
        self._tuning = commons.board.section(TUNING)
        self._awake = commons.board.section(AWAKE)
        self._board_version = -1
        self._linked = False
        self._module_settings: dict[str, Any] = setup.settings
        self._specs: dict[tuple[tuple[str, ...], str], Spec] = {}
        self._derived = Memo()
        self._menu = Menu([])
        self._menu_version = -1
        self.timetables = Timetables(self)
        self.waiting = Action("@wait", self)
        """Stands for doing nothing, somewhere."""
        self.waiting.declared = True
        self.known_actions.append(self.waiting)
        self.hooks = Hooks([], self)
        if not COMPILED:
            spell_out(RegionWorld, setup)
        for name, term in (STEADY_TERMS | OTHER_TERMS).items():
            language.term(name).function = term
            language.term(name).steady = name in STEADY_TERMS
            language.term(name).is_fixed = is_subclass(term, FixedTerm)
        language.term("need").is_need = True
        language.term("at").steady_with_argument = True
        language.term("fact").steady = self.shell_check is None
        for name, effect in EFFECTS.items():
            language.effect(name).function = effect

    # Declaring

    def declare(self, declaration: Any) -> None:
        kind, id, value = declaration.kind, declaration.id, declaration.value
        self._derived.clear()
        self.version += 1  # Whoever keeps something derived must fetch it again.
        if kind == "link":
            self.atlas.add_link(value)
            return
        self.tables.setdefault(kind, {})[id] = value
        if kind == "place":
            self.atlas.add_place(value)
            if not value.offers and not value.extras:
                return
        elif kind == "need":
            self.need(id).definition = value
        elif kind == "action":
            self.action(id).definition = value
        elif kind == "term":
            term = self.language.term(id)
            term.function, term.steady = value
            term.is_fixed = is_subclass(term.function, FixedTerm)
            term.is_need = term.steady_with_argument = False
        elif kind == "effect":
            self.language.effect(id).function = value
        elif kind == "dormant effect":
            self.language.effect(id).function = nothing
        elif kind == "message":
            self.handlers[id] = value
        self._linked = False

    def refresh(self) -> None:
        board_version = self._identity.version + self._tuning.version + self._awake.version
        if board_version != self._board_version:
            self._board_version = board_version
            self._read_board()
        if not self._linked:
            self._link()
        records = len(self.commons.owners) * len(self.modules)
        # Interpreted, the reads that warm a record would be too far apart to overlap.
        self.is_cold = COMPILED and records > _RECORDS_IN_THE_CACHE

    def _read_board(self) -> None:
        self.seed = self._identity.values.get("seed", "")
        self.seed_key = key_of(self.seed)
        self._module_settings = tuned(self.setup.settings, self._tuning.values)
        self.config = self._module_settings["core"]
        settings = Settings(self.config)
        if settings.places_per_action != self.settings.places_per_action:
            self.atlas.forget_routes()
        self.settings = settings
        self._linked = False

    def _link(self) -> None:
        self._derived.clear()
        self.taste_slots, self._taste_slots = 0, {}
        needs = [self.need(id) for id in sorted(self.table("need"))]
        for need in needs:
            need.link(self.config)
        self.needs = vec[Need](needs)
        for hook in gather(self.modules, "equilibrium", self):
            for need in needs:
                need.equilibrium = hook(self, need) or need.equilibrium
        usual = [need for need in needs if need.usual_curve and need.equilibrium is None]
        self.usual_needs = vec[i64]([need.index for need in usual])
        self.actions = [self.action(id) for id in self.table("action")]
        for action in self.actions:
            action.link(self)
        for action in [*self.actions, self.waiting]:
            attach_hooks(action, self)
        claims = gather(self.modules, "claims", self)
        for action in self.actions:
            action.is_claimed = any(hook(self, action) for hook in claims)
        self.hooks = Hooks(self.modules, self)
        self._menu_version = -1
        self.version += 1
        self._linked = True

    # Looking up

    def table(self, kind: str) -> dict[str, Any]:
        return self.tables.get(kind, {})

    def need(self, id: str) -> Need:
        need = self.need_by_id.get(id)
        if need is None:
            need = self.need_by_id[id] = Need(id, self.need_slots)
            self.need_slots += 1
        return need

    def action(self, id: str) -> Action:
        action = self.action_by_id.get(id)
        if action is None:
            action = self.action_by_id[id] = Action(id, self)
            self.known_actions.append(action)
        return action

    def spec(self, items: tuple[str, ...], offered: str = "") -> Spec:
        spec = self._specs.get((items, offered))
        if spec is None:
            spec = self._specs[items, offered] = Spec(items, offered, len(self._specs), self.atlas)
        return spec

    def taste_slot(self, kind: type, name: str) -> i64:
        """Room in everyone's `tastes`, until definitions or settings change."""
        slot = self._taste_slots.setdefault((kind, name), len(self._taste_slots))
        self.taste_slots = len(self._taste_slots)
        return slot

    def menu(self) -> Menu:
        if self._menu_version != self.atlas.version:
            self._menu_version = self.atlas.version
            self._menu = Menu([action for action in self.actions if not action.is_claimed])
        return self._menu

    def is_awake(self, name: str) -> bool:
        """For `wants`: whether any region has called `awaken` with this name."""
        return name in self._awake.values

    def settings_of(self, module: str) -> Any:
        """A module's settings as tuned."""
        return self._module_settings[module]

    def derived(self, build: Callable[[Rules], T]) -> T:
        """`build(rules)`, remembered until a definition or a setting changes."""
        return self._derived.of(build, self)

    # Serving the host

    def region_ids(self) -> list[str]:
        return self.atlas.region_ids

    def create_region(self, id: str, now_ms: i64) -> Region:
        region = RegionWorld(id, self)
        region.now_ms = now_ms
        self.enter(region)
        for module in self.modules:
            if hasattr(module, "init"):
                region.parts[module.name] = module.init()
        return region

    def attend(self, audience: object) -> None:
        if isinstance(audience, Audience):
            self.audience = audience

    def enter(self, region: Region | None) -> None:
        world = cast("RegionWorld | None", region)
        if (world is None) != (self.running is None):
            running.set(None if world is None else self)
        self.running = world
