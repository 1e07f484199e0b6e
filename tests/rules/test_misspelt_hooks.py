import pytest

import tyrell_actors as tyrell


def warnings_for(create, caplog, *methods, base=tyrell.Module):
    members = dict.fromkeys(methods, lambda self, *args: None)
    create(modules=[], extra=[type("Mine", (base,), {"name": "mine", **members})()])
    return [record.message for record in caplog.records]


@pytest.mark.parametrize("base", [tyrell.Module, object])
@pytest.mark.parametrize(
    ("method", "hook"),
    [("arived", "arrived"), ("edned", "ended"), ("start", "started"), ("atach", "attach")],
)
def test_a_near_miss_of_a_hook_gets_one_warning(create, caplog, capsys, base, method, hook):
    (warning,) = warnings_for(create, caplog, method, base=base)

    assert f"method='mine.{method}', hook='{hook}'" in warning
    assert capsys.readouterr().out == ""


@pytest.mark.parametrize(
    "methods",
    [
        ["mud_on", "wash", "felt", "get", "pay"],
        ["_arived"],
        ["arrive", "arrived"],
        ["pack"],
        ["told", "lived", "learnt", "plan_ended", "errand_ended", "regrouped", "retiered"],
    ],
)
def test_helpers_and_real_hooks_get_none(create, caplog, methods):
    assert warnings_for(create, caplog, *methods) == []
