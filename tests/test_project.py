"""The project's own files: the Python reference, the manual's links, and the size of folders."""

import re
from collections import Counter

import pytest
from python_reference import reference

from helpers.support import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def anchors(page):
    headings = re.findall(r"^#+ (.+)$", page.read_text(encoding="utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def test_the_python_reference_is_complete_and_current():
    page = (ROOT / "docs" / "python.md").read_text(encoding="utf-8")
    assert page == reference(), "run `make reference`"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_in_the_manual_lead_somewhere(page):
    links = re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8"))
    for path, anchor in links:
        target = page.parent / path if path else page
        assert target.exists(), path
        assert not anchor or anchor in anchors(target), f"{path}#{anchor}"


def test_no_folder_holds_more_than_sixteen_source_files():
    sources = (
        it for it in (ROOT / "src").rglob("*") if it.suffix in (".py", ".pyi", ".js", ".css", ".ts")
    )
    assert [it for it, count in Counter(it.parent for it in sources).items() if count > 16] == []
