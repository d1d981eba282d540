"""The account of one player's score, in words."""

from fractions import Fraction
from functools import partial

from rookready.sdk import Step, fraction_text, gettext, ngettext, number_text, pgettext
from rookready_keizer.scoring import Reason, Scoring
from rookready_keizer.season import Entry, Season

VALUE_COLUMN = "value"
GAMES_COLUMN = "games"

_PRIVATE = (Reason.CLUB_DUTY, Reason.EXCUSED, Reason.EXCUSED_TOO_OFTEN, Reason.ABSENT)


def steps_of(player: int, season: Season, scoring: Scoring) -> list[Step]:
    if player not in season.accounts:
        return []
    steps = []
    if scoring.own_value:
        text = gettext("Own value before the latest round") if season.rounds else gettext("Own value")
        steps.append(Step(text, Fraction(season.values[player])))
    steps += [_step(player, entry, season, scoring) for entry in season.accounts[player].entries]
    place = season.order.index(player) + 1
    next_value = gettext(
        "Place %(place)s gives a value of %(value)s for the next round",
        place=place,
        value=scoring.value_of(place),
    )
    return [*steps, Step(next_value, column=VALUE_COLUMN)]


def _step(player: int, entry: Entry, season: Season, scoring: Scoring) -> Step:
    game = entry.game
    step = partial(
        Step,
        game_id=game.id if game else None,
        event_id=entry.round.event_id,
        day=game.day if game else entry.round.day,
        column=GAMES_COLUMN if game and game.is_played else "",
    )
    if entry.reason:
        share, value = scoring.shares[entry.reason], season.values[player]
        text = gettext(
            "%(reason)s: %(share)s × own value %(value)s",
            reason=_reason_text(entry.reason, scoring),
            share=fraction_text(share),
            value=value,
        )
        if entry.reason in _PRIVATE:
            return step(gettext("No game in this round"), share * value, private_text=text)
        return step(text, share * value)
    opponent = game.opponent_of(player) if game else None
    result = game.points_of(player) if game else None
    if game is None or opponent is None or result is None:
        return step(gettext("Waiting for a result"))
    text = gettext(
        "%(outcome)s: %(result)s × %(value)s, the opponent's value before the latest round",
        outcome=game.outcome_for(player),
        result=number_text(result),
        value=season.values[opponent],
    )
    return step(text, result * season.values[opponent])


def _reason_text(reason: Reason, scoring: Scoring) -> str:
    match reason:
        case Reason.BYE:
            return pgettext("a round without an opponent", "Bye")
        case Reason.OUTSIDER:
            return gettext("A game with someone outside the competition counts as a bye")
        case Reason.CLUB_DUTY:
            return gettext("Club duty")
        case Reason.EXCUSED:
            return gettext("Excused")
        case Reason.EXCUSED_TOO_OFTEN:
            return ngettext(
                "Excused, but over the limit of %(num)s round",
                "Excused, but over the limit of %(num)s rounds",
                scoring.most_excused,
            )
        case Reason.ABSENT:
            return gettext("Away without a word")
        case Reason.BEFORE_JOINING:
            return gettext("Before joining")
