import runpy
from pathlib import Path

DOCS = Path(__file__).parent.parent / "docs"


def test_the_reference_says_what_the_docstrings_say():
    pages = runpy.run_path(str(DOCS / "make_reference.py"))["pages"]()
    kept = {path.name: path.read_text(encoding="utf-8") for path in (DOCS / "reference").iterdir()}

    assert kept == pages, "run python docs/make_reference.py"
