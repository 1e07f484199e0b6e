"""The quick check of arguments may accept only what the full one would, and as it would."""

from timewalk_scenes import valley

from tyrell_actors.api.shortcut import Shortcut
from tyrell_actors.definitions.references import first_problem
from tyrell_actors.definitions.schema import read, to_plain

VALUES = [
    *(None, True, 0, 1, -1, 3.0, 0.5, -0.5, 1e9, 1e301, 10**30, float("nan"), float("inf")),
    *("", "p0", "nobody", "hunger", "eat", "canteen", "quay", "done", "*", "Ōta", "\ud800"),
    *([], ["p0"], {"b": 1.0, "a": (2,)}, {1: 2}, object()),
]


def test_the_shortcut_agrees_with_the_full_reader_on_every_parameter_of_every_command(create):
    rules, accepted = valley(create, modules=None)._engine.rules, 0
    for command in rules.commands.values():
        for name, annotation in command.annotations().items():
            shortcut = Shortcut({name: annotation}, [None], 1)
            for value in VALUES:
                if (quick := shortcut.bind((value,), {}, rules)) is not None:
                    references, accepted = [], accepted + 1
                    full = read(annotation, value, references)
                    assert first_problem(references, rules) is None, (command.name, name, value)
                    assert repr(quick[0]) in (repr(full), repr(to_plain(full)))
    assert accepted > 500
