"""The manual's examples run, its links lead somewhere, and it leaves nothing out."""

import re
from pathlib import Path

import pytest

import tyrell_actors as tyrell
from tyrell_actors.module import Hooks

ROOT = Path(__file__).resolve().parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
BLOCK = re.compile(r"^```python\n(.*?)^```$", re.MULTILINE | re.DOTALL)
FILE = re.compile(r'^```\w+ title="([\w.]+)"\n(.*?)^```$', re.MULTILINE | re.DOTALL)
"""A block with a title is written to a file of that name, for the page's code to read."""
LINK = re.compile(r"\]\((?!\w+:)([^)#\s]*)#?([^)\s]*)\)")


def name_of(page):
    return page.relative_to(ROOT).as_posix()


@pytest.mark.parametrize(
    "page", [page for page in PAGES if BLOCK.search(page.read_text("utf-8"))], ids=name_of
)
def test_the_examples_on_a_page_run(page, tmp_path, monkeypatch):
    """A page's `python` blocks share one namespace."""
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


def prose_of(page):
    return re.sub(r"(?s)```.*?```", "", page.read_text("utf-8"))


def links_of(page):
    """(file, anchor) pairs. Either part may be left out of a link."""
    text = re.sub(r"`[^`\n]*`", "", prose_of(page))
    return [
        ((page.parent / path).resolve() if path else page, anchor)
        for path, anchor in LINK.findall(text)
    ]


def anchors_of(page):
    """As GitHub makes them from headings."""
    headings = re.findall(r"(?m)^#+ (.*)", prose_of(page))
    return {re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-") for heading in headings}


def test_every_link_leads_to_a_file_and_a_heading_that_exist():
    broken = [
        (name_of(page), file.name, anchor)
        for page in [*PAGES, ROOT / "CHANGELOG.md", *ROOT.glob("examples/**/README.md")]
        for file, anchor in links_of(page)
        if not file.exists() or (anchor and anchor not in anchors_of(file))
    ]
    assert broken == []


def test_the_readme_links_to_every_page():
    linked = {file for file, _ in links_of(ROOT / "README.md")}
    written = [page for page in PAGES[1:] if page.parent.name != "reference"]
    assert [name_of(page) for page in written if page not in linked] == []


def test_the_page_on_modules_covers_every_hook_and_attribute():
    text = prose_of(ROOT / "docs/writing-a-module.md")
    names = {*vars(Hooks), *vars(tyrell.Module), *tyrell.Module.__annotations__}
    public = sorted(name for name in names if not name.startswith("_"))
    assert [name for name in public if not re.search(rf"`(self\.)?{name}[`(]", text)] == []
