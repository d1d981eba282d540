"""A club's own text in Markdown, such as an event's description."""

from collections.abc import Callable
from functools import cache

from markupsafe import Markup


def club_text(text: str) -> Markup:
    """HTML in the text is shown as it was typed, and so is a link to a script."""
    render = _renderer()
    return Markup(render(text))


@cache
def _renderer() -> Callable[[str], str]:
    from markdown_it import MarkdownIt  # slow to import

    markdown = MarkdownIt("commonmark", {"html": False, "breaks": True})
    # The policy allows no picture from elsewhere, and a heading would break the page's outline.
    return markdown.disable(["image", "heading", "lheading"]).render
