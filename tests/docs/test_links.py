"""Links between the pages, and the two lists of them."""

import re

import pytest

from support.manual import PAGES
from wits.host import bundle

LINKING = [
    *PAGES,
    bundle.ROOT / "CHANGELOG.md",
    bundle.ROOT / "CONTRIBUTING.md",
    *sorted(bundle.MODELS.glob("*.md")),
]


def from_root(page):
    return page.relative_to(bundle.ROOT).as_posix()


def links(page):
    """Each one's file and anchor."""
    found = re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text("utf-8"))
    return [(page.parent / target if target else page, anchor) for target, anchor in found]


def anchors(page):
    headings = re.findall("(?m)^#+ (.*)", page.read_text("utf-8"))
    return [re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in headings]


@pytest.mark.parametrize("page", LINKING, ids=from_root)
def test_every_link_leads_somewhere(page):
    broken = [
        f"{file}#{anchor}"
        for file, anchor in links(page)
        if not file.exists() or (anchor and anchor not in anchors(file))
    ]
    assert broken == []


@pytest.mark.parametrize("contents", ["README.md", "docs/README.md"])
def test_the_contents_list_every_page(contents):
    page = bundle.ROOT / contents
    listed = {file for file, _ in links(page)} | {page}
    assert set((bundle.ROOT / "docs").glob("*.md")) <= listed
