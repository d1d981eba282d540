"""How an event, a round and a game are named in messages and in the log."""

from rookready.base.terms import Phrase, Term
from rookready.core.events.models import Event, Game, Round
from rookready.sdk import lazy_gettext, lazy_pgettext

_EVENT = Term("event.title", lazy_gettext("%(name)s (%(day)s)"))
_ROUND = Term(
    "round.mention", lazy_pgettext("inside a sentence, after in or as its object", "round %(number)s")
)
_KNOCKOUT_ROUND = Term(
    "round.knockout_mention",
    lazy_pgettext("inside a sentence, after in or as its object", "round %(number)s (knockout)"),
)
_GAME = Term("game.players", lazy_gettext("%(white)s – %(black)s"))
_BYE = Term(
    "game.bye_of", lazy_pgettext("stands in any sentence where White – Black would", "the bye of %(player)s")
)


def event_title(event: Event) -> Phrase:
    return _EVENT(name=event.name, day=event.starts_on)


def describe_round(round_: Round) -> Phrase:
    """The round's name inside a sentence. A heading uses `Round.title`."""
    term = _KNOCKOUT_ROUND if round_.is_knockout else _ROUND
    return term(number=round_.number)


def describe_game(game: Game) -> Phrase:
    if game.black is None:
        return _BYE(player=game.white.name)
    return _GAME(white=game.white.name, black=game.black.name)
