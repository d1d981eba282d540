"""The README and the pages under docs/ hold together."""

import re
from collections import Counter
from functools import cache
from itertools import pairwise
from pathlib import Path
from urllib.parse import unquote, urlsplit

from markdown_it import MarkdownIt

from tests.screenshots import IMAGES, PICTURES

ROOT = Path(__file__).resolve().parents[1]
README = ROOT / "README.md"
PAGES = [README, *sorted((ROOT / "docs").rglob("*.md"))]


@cache
def tokens(page):
    return MarkdownIt().enable("table").parse(page.read_text("utf-8"))


def anchors(page):
    """The names that GitHub gives the page's headings. A repeated heading gets a number."""
    seen, names = Counter(), set()
    for before, token in pairwise(tokens(page)):
        if before.type == "heading_open":
            words = "".join(child.content for child in token.children)
            name = re.sub(r"[^\w\- ]", "", words.lower()).replace(" ", "-")
            names.add(f"{name}-{seen[name]}" if seen[name] else name)
            seen[name] += 1
    return names


def links(page):
    """The file and the anchor of each relative link and picture."""
    for token in tokens(page):
        for child in token.children or ():
            if child.type in ("link_open", "image"):
                address = urlsplit(child.attrs.get("href") or child.attrs["src"])
                if not address.scheme:
                    target = (page.parent / unquote(address.path)).resolve() if address.path else page
                    yield target, unquote(address.fragment)


def test_every_link_leads_to_a_file_and_a_heading():
    broken = [
        f"{page.relative_to(ROOT)}: {target.name}#{anchor}"
        for page in PAGES
        for target, anchor in links(page)
        if not target.exists() or (anchor and anchor not in anchors(target))
    ]
    assert broken == []


def test_the_readme_lists_every_page():
    listed = {target for target, _ in links(README)}
    assert set(PAGES) - listed == {README}


def test_every_picture_is_shown_and_is_made_by_the_script():
    shown = {target for page in PAGES for target, _ in links(page) if target.parent == IMAGES}
    assert shown == set(IMAGES.iterdir()) == {IMAGES / f"{name}.webp" for name in PICTURES}
