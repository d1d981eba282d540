"""Entering a result at the desk, and players reporting their own."""

from collections.abc import Iterable
from dataclasses import replace
from datetime import date, timedelta

from sqlalchemy import select
from sqlalchemy.orm import aliased

from rookready.base.access.viewer import Viewer
from rookready.base.database import db
from rookready.core.clubs import audit
from rookready.core.clubs.actions import Actor, user_action
from rookready.core.clubs.audit import Action
from rookready.core.clubs.models import Club
from rookready.core.events.checks import check_not_completed, latest_playable_day
from rookready.core.events.days import day_offer, reported_day
from rookready.core.events.fixtures import Fixture
from rookready.core.events.formats import rules_of
from rookready.core.events.games import correct_game, details_of
from rookready.core.events.models import Entry, Event, Game, Round, Section, Status
from rookready.core.events.results import PLAYED, Result
from rookready.core.events.titles import describe_game, event_title
from rookready.features.hall import log_actions
from rookready.sdk import Refusal, gettext

_DAYS_TO_REPORT = 15


class Conflict(Refusal):
    """The game has changed since the person saw it, or has a result that they may not mean to replace."""


@user_action
def enter_result(
    actor: Actor, game: Game, result: Result | None, seen_version: int, day: date | None = None
) -> bool:
    """Set a game's result, or clear it with None, and say whether that changed it.

    Without `day`, a correction keeps the game's day, and a cleared game goes back to its round's.
    """
    if result is game.result and day in (None, game.day):
        return False
    check_seen(game, seen_version)
    if result and day is None:
        offer = day_offer(actor.club, game.round, game)
        day = offer.unasked_day if offer else game.day
    correct_game(actor, game, replace(details_of(game), result=result, played_on=day))
    return True


@user_action
def postpone_game(actor: Actor, game: Game, seen_version: int, *, postponed: bool) -> None:
    check_not_completed(game.round.section.event)
    if game.postponed is not postponed:
        check_seen(game, seen_version)
        if game.result:
            raise Refusal(gettext("This game has a result. Clear it first."))
        game.postponed = postponed
        game.note_change()
        _log(actor, log_actions.POSTPONED if postponed else log_actions.RESUMED, game)


def own_side(game: Game | Fixture, viewer: Viewer) -> Entry | None:
    """The player for whom the viewer may report.

    Someone who looks after both players speaks for one only, so that they can't confirm their own report.
    """
    if game.black is None:
        return None
    sides = [entry for entry in game.players if entry.member_id in viewer.family]
    return min(sides, key=lambda entry: entry.member_id != viewer.member_id, default=None)


def reportable_days(club: Club, game: Game) -> list[date]:
    """The days that a player can choose from, the latest first. There are none before the event has begun."""
    days = {report.day for report in game.reports}
    if rules_of(game.round.section).is_played_in_any_order:
        return recent_days(club, game.round.section.event, also=days)
    if offer := day_offer(club, game.round, game):
        days |= {offer.today, offer.today - timedelta(days=1), offer.due or offer.today}
    else:
        days.add(game.day)
    first_day = game.round.section.event.starts_on
    return sorted((day for day in days if first_day <= day <= latest_playable_day(club)), reverse=True)


def recent_days(club: Club, event: Event, also: Iterable[date] = ()) -> list[date]:
    """The days that a game without a planned day can be reported for, the latest first."""
    today = today_in(club, event)
    days = {today - timedelta(days=ago) for ago in range(_DAYS_TO_REPORT)}.union(also)
    return sorted((day for day in days if day >= event.starts_on), reverse=True)


def today_in(club: Club, event: Event) -> date:
    """The evening that is going on, unless the event began only after its midnight."""
    return event.starts_on if event.starts_on == club.today() else club.playing_day()


@user_action
def report_result(
    actor: Actor,
    viewer: Viewer,
    game: Game,
    result: Result | None,
    seen_version: int,
    day: date | None = None,
) -> None:
    """Report a result, which counts once the other side gives the same result and day. None takes a report back.

    Without `day`, it is the day of the other side's report, if there is one.
    """
    side = own_side(game, viewer)
    if side is None or result not in (None, *PLAYED):
        raise Refusal(gettext("Only a player or their guardian can report a win, a draw or a loss."))
    if game.result is not None and game.result is result:
        return
    check_seen(game, seen_version)
    if game.result is not None:
        raise Refusal(gettext("This game has its result. If that is wrong, tell the director."))
    day = _day_to_report(actor.club, game, side, day) if result else None
    if (side, result, day) in game.reports:
        return
    if side is game.white:
        game.white_says, game.white_says_day = result, day
    else:
        game.black_says, game.black_says_day = result, day
    if result is None:
        _log(actor, log_actions.REPORT_TAKEN_BACK, game)
        return
    own_day = None if day == game.round.day else day
    facts = {log_actions.REPORTED_RESULT: result.term, log_actions.REPORTED_DAY: own_day}
    _log(actor, log_actions.REPORTED, game, facts)
    if game.white_says is game.black_says and reported_day(game, result):
        enter_result(actor, game, result, seen_version, day)


def _day_to_report(club: Club, game: Game, side: Entry, chosen: date | None) -> date:
    days = reportable_days(club, game)
    if not days:
        raise Refusal(gettext("This event hasn't begun yet. Give the result to a director."))
    if chosen in days:
        return chosen
    if chosen:
        raise Refusal(gettext("Not saved. Choose one of the days shown, or give the result to a director."))
    for report in game.reports:
        if report.side is not side:
            return report.day
    offer = day_offer(club, game.round, game)
    return offer.unasked_day if offer else game.day


def own_games(club: Club, viewer: Viewer) -> list[Game]:
    """The family's games in running events: all without a result, and those of a latest round that isn't past.

    The games of a grid are left out, since each of its players has one card for them all.
    """
    entries = select(Entry.id).where(Entry.member_id.in_(viewer.family))
    running = select(Section.id).join(Event).where(Event.club_id == club.id, Event.status == Status.RUNNING)
    later = aliased(Round)
    is_latest = (
        ~select(later.id)
        .where(
            later.section_id == Round.section_id, later.number > Round.number, later.paired_order.is_not(None)
        )
        .exists()
    )
    theirs = Game.white_id.in_(entries) | Game.black_id.in_(entries)
    query = (
        select(Game)
        .join(Round)
        .where(Round.section_id.in_(running), theirs, Game.result.is_(None) | is_latest)
    )
    games = db.session.scalars(query.order_by(Round.id, Game.board))
    today = club.playing_day()
    boards = [game for game in games if game.round.is_knockout or not _is_in_a_grid(game)]
    shown = [game for game in boards if game.result is None or game.day >= today]
    # The board to go to now comes first, and then the other open games from the earliest on.
    return sorted(shown, key=lambda game: (game.result is not None, not _is_on_now(game, today), game.day))


def _is_in_a_grid(game: Game) -> bool:
    return rules_of(game.round.section).is_played_in_any_order


def _is_on_now(game: Game, today: date) -> bool:
    section = game.round.section
    if rules_of(section).rounds_are_played_together and game.round is not section.latest_round:
        return False
    return game.day == today and not game.postponed


def _log(actor: Actor, action: Action, game: Game, facts: audit.Facts | None = None) -> None:
    what = action(game=describe_game(game), event=event_title(game.round.section.event))
    audit.record(actor, what, after=facts, member_ids=[entry.member_id for entry in game.players])


def check_seen(game: Game, seen_version: int) -> None:
    if seen_version == game.version:
        return
    title = describe_game(game)
    if game.result:
        message = gettext(
            "Not saved, as this board has changed. It is now %(game)s: %(result)s.",
            game=title,
            result=game.result.mid_sentence,
        )
    elif game.postponed:
        message = gettext("Not saved, as this board has changed. It is now %(game)s: postponed.", game=title)
    else:
        message = gettext("Not saved, as this board has changed. It is now %(game)s: no result.", game=title)
    raise Conflict(message)
