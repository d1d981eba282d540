"""An event holds sections, which hold entries and rounds of games.

A blank date or time control is inherited: a game's from its round or section, and theirs from the event.
"""

from datetime import date, time
from enum import StrEnum
from typing import NamedTuple

from sqlalchemy import (
    BigInteger,
    Dialect,
    ForeignKey,
    String,
    Text,
    TypeDecorator,
    UniqueConstraint,
    false,
    true,
)
from sqlalchemy.orm import Mapped, mapped_column, relationship

from rookready.base.database import NEVER_REUSE_IDS, Base, stored_enum
from rookready.base.terms import Phrase, Term
from rookready.core.clubs.models import MAX_PLACE
from rookready.core.clubs.revision import FeedsRatings
from rookready.core.events.counting import Exclusion, exclusion, outsider_reason
from rookready.core.events.kind_wording import NIGHT_WORDING, TOURNAMENT_WORDING, KindWording
from rookready.core.events.results import FORFEITS, Result
from rookready.core.events.time_control import TimeControl, stored_time_control
from rookready.core.members.models import Member
from rookready.core.members.names import MAX_NAME
from rookready.sdk import lazy_gettext, pgettext

MAX_EVENT_NAME = 120
MAX_SECTION_NAME = 60
MAX_HOME_CLUB = 100
MAX_FEDERATION_IDS = 200
MAX_ROUND = 999
MAX_FORMAT_KEY = 20
MAX_DESCRIPTION = 4000
MAX_CANCEL_REASON = 200

_ROUND_TITLE = Term("round.title", lazy_gettext("Round %(number)s"))
_KNOCKOUT_TITLE = Term("round.knockout_title", lazy_gettext("Round %(number)s (knockout)"))


class StoredTimeControl(TypeDecorator[TimeControl]):
    impl = String(100)
    cache_ok = True

    def process_bind_param(self, value: TimeControl | None, dialect: Dialect) -> str | None:
        return value.stored if value else None

    def process_result_value(self, value: str | None, dialect: Dialect) -> TimeControl | None:
        return stored_time_control(value) if value else None


class Kind(StrEnum):
    NIGHT = "night"
    TOURNAMENT = "tournament"
    #: One day's casual games. Such an event is hidden: see `IS_LISTED`.
    CASUAL = "casual"

    @property
    def wording(self) -> KindWording:
        return TOURNAMENT_WORDING if self is Kind.TOURNAMENT else NIGHT_WORDING


class Status(StrEnum):
    DRAFT = "draft"
    RUNNING = "running"
    COMPLETED = "completed"

    @property
    def words(self) -> str:
        words = {
            Status.DRAFT: pgettext("state of an event", "Draft"),
            Status.RUNNING: pgettext("state of an event", "Running"),
            Status.COMPLETED: pgettext("state of an event", "Completed"),
        }
        return words[self]


class Event(FeedsRatings, Base):
    __tablename__ = "events"
    __table_args__ = NEVER_REUSE_IDS
    inert_columns = frozenset({"name", "kind", "imported", "public_token", "extended_from", "stamp"})
    toward_event = "id"

    id: Mapped[int] = mapped_column(primary_key=True)
    kind: Mapped[Kind] = mapped_column(stored_enum(Kind))
    name: Mapped[str] = mapped_column(String(MAX_EVENT_NAME))
    starts_on: Mapped[date]
    ends_on: Mapped[date]
    #: The last day that it had before a late round or game pushed that day out.
    extended_from: Mapped[date | None]
    status: Mapped[Status] = mapped_column(stored_enum(Status), default=Status.DRAFT)
    time_control: Mapped[TimeControl | None] = mapped_column(StoredTimeControl)
    counts_for_ratings: Mapped[bool] = mapped_column(default=True)
    #: Whether systems that wait for an event's completion count each of its games on its own day instead.
    rates_each_game: Mapped[bool] = mapped_column(default=False, server_default=false())
    #: The event's place among the completed ones. Reopening keeps it, so that nobody's history is reordered.
    completed_order: Mapped[int | None]
    #: A later import may add games to an event that an import made.
    imported: Mapped[bool] = mapped_column(default=False)
    #: The secret in the public link. Unlike a password it is kept as it is, since the link is shown again.
    public_token: Mapped[str | None] = mapped_column(String(40), index=True, unique=True)
    #: Renewed whenever anything in the event that can move a rating changes; see `clubs/revision.py`.
    stamp: Mapped[int] = mapped_column(BigInteger, default=0, server_default="0")

    sections: Mapped[list["Section"]] = relationship(
        back_populates="event", order_by="Section.id", cascade="all, delete-orphan"
    )
    plan: Mapped["EventPlan | None"] = relationship(cascade="all, delete-orphan")

    @property
    def is_completed(self) -> bool:
        return self.status is Status.COMPLETED

    @property
    def is_hidden(self) -> bool:
        return self.kind is Kind.CASUAL

    @property
    def rounds(self) -> list["Round"]:
        return [round_ for section in self.sections for round_ in section.rounds]

    @property
    def games(self) -> list["Game"]:
        return [game for round_ in self.rounds for game in round_.games]

    def matters_by_existing(self) -> bool:
        return False  # only its games move ratings


#: A condition for queries that list or count events. A hidden event only holds games, and nobody came to it.
IS_LISTED = Event.kind != Kind.CASUAL


class EventPlan(Base):
    """What members are told of an event beforehand. Times are by the club's clock."""

    __tablename__ = "event_plans"

    event_id: Mapped[int] = mapped_column(ForeignKey("events.id", ondelete="CASCADE"), primary_key=True)
    starts_at: Mapped[time | None]
    ends_at: Mapped[time | None]
    place: Mapped[str] = mapped_column(String(MAX_PLACE), default="")
    #: In Markdown.
    description: Mapped[str] = mapped_column(Text, default="")
    is_cancelled: Mapped[bool] = mapped_column(default=False)
    cancel_reason: Mapped[str] = mapped_column(String(MAX_CANCEL_REASON), default="")


class Section(FeedsRatings, Base):
    __tablename__ = "sections"
    __table_args__ = NEVER_REUSE_IDS
    inert_columns = frozenset(
        {"name", "format", "planned_rounds", "rating_system", "tie_breaks", "bye_result", "top_seed_is_white"}
    )
    toward_event = "event_id"

    id: Mapped[int] = mapped_column(primary_key=True)
    event_id: Mapped[int] = mapped_column(ForeignKey("events.id"), index=True)
    name: Mapped[str] = mapped_column(String(MAX_SECTION_NAME), default="Open")
    time_control: Mapped[TimeControl | None] = mapped_column(StoredTimeControl)
    #: The key of the rules that pair it. `formats.rules_of` gives those.
    format: Mapped[str] = mapped_column(String(MAX_FORMAT_KEY), server_default="by hand")
    planned_rounds: Mapped[int | None]
    #: The rating system that strength goes by. None follows the club's headline rating.
    rating_system: Mapped[str | None] = mapped_column(String(100))
    #: The codes of the tie-breaks, in order, with spaces between.
    tie_breaks: Mapped[str] = mapped_column(String(100), server_default="")
    #: What the odd player gets.
    bye_result: Mapped[Result] = mapped_column(stored_enum(Result), server_default=Result.FULL_BYE.value)
    #: The top seed's colour in round 1. It is None until it is chosen or drawn by lot.
    top_seed_is_white: Mapped[bool | None]

    event: Mapped[Event] = relationship(back_populates="sections")
    entries: Mapped[list["Entry"]] = relationship(
        back_populates="section", order_by="Entry.id", cascade="all, delete-orphan"
    )
    rounds: Mapped[list["Round"]] = relationship(
        back_populates="section", order_by="Round.number", cascade="all, delete-orphan"
    )

    @property
    def is_hidden(self) -> bool:
        return self.event.is_hidden

    @property
    def paired_rounds(self) -> list["Round"]:
        """The rounds that hold more than byes that were asked for."""
        return [round_ for round_ in self.rounds if not all(game.requested for game in round_.games)]

    @property
    def main_rounds(self) -> list["Round"]:
        """The paired rounds that give points, which those of a playoff don't."""
        return [round_ for round_ in self.paired_rounds if not round_.is_knockout]

    @property
    def latest_round(self) -> "Round | None":
        paired = self.paired_rounds
        return paired[-1] if paired else None

    @property
    def games(self) -> list["Game"]:
        return [game for round_ in self.rounds for game in round_.games]

    @property
    def unfinished_games(self) -> list["Game"]:
        return [game for game in self.games if game.result is None]

    def round_numbered(self, number: int) -> "Round | None":
        return next((round_ for round_ in self.rounds if round_.number == number), None)

    @property
    def next_round_number(self) -> int:
        return max((round_.number for round_ in self.paired_rounds), default=0) + 1

    def matters_by_existing(self) -> bool:
        return False


class Entry(FeedsRatings, Base):
    """A player in a section: a member, a visitor (who has a home club) or a guest."""

    __tablename__ = "entries"
    __table_args__ = (UniqueConstraint("section_id", "member_id"), NEVER_REUSE_IDS)
    inert_columns = frozenset(
        {"guest_name", "start_number", "playoff_seed", "estimate", "withdrawn", "erased", "federation_ids"}
    )
    toward_event = "section_id"

    id: Mapped[int] = mapped_column(primary_key=True)
    section_id: Mapped[int] = mapped_column(ForeignKey("sections.id"))
    member_id: Mapped[int | None] = mapped_column(ForeignKey("members.id"), index=True)
    guest_name: Mapped[str] = mapped_column(String(MAX_NAME), default="")
    home_club: Mapped[str] = mapped_column(String(MAX_HOME_CLUB), default="")
    #: A private detail, which `federation_ids.py` reads and writes.
    federation_ids: Mapped[str] = mapped_column(String(MAX_FEDERATION_IDS), server_default="")
    start_number: Mapped[int | None]
    playoff_seed: Mapped[int | None]
    #: A director's guess at a walk-in's rating. Only pairing uses it.
    estimate: Mapped[int | None]
    #: The player has withdrawn or, on a club night, gone home.
    withdrawn: Mapped[bool] = mapped_column(default=False, server_default=false())
    #: The player has withdrawn, and their games give nobody points. It moves no rating, but it isn't inert,
    #: since competitions keep an event's places until its stamp changes.
    out_of_table: Mapped[bool] = mapped_column(default=False, server_default=false())
    #: Set for a guest who was erased. Their name is then only a stand-in.
    erased: Mapped[bool] = mapped_column(default=False, server_default=false())

    section: Mapped[Section] = relationship(back_populates="entries")
    member: Mapped[Member | None] = relationship(lazy="joined")

    @property
    def is_hidden(self) -> bool:
        return self.section.is_hidden

    @property
    def name(self) -> str:
        return self.member.name if self.member else self.guest_name

    @property
    def outsider(self) -> Exclusion | None:
        return outsider_reason(self.member_id, self.home_club)

    def matters_by_existing(self) -> bool:
        return False


class Round(FeedsRatings, Base):
    __tablename__ = "rounds"
    __table_args__ = (UniqueConstraint("section_id", "number"), NEVER_REUSE_IDS)
    toward_event = "section_id"

    id: Mapped[int] = mapped_column(primary_key=True)
    section_id: Mapped[int] = mapped_column(ForeignKey("sections.id"))
    number: Mapped[int]
    is_knockout: Mapped[bool] = mapped_column(default=False)
    played_on: Mapped[date | None]
    #: The round's place in the club's history, given with its first game. One file's rounds share it.
    paired_order: Mapped[int | None]

    section: Mapped[Section] = relationship(back_populates="rounds")
    games: Mapped[list["Game"]] = relationship(
        back_populates="round", order_by="Game.board", cascade="all, delete-orphan"
    )

    @property
    def is_hidden(self) -> bool:
        return self.section.is_hidden

    @property
    def day(self) -> date:
        return self.played_on or self.section.event.starts_on

    @property
    def title(self) -> str:
        return round_title(self.number, self.is_knockout)

    @property
    def lacks_colours(self) -> bool:
        """Whether a game that was played, or is to be, has unknown colours."""
        return any(not game.colours_known and game.result not in FORFEITS for game in self.boards)

    @property
    def boards(self) -> list["Game"]:
        """The games that have two players."""
        return [game for game in self.games if game.black]

    @property
    def byes(self) -> list["Game"]:
        return [game for game in self.games if not game.black]

    def matters_by_existing(self) -> bool:
        return False


def round_title(number: int, is_knockout: bool) -> str:
    return str(round_phrase(number, is_knockout))


def round_phrase(number: int, is_knockout: bool = False) -> Phrase:
    """A round's title in the form that the log stores."""
    term = _KNOCKOUT_TITLE if is_knockout else _ROUND_TITLE
    return term(number=number)


class Report(NamedTuple):
    """What a player says of their game, until it has a result."""

    side: Entry
    result: Result
    day: date


class Game(FeedsRatings, Base):
    """A pairing. A bye is a game without Black."""

    __tablename__ = "games"
    __table_args__ = NEVER_REUSE_IDS
    inert_columns = frozenset(
        {"version", "import_key", "import_id", "requested", "postponed", "is_walkover"}
        | {"white_says", "black_says", "white_says_day", "black_says_day"}
    )
    toward_event = "round_id"

    id: Mapped[int] = mapped_column(primary_key=True)
    round_id: Mapped[int] = mapped_column(ForeignKey("rounds.id"), index=True)
    board: Mapped[int]
    white_id: Mapped[int] = mapped_column(ForeignKey("entries.id"), index=True)
    black_id: Mapped[int | None] = mapped_column(ForeignKey("entries.id"), index=True)
    result: Mapped[Result | None] = mapped_column(stored_enum(Result))
    rated: Mapped[bool] = mapped_column(default=True)
    played_on: Mapped[date | None]
    time_control: Mapped[TimeControl | None] = mapped_column(StoredTimeControl)
    #: False where a file gave no colours. `white` is then only the first of the two, and results are from their side.
    colours_known: Mapped[bool] = mapped_column(default=True, server_default=true())
    #: For a bye: the player asked for it or joined late, and wasn't the odd one out.
    requested: Mapped[bool] = mapped_column(default=False, server_default=false())
    #: A game stays marked as postponed once it is played, as the reason for its own date.
    postponed: Mapped[bool] = mapped_column(default=False, server_default=false())
    #: What each side has reported, until there is a result.
    white_says: Mapped[Result | None] = mapped_column(stored_enum(Result))
    black_says: Mapped[Result | None] = mapped_column(stored_enum(Result))
    white_says_day: Mapped[date | None]
    black_says_day: Mapped[date | None]
    #: The result is a forfeit that a withdrawal gave, which the player's return takes back.
    is_walkover: Mapped[bool] = mapped_column(default=False, server_default=false())
    #: Rises with each correction, so that a form opened before one can't overwrite it unseen.
    version: Mapped[int] = mapped_column(default=1)
    #: An imported game's place among all that the club has imported.
    file_order: Mapped[int | None]
    #: A digest of the imported row, which finds the game again after it is corrected or a player renamed.
    import_key: Mapped[str | None] = mapped_column(String(32))
    #: The import that brought it, and that takes it away again if it is undone.
    import_id: Mapped[int | None] = mapped_column(index=True)

    round: Mapped[Round] = relationship(back_populates="games")
    white: Mapped[Entry] = relationship(foreign_keys=white_id)
    black: Mapped[Entry | None] = relationship(foreign_keys=black_id)

    @property
    def is_hidden(self) -> bool:
        return self.round.is_hidden

    @property
    def day(self) -> date:
        return self.played_on or self.round.day

    @property
    def players(self) -> list[Entry]:
        return [self.white, self.black] if self.black else [self.white]

    @property
    def is_out_of_table(self) -> bool:
        return any(entry.out_of_table for entry in self.players)

    @property
    def reports(self) -> list[Report]:
        reports = []
        if self.white_says:
            reports.append(Report(self.white, self.white_says, self.white_says_day or self.day))
        if self.black and self.black_says:
            reports.append(Report(self.black, self.black_says, self.black_says_day or self.day))
        return reports

    def note_change(self) -> None:
        """Raise the version, and drop the players' reports, which were about the game as it stood before."""
        self.version += 1
        self.white_says = self.black_says = None
        self.white_says_day = self.black_says_day = None

    @property
    def exclusion(self) -> Exclusion | None:
        return self.exclusion_if(self.result)

    def exclusion_if(self, result: Result | None) -> Exclusion | None:
        return exclusion(
            result,
            next((entry.outsider for entry in self.players if entry.outsider), None),
            knockout=self.round.is_knockout,
            rated=self.rated,
            event_counts=self.round.section.event.counts_for_ratings,
        )
