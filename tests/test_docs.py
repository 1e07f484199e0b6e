"""Runs every `python` block of the README and docs/. A page's blocks share one namespace."""

import re
from pathlib import Path

import pytest

import tyrell_actors as tyrell

ROOT = Path(__file__).resolve().parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
BLOCK = re.compile(r"^```python\n(.*?)^```$", re.MULTILINE | re.DOTALL)
FILE = re.compile(r'^```\w+ title="([\w.]+)"\n(.*?)^```$', re.MULTILINE | re.DOTALL)
"""A block with a title is written to a file of that name, for the page's code to read."""
LINK = re.compile(r"\]\((?!\w+:)([^)#\s]+)[^)]*\)")


def name_of(page):
    return page.relative_to(ROOT).as_posix()


@pytest.mark.parametrize(
    "page", [page for page in PAGES if BLOCK.search(page.read_text("utf-8"))], ids=name_of
)
def test_the_examples_on_a_page_run(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    text = page.read_text("utf-8")
    for name, content in FILE.findall(text):
        Path(name).write_text(content, "utf-8")
    namespace = {"__name__": "__main__"}
    try:
        for block in BLOCK.finditer(text):
            # The padding makes a traceback show the page's own line numbers.
            source = "\n" * text.count("\n", 0, block.start(1)) + block[1]
            exec(compile(source, page, "exec"), namespace)
    finally:
        for value in namespace.values():
            if isinstance(value, tyrell.World):
                value.close()


def test_every_link_between_pages_leads_somewhere():
    broken = [
        (name_of(page), target)
        for page in PAGES
        for target in LINK.findall(re.sub(r"(?s)```.*?```|`[^`\n]*`", "", page.read_text("utf-8")))
        if not (page.parent / target).exists()
    ]
    assert broken == []
