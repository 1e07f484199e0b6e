"""One round of a battle: nerve, advice, blows, and the emotions that they stir."""

from tyrell_actors.core.maths import clamp, total
from tyrell_actors.core.region import RegionWorld
from tyrell_actors.modules.parties.settings import Cause, Emotion, Move, PartySettings, Stir
from tyrell_actors.modules.parties.state import NAME, Battle, Fighter, settings_of

EMOTIONS: tuple[Emotion, ...] = ("anger", "fear", "worry", "grief", "joy")

_WEAKEST = 0.2
_SPREAD = 0.4
"""How far courage and temper, from 0 to 1, move the thresholds of flight and berserk."""
_STRONG_FEELING = 0.4


def is_standing(fighter: Fighter) -> bool:
    return fighter["state"] in ("fighting", "berserk")


def standing(battle: Battle, team: int) -> list[Fighter]:
    return [one for one in battle["fighters"] if one["team"] == team and is_standing(one)]


def _weighed(fighter: Fighter, weights: Stir) -> float:
    return total(weights.get(emotion, 0.0) * fighter["emotions"][emotion] for emotion in EMOTIONS)


def strength_of(settings: PartySettings, fighter: Fighter) -> float:
    """What multiplies their blows."""
    swayed = 1.0 + _weighed(fighter, settings.sway) - settings.tired_sway * fighter["tired"]
    rage = settings.berserk_power if fighter["state"] == "berserk" else 1.0
    return fighter["might"] * max(_WEAKEST, swayed) * rage


def _stir(fighter: Fighter, stir: Stir, scale: float = 1.0) -> None:
    """Personality decides how much of a rise someone feels."""
    prone: Stir = {
        "anger": fighter["temper"],
        "fear": 1.0 - fighter["courage"],
        "worry": fighter["empathy"],
        "grief": fighter["empathy"],
    }
    for emotion, change in stir.items():
        felt = change * scale * (0.5 + prone.get(emotion, 0.5) if change > 0.0 else 1.0)
        fighter["emotions"][emotion] = clamp(fighter["emotions"][emotion] + felt)


class Round:
    def __init__(self, world: RegionWorld, battle: Battle) -> None:
        self.world = world
        self.battle = battle
        self.settings = settings_of(world)
        self.stream = world.world_stream(NAME)

    def play(self) -> None:
        fighters = [fighter for fighter in self.battle["fighters"] if is_standing(fighter)]
        for team in (0, 1):
            self._advise(team)
        slowness = [f["tired"] + f["emotions"]["grief"] + self.stream.random() for f in fighters]
        for index in sorted(range(len(fighters)), key=slowness.__getitem__):
            fighter = fighters[index]
            if is_standing(fighter) and standing(self.battle, 1 - fighter["team"]):
                self._take_turn(fighter)
        self._spread()

    def _take_turn(self, fighter: Fighter) -> None:
        settings, emotions = self.settings, fighter["emotions"]
        fighter["ward"] = None
        if fighter["state"] != "berserk":
            if emotions["anger"] >= settings.berserk_at - _SPREAD * (fighter["temper"] - 0.5):
                fighter["state"] = "berserk"
                self._happen(fighter, "berserk")
            elif emotions["fear"] >= settings.flee_at + _SPREAD * (fighter["courage"] - 0.5):
                fighter["state"] = "fled"
                self._happen(fighter, "flee")
                return
            elif self.stream.chance(
                _weighed(fighter, settings.hesitation)
                + settings.tired_hesitation * fighter["tired"]
            ):
                self._show(fighter, "falter")
                return
        move = fighter["move"] = self._choose(fighter)
        fighter["advice"] = None
        self._strike(fighter, move)

    def _in_need(self, fighter: Fighter) -> Fighter | None:
        """The weakest ally who has called for help and has none."""
        fighters, allies = self.battle["fighters"], standing(self.battle, fighter["team"])
        covered = [fighters[ally["ward"]] for ally in allies if ally["ward"] is not None]
        callers = [
            ally
            for ally in allies
            if ally["called"] and ally is not fighter and all(ally is not c for c in covered)
        ]
        return min(callers, key=lambda ally: ally["health"], default=None)

    def _choose(self, fighter: Fighter) -> Move:
        if fighter["state"] == "berserk":
            return "charge"
        emotions, ward = fighter["emotions"], self._in_need(fighter)
        move = fighter["order"] or fighter["advice"]
        if (
            move is None
            and ward
            and not fighter["called"]
            and self.stream.chance(fighter["empathy"])
        ):
            move = "cover"
        if move == "cover" and ward is not None:
            fighter["ward"] = next(i for i, f in enumerate(self.battle["fighters"]) if f is ward)
        if move is not None:
            return move
        if max(emotions["anger"], emotions["fear"]) < _STRONG_FEELING:
            return "strike"
        return "charge" if emotions["anger"] > emotions["fear"] else "defend"

    def _strike(self, fighter: Fighter, move: Move) -> None:
        settings, foes = self.settings, standing(self.battle, 1 - fighter["team"])
        target = self.stream.choice(foes)
        for foe in foes:
            if foe["ward"] is not None and self.battle["fighters"][foe["ward"]] is target:
                target = foe
                break
        power = settings.power.get(move, 1.0)
        harm = (
            settings.blow * strength_of(settings, fighter) * power * self.stream.between(0.5, 1.5)
        )
        harm *= settings.exposure.get(target["move"], 1.0) / target["toughness"]
        harm = min(harm, target["health"])
        target["health"] -= harm
        fighter["tired"] = clamp(fighter["tired"] + settings.tiring * power)
        _stir(target, {"fear": 0.5, "anger": 0.5}, settings.pain * harm)
        self._happen(fighter, move, target, harm)
        if target["health"] <= 0.0:
            target["state"] = "down"
            self._happen(target, "fall")
        elif target["health"] < settings.help_at and not target["called"]:
            self._call_for_help(target)

    def _call_for_help(self, fighter: Fighter) -> None:
        allies = [ally for ally in standing(self.battle, fighter["team"]) if ally is not fighter]
        if allies and fighter["state"] != "berserk":
            fighter["called"] = True
            for ally in allies:
                _stir(ally, {"worry": 0.1})
            self._say("called-for-help", fighter, allies)

    def _advise(self, team: int) -> None:
        """The calmest fighter tells another what to do. The angry do not listen."""
        own, foes = standing(self.battle, team), standing(self.battle, 1 - team)
        sane = [fighter for fighter in own if fighter["state"] == "fighting"]
        if len(sane) < 2 or not foes:
            return
        adviser = min(sane, key=lambda one: one["emotions"]["anger"] + one["emotions"]["fear"])
        hearer = self.stream.choice([fighter for fighter in sane if fighter is not adviser])
        advice: Move
        if hearer["health"] < self.settings.help_at:
            advice = "defend"
        elif self._in_need(hearer) is not None:
            advice = "cover"
        elif total(f["health"] for f in own) > 2.0 * total(f["health"] for f in foes):
            advice = "charge"
        else:
            return
        if advice != hearer["move"]:
            self._say("suggested", adviser, [hearer], move=advice)
            if self.stream.chance(1.0 - hearer["emotions"]["anger"]):
                hearer["advice"] = advice

    def _spread(self) -> None:
        """Allies come to feel alike. The other side's anger frightens, and its fear heartens."""
        teams = [standing(self.battle, team) for team in (0, 1)]
        if not all(teams):
            return
        means = [
            {e: total(f["emotions"][e] for f in team) / len(team) for e in EMOTIONS}
            for team in teams
        ]
        for team, own, theirs in zip(teams, means, reversed(means), strict=True):
            for fighter in team:
                share = clamp(self.settings.contagion * (0.5 + fighter["empathy"]))
                for emotion in EMOTIONS:
                    level = fighter["emotions"][emotion]
                    fighter["emotions"][emotion] = level + (own[emotion] - level) * share
                _stir(fighter, {"fear": theirs["anger"], "joy": theirs["fear"]}, share / 4.0)

    def _happen(
        self, fighter: Fighter, cause: Cause, target: Fighter | None = None, harm: float = 0.0
    ) -> None:
        for other in self.battle["fighters"]:
            if other is not fighter and is_standing(other):
                is_friend = other["team"] == fighter["team"]
                stirs = self.settings.stirs_friends if is_friend else self.settings.stirs_foes
                _stir(other, stirs.get(cause, {}))
        self._show(fighter, cause, target, harm)

    def _show(
        self, fighter: Fighter, move: str, target: Fighter | None = None, harm: float = 0.0
    ) -> None:
        self.world.emit(
            "battle-move",
            battle=self.battle["id"],
            team=fighter["team"],
            id=fighter["id"],
            move=move,
            target=None if target is None else target["id"],
            harm=harm,
        )
        if fighter["id"] is not None and move in ("berserk", "flee"):
            against = self.battle["teams"][1 - fighter["team"]]["label"]
            kind = "went-berserk" if move == "berserk" else "fled"
            self.world.log(kind, fighter["id"], {"against": against})

    def _say(self, event: str, speaker: Fighter, hearers: list[Fighter], **more: str) -> None:
        if speaker["id"] is not None:
            to = [hearer["id"] for hearer in hearers if hearer["id"] is not None]
            self.world.emit(event, battle=self.battle["id"], id=speaker["id"], to=to, **more)
