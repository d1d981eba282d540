"""A report is no game yet. The game is stored, in a round like any other, only once the report is confirmed."""

from datetime import date, timedelta
from enum import StrEnum

from sqlalchemy import JSON, ForeignKey, String
from sqlalchemy.orm import Mapped, mapped_column, relationship

from rookready.base.database import NEVER_REUSE_IDS, Base, stored_enum
from rookready.core.clubs.models import OfAClub
from rookready.core.events.models import Section, StoredTimeControl
from rookready.core.events.results import Result
from rookready.core.events.time_control import TimeControl
from rookready.core.members.models import Member

DAYS_TO_REPORT = 7
DAYS_TO_CONFIRM = 7
MAX_WAITING = 10
MAX_TOKEN = 32


class State(StrEnum):
    WAITING = "waiting"
    DISPUTED = "disputed"
    COUNTED = "counted"
    TAKEN_BACK = "taken back"
    THROWN_OUT = "thrown out"
    #: Its game turned out to be one that was entered in another way.
    DUPLICATE = "duplicate"
    #: It is never stored: a report that has waited too long has lapsed, whether or not any job has run.
    LAPSED = "lapsed"


class Objection(StrEnum):
    """What the other side says is wrong. The colours are those of the report."""

    WHITE_WON = "white won"
    DRAWN = "drawn"
    BLACK_WON = "black won"
    COLOURS = "colours"
    DETAILS = "details"
    NOT_PLAYED = "not played"


OBJECTION_BY_RESULT = {
    Result.WHITE_WINS: Objection.WHITE_WON,
    Result.DRAW: Objection.DRAWN,
    Result.BLACK_WINS: Objection.BLACK_WON,
}


class CasualSettings(Base):
    __tablename__ = "casual_settings"

    club_id: Mapped[int] = mapped_column(ForeignKey("clubs.id"), primary_key=True)
    are_rated: Mapped[bool]


class CasualReport(OfAClub, Base):
    __tablename__ = "casual_reports"
    __table_args__ = NEVER_REUSE_IDS

    id: Mapped[int] = mapped_column(primary_key=True)
    white_id: Mapped[int] = mapped_column(ForeignKey("members.id"), index=True)
    black_id: Mapped[int] = mapped_column(ForeignKey("members.id"), index=True)
    result: Mapped[Result] = mapped_column(stored_enum(Result))
    played_on: Mapped[date]
    time_control: Mapped[TimeControl | None] = mapped_column(StoredTimeControl)
    #: What the club's setting was when the game was reported.
    rated: Mapped[bool]
    #: The all-play-all that the game belongs to, if any, and which of the two players' games there it is.
    section_id: Mapped[int | None] = mapped_column(ForeignKey("sections.id", ondelete="SET NULL"), index=True)
    fixture_number: Mapped[int | None]
    #: The two players' games that are known to be other games than this one.
    other_game_ids: Mapped[list[int]] = mapped_column(JSON, default=list)

    is_by_white: Mapped[bool]
    reported_by: Mapped[int | None] = mapped_column(ForeignKey("accounts.id", ondelete="SET NULL"))
    reported_on: Mapped[date]
    state: Mapped[State] = mapped_column(stored_enum(State))
    objection: Mapped[Objection | None] = mapped_column(stored_enum(Objection))
    #: Each form has a random token, by which a second tap on it is known. The other side's form may answer it.
    token: Mapped[str] = mapped_column(String(MAX_TOKEN), default="")
    answer_token: Mapped[str] = mapped_column(String(MAX_TOKEN), default="")

    white: Mapped[Member] = relationship(foreign_keys=white_id, lazy="joined")
    black: Mapped[Member] = relationship(foreign_keys=black_id, lazy="joined")
    section: Mapped[Section | None] = relationship()

    @property
    def reporter(self) -> Member:
        """The player for whom it was reported."""
        return self.white if self.is_by_white else self.black

    @property
    def opponent(self) -> Member:
        return self.black if self.is_by_white else self.white

    @property
    def last_day(self) -> date:
        """The last day on which it can be confirmed, unless it is disputed."""
        return self.reported_on + timedelta(days=DAYS_TO_CONFIRM)

    def state_on(self, today: date) -> State:
        return State.LAPSED if self.state is State.WAITING and today > self.last_day else self.state

    def is_dropped_on(self, today: date) -> bool:
        return not self.is_open_on(today) and self.state is not State.COUNTED

    def is_open_on(self, today: date) -> bool:
        return self.state_on(today) in (State.WAITING, State.DISPUTED)
