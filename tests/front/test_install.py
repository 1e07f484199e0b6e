import mailbox
import os
from importlib import import_module
from pathlib import Path

import tyrell_actors as tyrell

PACKAGES = ("tyrell_actors", "tyrell_regions", "tyrell_mailbox")


def hot_modules():
    for package in PACKAGES:
        folder = Path(import_module(package).__file__).parent
        for file in folder.rglob("*.py"):
            if file.read_text(encoding="utf-8").startswith("# Compiled by mypyc."):
                yield ".".join([package, *file.relative_to(folder).with_suffix("").parts])


def test_the_hot_modules_are_all_native_or_all_interpreted():
    # CI says which it has installed, so that it cannot test the tree's source twice.
    expected = os.environ.get("TYRELL_EXPECT_COMPILED", str(tyrell.COMPILED)) == "True"
    native = {not import_module(name).__file__.endswith(".py") for name in hot_modules()}
    assert native == {expected}
    assert tyrell.COMPILED is expected


def test_the_standard_mailbox_module_is_not_hidden():
    assert hasattr(mailbox, "Maildir")
