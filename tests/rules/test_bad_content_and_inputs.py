"""Each mistake is refused with the thing, the field, the value and a way out."""

import math

import pytest

import tyrell_actors as tyrell

NAN = math.nan
LOOP = []
LOOP.append(LOOP)


@pytest.fixture
def world(village):
    world = village()
    world.need("hunger", rise=0.1)
    world.place("moor", region="north")
    world.action("sleep", minutes=60)
    for name in ("annie", "absent", "departed"):
        world.person(name, home="hut")
    world.away("absent", None)
    world.remove("departed")
    world.define_input("knock", lambda ctx, args: None)
    return world


def action(**fields):
    return lambda world: world.action("eat", **{"minutes": 5, **fields})


def place(**fields):
    return lambda world: world.place("inn", **fields)


def person(**fields):
    return lambda world: world.person("bob", **fields)


def job(**fields):
    return person(job={"id": "cook", **fields})


BAD_DEFINITIONS = [
    (lambda w: w.need("fun"), "need 'fun': rise is required"),
    (lambda w: w.need("fun", rise=-1), "need 'fun': rise must be at least 0, got -1"),
    (lambda w: w.need("fun", rise=NAN), "need 'fun': rise must be a finite number, got nan"),
    (lambda w: w.need("fun", rise="0.1"), "need 'fun': rise must be a number, got '0.1'"),
    (lambda w: w.need("fun", rise=True), "need 'fun': rise must be a number, got True"),
    (lambda w: w.need("fun", rise=1, start=30), "need 'fun': start must be from 0 to 1, got 30"),
    (
        lambda w: w.need("fun", rise=1, curve="qudratic"),
        "curve cannot be 'qudratic'. Did you mean 'quadratic'?",
    ),
    (lambda w: w.need("fun", rise=1, curve=[]), "need 'fun': curve must be a curve's name"),
    (lambda w: w.need("", rise=1), "need '': id must not be empty"),
    (lambda w: w.need(7, rise=1), "need 7: id must be text, got 7"),
    (lambda w: w.need("\ud800", rise=1), "id must be valid text"),
    (place(hour=(1, 2)), "place 'inn': has no field 'hour'. Did you mean 'hours'?"),
    (place(hours=(9, 25)), "place 'inn': hours[1] must be from 0 to 24, got 25"),
    (place(hours=9), "place 'inn': hours must be a list, got 9"),
    (place(slots={"bed": -1}), "place 'inn': slots.bed.count must be at least 0, got -1"),
    (place(slots={"bed": 1.5}), "slots.bed.count must be a whole number, got 1.5"),
    (place(slots={"bed": {"cont": 1}}), "slots.bed has no field 'cont'. Did you mean 'count'?"),
    (
        place(inside="hutt"),
        "place 'inn': inside names an unknown place, 'hutt'. Did you mean 'hut'?",
    ),
    (place(inside="inn"), "place 'inn': inside makes a cycle, inn in inn"),
    (place(inside="hut", region="north"), "place 'inn': region is 'north', but it is inside 'hut'"),
    (place(data={"door": object()}), "place 'inn': data must be plain JSON data"),
    (
        lambda w: w.link("hut", "wel", 5),
        "link from 'hut' to 'wel': b names an unknown place, 'wel'. Did you mean 'well'?",
    ),
    (
        lambda w: w.link("hut", "well", -5),
        "link from 'hut' to 'well': minutes must be at least 0, got -5",
    ),
    (lambda w: w.link("hut", "well", math.inf), "minutes must be a finite number, got inf"),
    (lambda w: w.action("*", minutes=5), "action '*': that id is reserved"),
    (action(minutes=-5), "action 'eat': minutes must be at least 0, got -5"),
    (action(minutes=(9, 5)), "action 'eat': minutes must be a range from low to high, got [9, 5]"),
    (action(releives={}), "action 'eat': has no field 'releives'. Did you mean 'relieves'?"),
    (
        action(relieves={"hungr": 1}),
        "action 'eat': relieves names an unknown need, 'hungr'. Did you mean 'hunger'?",
    ),
    (action(relieves={"hunger": NAN}), "action 'eat': relieves.hunger must be a finite number"),
    (action(rates={"hungr": 1}), "rates names an unknown need, 'hungr'"),
    (action(at=["hut", "forj"]), "at names an unknown place, 'forj'. Did you mean 'forge'?"),
    (action(target="persn"), "target cannot be 'persn'. Did you mean 'person'?"),
    (action(fill="no"), "fill must be true or false, got 'no'"),
    (action(carried_by="mentat"), "has no field 'carried_by'"),
    (action(when="money+=1"), "action 'eat': when[0] cannot be 'money+=1': += changes a value"),
    (action(when="money>"), "when[0] cannot be 'money>': a value must follow"),
    (action(when=">3"), "when[0] cannot be '>3'"),
    (action(when=""), "when[0] cannot be ''"),
    (action(when=[3]), "when[0] must be a string or a function of ctx, got 3"),
    (action(when="hour>8 and hour<9"), "it has two operators"),
    (
        action(when="is:tall or is:old"),
        "when cannot be 'is:tall or is:old': a string holds one test",
    ),
    (action(when="at:hut && rain"), "a string holds one test"),
    (action(when="need.hungr>0.5"), "when names an unknown need, 'hungr'. Did you mean 'hunger'?"),
    (action(when="need>0.5"), "when cannot be 'need>0.5': say which"),
    (action(who="!at:forj"), "who names an unknown place, 'forj'"),
    (action(target_if="target.need.hungr"), "target_if names an unknown need, 'hungr'"),
    (action(when="chance:30"), "a chance is a number from 0 to 1"),
    (action(when="free:hut>0"), "write free:<place>.<slot>"),
    (action(then="money>1"), "then[0] cannot be 'money>1': > compares"),
    (action(then="money+=lots"), "+= needs a number"),
    (action(then="money=1e999"), "1e999 is too large"),
    (action(then="giv:egg"), "then names an unknown effect, 'giv'. Did you mean 'give'?"),
    (action(then="give:egg*-1"), "a count of 0 or more"),
    (action(then="give:egg+=2"), "write an item, or item*count"),
    (action(then="need.hunger"), "need needs =, +=, -= or *= and a number"),
    (action(then="need.hunger=low"), "need needs =, +=, -= or *= and a number"),
    (action(then="fact=3"), "then cannot be 'fact=3': say which"),
    (action(then="money.gold+=1"), "money takes no argument"),
    (action(then="log:ate=1"), "log takes no operator"),
    (action(considerations=[{"input": "hour>3"}]), "considerations[0].input cannot be 'hour>3'"),
    (
        action(considerations=[{"input": "hour", "curv": 1}]),
        "considerations[0] has no field 'curv'. Did you mean 'curve'?",
    ),
    (person(home="hutt"), "person 'bob': home names an unknown place, 'hutt'. Did you mean 'hut'?"),
    (person(needs={"hunger": 2}), "person 'bob': needs.hunger must be from 0 to 1, got 2"),
    (person(trait={}), "person 'bob': has no field 'trait'. Did you mean 'traits'?"),
    (person(vars={"self": LOOP}), "vars.self must be plain JSON data, but it is nested too deeply"),
    (
        person(tune={"core": {"neds": 2}}),
        "no setting 'neds' that can be tuned for one person. Did you mean 'needs'?",
    ),
    (
        person(routine=[(8, "hut", "slep")]),
        "routine names an unknown action, 'slep'. Did you mean 'sleep'?",
    ),
    (person(routine=[(8, "sleep")]), "routine[0] must be (hour, place, activity)"),
    (person(routine=[(800, "hut", "sleep")]), "routine[0].hour must be from 0 to 24, got 800"),
    (person(routine=[{"when": lambda ctx: True, "plan": []}]), "routine[0].when[0] must be text"),
    (
        person(routine=[{"days": [6, 7], "plan": []}]),
        "person 'bob': routine.days must be from 0 to 6, got 7",
    ),
    (job(days=[1, 7]), "person 'bob': job.days must be from 0 to 6, got 7"),
    (job(place="forj"), "person 'bob': job names an unknown place, 'forj'"),
    (job(shifts=(8, 16)), "job.shifts[0] must be a list, got 8"),
    (lambda w: w.person(None), "person None: id must be text"),
    (lambda w: w.term("moon.phase", len), "term 'moon.phase': the name must be one word"),
    (lambda w: w.effect("curse", "x+=1"), "effect 'curse': fn must be a function, got 'x+=1'"),
    (lambda w: w.define_input("", len), "input '': name must not be empty"),
    (lambda w: w.define_message("join", len), "message 'join': the engine uses that name"),
    (lambda w: w.define_message(["hail"], len), "name must be text"),
    (lambda w: w.define_event("arrive"), "event 'arrive': the engine uses that name"),
    (lambda w: w.define_event("rang", "time"), "event 'rang': a field cannot be 'time'"),
    (lambda w: w.define_event("rang", "by", "by"), "event 'rang': a field cannot be 'by'"),
    (lambda w: w.define_event("rang", "__class__"), "event 'rang': a field cannot be '__class__'"),
]


@pytest.mark.parametrize(("declare", "message"), BAD_DEFINITIONS, ids=range(len(BAD_DEFINITIONS)))
def test_a_bad_definition_is_refused_before_anything_runs(world, declare, message):
    def set_up_and_run():
        declare(world)
        world.advance(1)

    with pytest.raises(tyrell.DefinitionError) as error:
        set_up_and_run()

    assert message in str(error.value)
    assert (world.now, world.stats().decisions) == (0, 0)


def test_in_play_a_bad_definition_is_refused_at_once_and_changes_nothing(world):
    world.advance(1)
    before = world.hash(), world.esper.size().inputs

    for declare, message in BAD_DEFINITIONS:
        with pytest.raises(tyrell.DefinitionError) as error:
            declare(world)
        assert message in str(error.value)
        assert (world.hash(), world.esper.size().inputs) == before, message

    world.advance(1)


def test_declaring_what_was_missing_lets_the_world_run(world):
    world.place("inn", offers="drink")
    world.person("bob", home="cellar")
    with pytest.raises(tyrell.DefinitionError, match="offers names an unknown action, 'drink'"):
        world.advance(1)

    world.action("drink", minutes=5)
    world.person("bob", home="inn")
    world.advance(1)

    assert world.get("bob").place == "inn"


@pytest.mark.parametrize(
    "call", [lambda w: w.direct("bob", "sleep"), lambda w: w.direct(person="bob", do="sleep")]
)
def test_using_someone_whose_home_is_misspelt_says_so(world, call):
    world.person("bob", home="hutt")

    with pytest.raises(tyrell.DefinitionError, match="unknown place, 'hutt'"):
        call(world)


def test_a_cycle_of_places_is_refused_when_it_closes(bare):
    world = bare()
    world.place("a", inside="b")
    world.place("b", inside="c")

    with pytest.raises(tyrell.DefinitionError, match="cycle, c in a in b in c"):
        world.place("c", inside="a")


@pytest.mark.parametrize("last", [2, 16, 33])
def test_places_nest_at_most_32_deep(bare, last):
    world = bare()
    world.place("p1")
    for depth in sorted({*range(2, 34)} - {last}):
        world.place(f"p{depth}", inside=f"p{depth - 1}")

    with pytest.raises(tyrell.DefinitionError, match="at most 32 deep"):
        world.place(f"p{last}", inside=f"p{last - 1}")


def test_an_error_never_quotes_a_flood(world):
    for call in (
        lambda: world.action("x" * 100_000, minutes="y" * 100_000),
        lambda: world.action("eat", minutes=5, when="money>1>" * 10_000),
        lambda: world.direct("z" * 100_000, "sleep"),
    ):
        with pytest.raises(tyrell.TyrellError) as error:
            call()
        assert len(str(error.value)) < 400


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"config": {"idel": 5}}, "config: has no field 'idel'. Did you mean 'idle'?"),
        ({"config": {"idle": 0}}, "config: idle must be at least 0.5, got 0"),
        ({"config": {"window": 0}}, "config: window must be from 0.01 to 1440, got 0"),
        ({"start": -1}, "start: must be at least 0, got -1"),
        ({"seed": 1.5}, "seed: must be text, got 1.5"),
        ({"workers": -1}, "workers: must be from 0 to 256, got -1"),
        ({"modules": ["revery"]}, "modules: there is no 'revery'."),
        ({"module_config": {"revery": {}}}, "module_config names an unknown module, 'revery'"),
        ({"shell": {"travel": 5}}, "shell: travel must be a function, got 5"),
        ({"extra": [object()]}, "extra: a module is an object with a name"),
    ],
)
def test_bad_settings_are_refused(create, settings, message):
    with pytest.raises(tyrell.DefinitionError) as error:
        create(**settings)

    assert message in str(error.value)


BAD_INPUTS = [
    (
        lambda w: w.direct("anie", "sleep"),
        "direct: person names an unknown person, 'anie'. Did you mean 'annie'?",
    ),
    (
        lambda w: w.direct("annie", "slep"),
        "direct: do names an unknown action, 'slep'. Did you mean 'sleep'?",
    ),
    (lambda w: w.direct("annie", "sleep", at="forj"), "at names an unknown place, 'forj'"),
    (lambda w: w.direct("annie", "sleep", untl=9), "has no field 'untl'. Did you mean 'until'?"),
    (lambda w: w.direct("annie", "sleep", until=1), "until is a time after now, 5, got 1"),
    (lambda w: w.direct("annie", "sleep", rank=NAN), "rank must be a finite number, got nan"),
    (lambda w: w.direct("annie", at="hut"), "direct: say what to do"),
    (lambda w: w.direct("annie", "*"), "needs a place"),
    (lambda w: w.direct("annie", "*", at="target"), 'direct: at="target" needs a target'),
    (lambda w: w.direct("departed", "sleep"), "'departed' is gone"),
    (lambda w: w.direct(), "direct: person is required"),
    (lambda w: w.report("annie", "faild"), "outcome cannot be 'faild'. Did you mean 'failed'?"),
    (lambda w: w.report("annie", "done", serial=1.5), "serial must be a whole number"),
    (lambda w: w.interrupt("absent"), "'absent' is away"),
    (lambda w: w.interrupt("annie", "now"), "interrupt takes id"),
    (lambda w: w.relocate("annie", "mor"), "Did you mean 'moor'?"),
    (lambda w: w.set_need("annie", "hungr", 0), "need names an unknown need, 'hungr'"),
    (lambda w: w.set_need("annie", "hunger", 50), "set_need: level must be from 0 to 1, got 50"),
    (lambda w: w.reward("annie", "sleep", math.inf), "amount must be a finite number"),
    (lambda w: w.follow("annie", "annie"), "cannot follow themselves"),
    (lambda w: w.follow("annie", "departed"), "follow: 'departed' is gone"),
    (lambda w: w.away("annie", -1), "away: until must be at least 0, got -1"),
    (lambda w: w.bring_back("annie"), "'annie' is not away"),
    (lambda w: w.remove(["annie"]), "remove: id must be text"),
    (lambda w: w.redefine("annie", hom="hut"), "cannot change 'hom'. Did you mean 'home'?"),
    (lambda w: w.redefine("annie", name="Ann", home="hutt"), "home names an unknown place, 'hutt'"),
    (lambda w: w.redefine("annie", traits={"wit": "high"}), "traits.wit must be a number"),
    (lambda w: w.redefine("departed", name="Ann"), "'departed' is gone"),
    (lambda w: w.fact("", 1), "fact: key must not be empty"),
    (lambda w: w.fact("x", NAN), "fact: value must be plain JSON data, but nan is not a finite"),
    (lambda w: w.fact("x", {1: 2}), "keys must be text"),
    (lambda w: w.keep("x", {1}), "keep: value must be plain JSON data, but a set"),
    (lambda w: w.keep("x", LOOP), "nested too deeply"),
    (lambda w: w.keep("x", 2**64), "fit in 64 bits"),
    (lambda w: w.at("noon", "bell"), "at: time must be a number, got 'noon'"),
    (lambda w: w.at(1e20, "bell"), "at: time must be from"),
    (lambda w: w.log("note", data=[1]), "log: data must be a table"),
    (lambda w: w.did("player", "robbed", seen_by="annie"), "did: seen_by must be a list"),
    (lambda w: w.sense("shout", seen_by=["anie"]), "seen_by names an unknown person, 'anie'"),
    (
        lambda w: w.input("nock"),
        "input: name names an unknown input, 'nock'. Did you mean 'knock'?",
    ),
    (lambda w: w.tune("cor", {}), "no module 'cor' to tune. Did you mean 'core'?"),
    (
        lambda w: w.tune("core", {"top": 1, "idel": 5}),
        "no setting 'idel' that can be tuned during play. Did you mean 'idle'?",
    ),
    (lambda w: w.tune("core", {"top": "many"}), "tune: top must be a number, got 'many'"),
    (lambda w: w.tune("core", {"budget_ms": 9}), "no setting 'budget_ms' that can be tuned"),
    (lambda w: w.tune("core", {"idle": 5}, "annie"), "that can be tuned for one person"),
    (lambda w: w.tune("core", {"needs": -1}, "annie"), "needs must be at least 0, got -1"),
    (lambda w: w.advance(-1), "advance: minutes must be at least 0, got -1"),
    (lambda w: w.advance(NAN), "advance: minutes must be a finite number"),
    (lambda w: w.on("arive", print), "no event 'arive'. Did you mean 'arrive'?"),
    (lambda w: w.on("arrive", None), "the listener must be a function"),
    (lambda w: w.why("anie"), "why: id names an unknown person, 'anie'"),
    (lambda w: w.need_of("annie", "hungr"), "Did you mean 'hunger'?"),
    (lambda w: w.ring.travel("hut", "wel"), "ring.travel: to names an unknown place, 'wel'"),
    (lambda w: w.lang.test("money>"), "lang.test: condition[0] cannot be 'money>'"),
    (lambda w: w.lang.value("money>1"), "lang.value: term cannot be 'money>1'"),
]


def test_a_bad_input_changes_nothing_and_is_not_recorded(world):
    world.advance(5)
    before = world.hash(), world.esper.size().inputs

    wrong = []
    for call, message in BAD_INPUTS:
        with pytest.raises(tyrell.InputError) as error:
            call(world)
        wrong += [(message, str(error.value))] * (message not in str(error.value))
        assert (world.hash(), world.esper.size().inputs) == before, message

    assert wrong == []


def test_a_bad_input_in_the_past_keeps_the_future(world):
    world.advance(10)
    world.fact("later", True)
    world.seek(5)

    with pytest.raises(tyrell.InputError):
        world.bring_back("annie")

    world.seek(10)
    assert world.fact("later")


@pytest.mark.parametrize(
    ("settings", "fields", "message"),
    [
        ({}, {"considerations": {"input": lambda ctx: NAN, "name": "luck"}}, "luck gave NaN"),
        ({}, {"considerations": {"input": "hour", "curve": lambda x: NAN}}, "a curve gave NaN"),
        ({"shell": {"travel": lambda a, b, ctx: -1}}, {}, "gave -1.0 minutes from hut to well"),
        ({"shell": {"travel": lambda a, b, ctx: NAN}}, {}, "shell.travel gave NaN"),
    ],
)
def test_a_callback_that_gives_no_usable_number_stops_the_run(village, settings, fields, message):
    world = village(**settings)
    world.action("fetch", minutes=5, at="well", base=1, **fields)
    world.person("ann", home="hut")

    with pytest.raises(tyrell.RegionFailed, match=f"'ann', in action 'fetch'.*{message}"):
        world.advance(1)


def test_a_closed_world_says_so(world):
    world.close()

    for call in (world.hash, world.people, lambda: world.advance(1), lambda: world.person("bob")):
        with pytest.raises(tyrell.TyrellError, match="closed"):
            call()
