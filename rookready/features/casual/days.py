"""Keeping casual games in a hidden event for each day, and correcting them there.

Such an event is completed from the start and rates each game on its day, so nothing ever waits for it.
"""

from datetime import date

from sqlalchemy import Select, select

from rookready.base.database import db
from rookready.core.clubs import audit
from rookready.core.clubs.actions import Actor, user_action
from rookready.core.clubs.models import Club
from rookready.core.events import log_actions as labels
from rookready.core.events.checks import check_has_come
from rookready.core.events.formats.by_hand import BY_HAND
from rookready.core.events.games import check_seen
from rookready.core.events.models import Entry, Event, Game, Kind, Round, Section, Status
from rookready.core.events.time_control import TimeControl
from rookready.core.events.titles import describe_game
from rookready.core.members.models import Member
from rookready.features.casual import log_actions
from rookready.features.casual.played import Played
from rookready.sdk import Refusal, gettext, lazy_gettext

DAY_NAME = lazy_gettext("Casual games")


def casual_games(club: Club) -> Select[Game]:
    query = select(Game).join(Round).join(Section).join(Event)
    return query.where(Event.club_id == club.id, Event.kind == Kind.CASUAL)


def store_game(club: Club, played: Played, *, rated: bool) -> Game:
    """Call it inside a `user_action`."""
    check_has_come(club, played.day)
    round_ = _round_of(club, played.day)
    game = Game(
        club_id=club.id,
        board=max((game.board for game in round_.games), default=0) + 1,
        white=_entry_of(round_.section, played.white),
        black=_entry_of(round_.section, played.black),
        result=played.result,
        rated=rated,
        time_control=played.time_control,
    )
    _give_games_their_own_clocks(round_.section)
    round_.games.append(game)
    db.session.flush()
    return game


def clock_of(game: Game) -> TimeControl | None:
    section = game.round.section
    return game.time_control or section.time_control or section.event.time_control


@user_action
def correct_casual_game(actor: Actor, game: Game, played: Played, *, rated: bool, seen_version: int) -> Game:
    """Give the game as it is now stored, which is a new one if its day has changed."""
    check_seen(game, seen_version)
    entries = {entry.member: entry for entry in game.players}
    if set(entries) != {played.white, played.black}:
        raise Refusal(gettext("The players of this game have changed. Open it again."))
    before = _facts(game)
    if played.day == game.day:
        _give_games_their_own_clocks(game.round.section)
        game.white, game.black = entries[played.white], entries[played.black]
        game.result, game.rated, game.time_control = played.result, rated, played.time_control
        game.note_change()
    else:
        moved = store_game(actor.club, played, rated=rated)
        moved.import_key, moved.import_id = game.import_key, game.import_id
        _drop(game)
        game = moved
    audit.record(actor, log_actions.CORRECTED(game=played.title), before, _facts(game), played.member_ids)
    return game


@user_action
def remove_casual_game(actor: Actor, game: Game) -> None:
    member_ids = [entry.member_id for entry in game.players]
    audit.record(actor, log_actions.REMOVED(game=describe_game(game)), _facts(game), None, member_ids)
    _drop(game)


def _round_of(club: Club, day: date) -> Round:
    that_day = select(Event).where(
        Event.club_id == club.id, Event.kind == Kind.CASUAL, Event.starts_on == day
    )
    for event in db.session.scalars(that_day.order_by(Event.id)).all():
        for round_ in event.rounds:
            if round_.day == day and not round_.is_knockout:
                return round_
    round_ = Round(club_id=club.id, number=1, paired_order=club.next_in_order())
    event = Event(
        club_id=club.id,
        kind=Kind.CASUAL,
        name=club.worded(DAY_NAME),
        starts_on=day,
        ends_on=day,
        status=Status.COMPLETED,
        completed_order=club.next_in_order(),
        rates_each_game=True,
        sections=[Section(club_id=club.id, format=BY_HAND.key, rounds=[round_])],
    )
    db.session.add(event)
    db.session.flush()
    return round_


def _entry_of(section: Section, member: Member) -> Entry:
    for entry in section.entries:
        if entry.member is member:
            return entry
    entry = Entry(club_id=section.club_id, member=member)
    section.entries.append(entry)
    return entry


def _give_games_their_own_clocks(section: Section) -> None:
    """An import gives its usual clock to the event, from which a game without a clock would inherit it."""
    event = section.event
    if event.time_control:
        for game in event.games:
            game.time_control = clock_of(game)
        event.time_control = None


def _drop(game: Game) -> None:
    """Delete the game, with the entries and the day that only it needed."""
    section, players = game.round.section, game.players
    game.round.games.remove(game)
    db.session.flush()
    if not section.event.games:
        db.session.delete(section.event)
        return
    still_playing = {entry for other in section.games for entry in other.players}
    for entry in players:
        if entry not in still_playing:
            section.entries.remove(entry)


def _facts(game: Game) -> audit.Facts:
    return {
        labels.WHITE: game.white.name,
        labels.BLACK: game.black.name if game.black else None,
        labels.RESULT: game.result.term if game.result else None,
        labels.RATED: game.rated,
        labels.DATE: game.day,
        labels.TIME_CONTROL: clock_of(game),
    }
