"""A member's games, grouped by event and put into words. Rating histories are built on this."""

from collections.abc import Iterable, Sequence
from itertools import chain, groupby
from typing import Literal

from flask import url_for
from sqlalchemy import select

from rookready.base.database import db
from rookready.base.web.paging import Page, page_of
from rookready.core.clubs.models import Club
from rookready.core.events.formats import rules_of
from rookready.core.events.models import Entry, Event, Game, Section, round_title
from rookready.core.events.results import BYES
from rookready.core.members.roster import people_among
from rookready.core.ratings.cache import ledger_of
from rookready.core.ratings.ledger import LedgerGame
from rookready.core.ratings.outcomes import outcome, outcome_with_colour
from rookready.core.ratings.timeline import Step, Timeline
from rookready.sdk import EventEntry, GameLine, Move, gettext

EVENTS_PER_PAGE = 12


def page_of_runs(
    steps: Iterable[Step], timeline: Timeline, number: int, size: int = EVENTS_PER_PAGE
) -> Page[list[Step]]:
    """A page of runs, the newest first. A run is either consecutive games of one event, or one correction."""
    ordered = sorted(steps, key=timeline.position)
    runs = [list(run) for _, run in groupby(ordered, key=_run_key)]
    runs.reverse()
    return page_of(runs, number, size)


def _run_key(step: Step) -> tuple[str, int]:
    if isinstance(step, LedgerGame):
        return "event", step.round.event_id
    return "correction", step.id


def games_among(steps: Iterable[Step]) -> list[LedgerGame]:
    return [step for step in steps if isinstance(step, LedgerGame)]


def opponents_in(games: Iterable[LedgerGame], member_id: int) -> set[int]:
    return {opponent_id for game in games if (opponent_id := game.opponent_of(member_id))}


class GameDescriber:
    """Puts some of one member's games into words. It fetches the names that they need all at once."""

    def __init__(self, club: Club, member_id: int, games: Sequence[LedgerGame]) -> None:
        self._member_id = member_id
        self._people = people_among(club, opponents_in(games, member_id))
        sections = _sections_with_event_names(games)
        self._event_names = {section.event_id: name for section, name in sections}
        self._grid_ids = {section.id for section, _ in sections if rules_of(section).is_played_in_any_order}
        self._guest_names = _guest_names(games)

    def line(self, game: LedgerGame, move: Move | None, not_counted: str | None) -> GameLine:
        opponent_id = game.opponent_of(self._member_id)
        opponent = self._people.get(opponent_id) if opponent_id else None
        score = game.score_of(self._member_id)
        colour = self._colour(game)
        return GameLine(
            day=game.day,
            round=self._round(game),
            opponent=opponent.label if opponent else self._guest_names.get(game.id),
            opponent_url=url_for("members.profile", member_id=opponent.id) if opponent else None,
            colour=colour,
            score=score,
            outcome=outcome(game.result, score),
            move=move,
            not_counted=not_counted,
            game_id=game.id,
            opponent_id=opponent_id,
            outcome_with_colour=outcome_with_colour(game.result, score, colour) if colour else "",
        )

    def entry(self, last: LedgerGame, timeline: Timeline, lines: Sequence[GameLine]) -> EventEntry:
        """The entry for a run of games, of which `last` is the last."""
        moves = [line.move for line in lines if line.move]
        event_id = last.round.event_id
        name = self._event_names.get(event_id, gettext("A deleted event"))
        return EventEntry(
            day=timeline.day(last) if last.round.event_is_completed else last.day,
            name=gettext("Casual games") if last.round.is_casual else name,
            url=url_for("events.show", event_id=event_id),
            in_progress=not last.round.event_is_completed,
            games=lines,
            before=moves[0].before if moves else None,
            after=moves[-1].after if moves else None,
            event_id=event_id,
        )

    def _round(self, game: LedgerGame) -> str:
        if game.round.is_casual or (game.round.section_id in self._grid_ids and not game.round.is_knockout):
            return ""
        return round_title(game.round.number, game.round.is_knockout)

    def _colour(self, game: LedgerGame) -> Literal["white", "black"] | None:
        if game.result in BYES or not game.colours_known:
            return None
        return "white" if game.white == self._member_id else "black"


def _sections_with_event_names(games: Sequence[LedgerGame]) -> list[tuple[Section, str]]:
    section_ids = {game.round.section_id for game in games}
    if not section_ids:
        return []
    query = select(Section, Event.name).join(Event).where(Section.id.in_(section_ids))
    return [(section, name) for section, name in db.session.execute(query)]


def _guest_names(games: Sequence[LedgerGame]) -> dict[int, str]:
    """The guest's name in each game that has one, by the game's id."""
    game_ids = [game.id for game in games if game.white is None or game.black is None]
    if not game_ids:
        return {}
    query = (
        select(Game.id, Entry.guest_name)
        .join(Entry, (Entry.id == Game.white_id) | (Entry.id == Game.black_id))
        .where(Game.id.in_(game_ids), Entry.member_id.is_(None))
    )
    return dict(db.session.execute(query).all())


def game_list(club: Club, member_id: int, number: int) -> Page[EventEntry]:
    """One page of a member's games by event, with the results but no ratings."""
    page = page_of_runs(ledger_of(club).games_by_member.get(member_id, ()), Timeline(), number)
    describer = GameDescriber(club, member_id, games_among(chain.from_iterable(page.items)))
    entries = [_unrated_entry(describer, games_among(run)) for run in page.items]
    return Page(entries, page.number, page.last, page.total)


def latest_entry(club: Club, member_id: int) -> EventEntry | None:
    """The newest entry of a member's `game_list`."""
    runs = page_of_runs(
        ledger_of(club).games_by_member.get(member_id, ()), Timeline(), number=1, size=1
    ).items
    if not runs:
        return None
    games = games_among(runs[0])
    return _unrated_entry(GameDescriber(club, member_id, games), games)


def _unrated_entry(describer: GameDescriber, games: Sequence[LedgerGame]) -> EventEntry:
    timeline = Timeline()
    lines = [describer.line(game, None, timeline.why_not_counted(game)) for game in games]
    return describer.entry(games[-1], timeline, lines)
