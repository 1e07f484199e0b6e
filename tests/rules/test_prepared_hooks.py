"""A module's hooks and terms do the same as `Prepared` and `Term` subclasses as they do plain."""

import attrs
import pytest
from rules_scenes import HOUR, option
from society_scenes import busy_village, hashes_every_way, together, two_shores

import tyrell_actors as tyrell
from tyrell_actors.core.options import Option
from tyrell_actors.core.prepared import PersonalTerm, Prepared, Term
from tyrell_actors.module import personal


@attrs.frozen(kw_only=True)
class FairSettings:
    zeal: float = 2.0


@attrs.frozen(kw_only=True)
class FairFields:
    fun: float = 1.0


def count(person, name, by=1):
    person.vars[name] = person.vars.get(name, 0) + by


def zeal_of(rules):
    return rules.settings_of("fair").zeal


def fun_of(action):
    fields = action.extra("fair")
    return 1.0 if fields is None else fields.fun


def here_and_now(person, action, layer):
    return Option(person.world.rules.action(action), person.at, 1.0, layer)


class Fair(tyrell.Module):
    name = "fair"
    settings = FairSettings
    fields = {"action": FairFields}
    steady_terms = ("keen",)

    def most_favoured(self, rules, action):
        return zeal_of(rules) * fun_of(action)


class PlainFair(Fair):
    terms = {
        "keen": personal(lambda person, var: person.vars.get(var, 0) * zeal_of(person.world.rules)),
        "venue": lambda ctx, place: ctx.place == place,
    }

    def deciding(self, person):
        count(person, "decided")

    def candidates(self, person, out):
        out.weigh(person.world.rules.action("juggle"), person.at, 0, 0.4, 0.0)

    def block(self, person, option):
        return "shy" if option.id == "dance" and person.decisions % 3 == 0 else None

    def consider(self, person, option):
        return [("fair", zeal_of(person.world.rules) * fun_of(option.what))]

    def chosen(self, person, option):
        return here_and_now(person, "bow", "whim") if person.vars["decided"] % 4 == 0 else None

    def next_step(self, person):
        return here_and_now(person, "rest", "whim") if person.vars.pop("bowed", 0) else None

    def started(self, person, doing):
        count(person, f"started {doing.action}")

    def ended(self, person, doing, fraction, interrupted):
        count(person, "cut short" if interrupted else "fun", fraction * fun_of(doing.option.what))

    def arrived(self, person, place):
        count(person, f"reached {place}")

    def met(self, a, b, place, minutes):
        count(a, f"met {b.id} at {place}", minutes)

    def pantry(self, person):
        return {"ribbon": 1} if person.id == "p0" else None

    def may_pair(self, person):
        return person.id != "p1"


class Stall(Prepared):
    def __init__(self, rules, action):
        self.action = action.id
        self.fun = fun_of(action)
        self.factor = zeal_of(rules) * self.fun

    def deciding(self, person):
        count(person, "decided")

    def candidates(self, person, out):
        out.weigh(person.world.rules.action("juggle"), person.at, 0, 0.4, 0.0)

    def block(self, person, option):
        return "shy" if self.action == "dance" and person.decisions % 3 == 0 else None

    def consider(self, person, option):
        option.scale("fair", self.factor)

    def chosen(self, person, option):
        return here_and_now(person, "bow", "whim") if person.vars["decided"] % 4 == 0 else None

    def next_step(self, person):
        return here_and_now(person, "rest", "whim") if person.vars.pop("bowed", 0) else None

    def started(self, person, doing):
        count(person, f"started {doing.action}")

    def ended(self, person, doing, fraction, interrupted):
        count(person, "cut short" if interrupted else "fun", fraction * self.fun)

    def arrived(self, person, place):
        count(person, f"reached {place.id}")

    def met(self, a, b, place, minutes):
        count(a, f"met {b.id} at {place.id}", minutes)

    def pantry(self, person):
        return {"ribbon": 1} if person.id == "p0" else None

    def allows(self, person):
        return person.id != "p1"


class Keen(PersonalTerm):
    def __init__(self, rules, argument):
        super().__init__(rules, argument)
        self.zeal = zeal_of(rules)

    def of(self, person):
        return person.vars.get(self.argument, 0) * self.zeal


class Venue(Term):
    def value(self, ctx):
        return ctx.place == self.argument


class PreparedFair(Fair):
    terms = {"keen": Keen, "venue": Venue}
    deciding = candidates = block = consider = chosen = next_step = Stall
    started = ended = arrived = met = pantry = may_pair = Stall


def with_module(create, module):
    return lambda **settings: create(extra=[module], **settings)


def add_amusements(world):
    world.action("juggle", minutes=20, rank=-1)
    world.action("bow", minutes=5, rank=-1, then="bowed=1")
    world.action("rest", minutes=15, rank=-1)
    world.action("dance", at=["mill", "inn"], minutes=30, base=0.6, fun=1.5, when="venue:inn")
    world.action("boast", minutes=10, base=2, when=["keen:fun>2", "has:ribbon"])


def fair(create, module, **settings):
    world = busy_village(with_module(create, module), ["fellowship"], people=6, **settings)
    add_amusements(world)
    return world


def play(world):
    world.advance(2 * HOUR)
    world.tune("fair", {"zeal": 3})
    world.interrupt("p2")


def test_prepared_and_plain_give_one_hash_on_workers_and_across_a_load_and_a_rewind(create):
    plain = fair(create, PlainFair())
    play(plain)
    plain.advance(8 * HOUR)
    world, hashes = hashes_every_way(
        lambda **settings: fair(create, PreparedFair(), **settings), play, 4 * HOUR
    )
    assert hashes == [plain.hash()] * 4

    counted = {name for person in world.people() for name in person.vars}
    assert counted >= {"decided", "fun", "cut short", "reached inn"}
    assert counted >= {f"started {id}" for id in ("juggle", "bow", "rest", "dance", "boast")}
    assert any(name.startswith("met p") for name in counted)
    assert [each.id for each in world.people() if "started boast" in each.vars] == ["p0"]


@pytest.fixture(params=[PlainFair, PreparedFair])
def green(create, request):
    world = two_shores(with_module(create, request.param()), [])
    add_amusements(world)
    world.action("bow", minutes=5, rank=-1)  # With no next step, each interruption is a decision.
    world.action("sing", minutes=30, base=1, fun=1.5)
    world.person("ann", home="inn", vars={"songs": 5})
    return world


def factor_now(world):
    """What the module multiplies singing by in a fresh decision."""
    world.interrupt("ann")
    return dict(option(world, "sing").parts)["fair"]


def test_hooks_and_terms_follow_tuning_and_a_rewind_of_it(green):
    assert (factor_now(green), green.lang.value("keen:songs", "ann")) == (3, 10)
    green.advance(10)
    green.tune("fair", {"zeal": 4})
    assert (factor_now(green), green.lang.value("keen:songs", "ann")) == (6, 20)
    green.rewind(5)
    assert (factor_now(green), green.lang.value("keen:songs", "ann")) == (3, 10)


def test_hooks_follow_an_action_that_is_declared_again(green):
    assert factor_now(green) == 3
    green.action("sing", minutes=30, base=1, fun=4)
    assert factor_now(green) == 8


def test_a_term_that_is_declared_again_replaces_the_one_in_use(green):
    class Bored(PersonalTerm):
        def of(self, person):
            return -1

    green.action("sing", minutes=30, base=1, when="keen:songs>0")
    assert option(green, "sing").blocked is None
    for term, value, blocked in (
        (Bored, -1, "condition"),
        (lambda ctx, argument: 7, 7, None),
        (Keen, 10, None),
    ):
        green.term("keen", term)
        green.interrupt("ann")
        assert green.lang.value("keen:songs", "ann") == value
        assert option(green, "sing").blocked == blocked


def test_a_personal_term_is_none_without_a_person(green):
    assert green.lang.value("keen:songs") is None
    assert green.lang.value("venue:inn", place="inn") is True


def test_a_block_gives_its_reason(green):
    reasons = set()
    for _ in range(4):
        green.interrupt("ann")
        green.advance(1)
        reasons |= {each.blocked for each in green.why("ann").candidates if each.id == "dance"}
    assert {"shy", None} <= reasons


@pytest.mark.parametrize("module", [PlainFair, PreparedFair])
def test_a_module_can_keep_someone_from_pairing(create, module):
    world = two_shores(with_module(create, module()), ["fellowship"])
    add_amusements(world)
    crowd = [f"p{number}" for number in range(8)]
    for id in crowd:
        world.person(id, home="mill", values={"art": 1})
    for id in crowd[2:]:
        together(world, "p1", id, 30)
    fellowship = world.fellowship
    suited = [id for id in crowd if id != "p1" and fellowship.compat(id, "p1") > 0.3]
    assert suited
    assert [fellowship.attraction("p1", id) for id in suited] == [0] * len(suited)
    assert any(tie.attraction > 0 for id in crowd for tie in fellowship.relations(id))
