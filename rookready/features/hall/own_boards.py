"""A game as one of its players, or their guardian, sees it on the home page."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

from sqlalchemy import select

from rookready.base.access.viewer import Viewer
from rookready.base.database import db
from rookready.core.clubs.models import Club
from rookready.core.events.fixtures import Fixture
from rookready.core.events.formats import rules_of
from rookready.core.events.models import Entry, Event, Game, Report, Section, Status
from rookready.core.events.queries import load_whole
from rookready.core.events.results import Result
from rookready.features.hall.results import own_side, recent_days, reportable_days
from rookready.sdk import gettext, pgettext
from rookready.sdk.text import fold


@dataclass(frozen=True)
class OwnBoard:
    game: Game | Fixture
    #: The player in the viewer's family.
    entry: Entry
    #: Whether that player is the viewer.
    is_me: bool
    #: The days that the viewer can report the game for. There are none if they can't report it.
    days: Sequence[date]

    @property
    def is_in_a_grid(self) -> bool:
        return isinstance(self.game, Fixture)

    @property
    def version(self) -> str:
        """What a report sends back, to say how the game stood when it was shown."""
        return self.game.state if isinstance(self.game, Fixture) else str(self.game.version)

    @property
    def is_white(self) -> bool:
        return self.entry is self.game.white

    @property
    def opponent(self) -> Entry | None:
        return self.game.black if self.is_white else self.game.white

    @property
    def own_report(self) -> Report | None:
        return next((report for report in self.game.reports if report.side is self.entry), None)

    @property
    def opponents_report(self) -> Report | None:
        return next((report for report in self.game.reports if report.side is not self.entry), None)

    @property
    def choices(self) -> dict[Result, str]:
        """The results that can be reported, in this player's words and with their win first."""
        win = Result.WHITE_WINS if self.is_white else Result.BLACK_WINS
        loss = Result.BLACK_WINS if self.is_white else Result.WHITE_WINS
        draw = pgettext("result of a game", "Draw")
        if self.is_me or self.entry.member is None:
            return {win: gettext("You won"), Result.DRAW: draw, loss: gettext("You lost")}
        name = self.entry.member.first_name
        return {
            win: gettext("%(name)s won", name=name),
            Result.DRAW: draw,
            loss: gettext("%(name)s lost", name=name),
        }


def own_boards(club: Club, games: Sequence[Game], viewer: Viewer) -> list[OwnBoard]:
    """One board for each player of these games who is in the viewer's family."""
    boards = []
    for game in games:
        for entry in game.players:
            if entry.member_id in viewer.family:
                days = reportable_days(club, game) if entry is own_side(game, viewer) else []
                boards.append(OwnBoard(game, entry, is_me=entry.member_id == viewer.member_id, days=days))
    return boards


@dataclass(frozen=True)
class StillToPlay:
    """One player's open games in a section that is played in any order."""

    entry: Entry
    is_me: bool
    #: Those with a report come first, and then the others by the opponent's name.
    boards: Sequence[OwnBoard]
    #: How many games the player has in all.
    total: int


def still_to_play(club: Club, viewer: Viewer) -> list[StillToPlay]:
    """One card for each grid and each player of the family who has games left in it."""
    entries = db.session.scalars(
        select(Entry)
        .join(Section)
        .join(Event)
        .where(Event.club_id == club.id, Event.status == Status.RUNNING, Entry.member_id.in_(viewer.family))
        .order_by(Entry.id)
    ).all()
    cards = [_card(club, viewer, each) for each in entries if rules_of(each.section).is_played_in_any_order]
    return [card for card in cards if card.boards]


def _card(club: Club, viewer: Viewer, entry: Entry) -> StillToPlay:
    section = entry.section
    load_whole(section.event)
    is_me = entry.member_id == viewer.member_id
    own = [fixture for fixture in rules_of(section).fixtures(section) if entry in fixture.players]
    own.sort(key=lambda fixture: (not fixture.reports, fold(fixture.opponent_of(entry).name)))
    boards = []
    for fixture in own:
        if fixture.is_open:
            days = recent_days(club, section.event, also=[report.day for report in fixture.reports])
            boards.append(OwnBoard(fixture, entry, is_me, days if entry is own_side(fixture, viewer) else []))
    return StillToPlay(entry, is_me, boards, len(own))
