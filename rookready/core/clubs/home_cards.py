"""The cards that features put on a club's home page, which imports none of them."""

from collections.abc import Callable
from typing import NamedTuple

from markupsafe import Markup


class Moved(NamedTuple):
    """A card that belongs elsewhere than at its usual position, for now."""

    html: Markup
    position: int


#: Renders for the current viewer. It gives None if it has nothing to show them.
Card = Callable[[], Markup | Moved | None]

_LAST_ON_TOP = 10
_FIRST_AFTER_RATINGS = 20

_cards: list[tuple[int, Card]] = []


def home_card(position: int) -> Callable[[Card], Card]:
    """Show a function's HTML on the home page. The lowest position comes first.

    Up to 10 it goes across the top. From 11 to 19 it comes before the family's ratings, and from 20 after them.
    """

    def register(card: Card) -> Card:
        _cards.append((position, card))
        return card

    return register


class HomeCards(NamedTuple):
    on_top: list[Markup]
    before_ratings: list[Markup]
    after_ratings: list[Markup]


def render_home_cards() -> HomeCards:
    shown: list[tuple[int, Markup]] = []
    for position, card in _cards:
        rendered = card()
        if isinstance(rendered, Moved):
            shown.append((rendered.position, rendered.html))
        elif rendered:
            shown.append((position, rendered))
    cards = HomeCards([], [], [])
    for position, html in sorted(shown, key=lambda each: each[0]):
        if position <= _LAST_ON_TOP:
            cards.on_top.append(html)
        elif position < _FIRST_AFTER_RATINGS:
            cards.before_ratings.append(html)
        else:
            cards.after_ratings.append(html)
    return cards
