"""What a person says about their files. The pages and the command line both fill this in.

A refusal that one of these choices would settle names it as its field.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from enum import StrEnum

from rookready.core.events.time_control import TimeControl


class DateOrder(StrEnum):
    DAY_FIRST = "day-first"
    MONTH_FIRST = "month-first"
    YEAR_FIRST = "year-first"


class NameOrder(StrEnum):
    FIRST_NAME_FIRST = "first-name-first"
    SURNAME_FIRST = "surname-first"


class Overlap(StrEnum):
    """What games are that look alike, in two files or in a file and the club's records."""

    SAME = "same"
    DIFFERENT = "different"


class Answer(StrEnum):
    """Whom a name stands for, if not a member."""

    NEW = "new"
    #: A new member, although the files also hold another spelling of the name.
    APART = "apart"
    GUEST = "guest"
    #: Leave this line of a roster out.
    SKIP = "skip"


@dataclass(frozen=True)
class Choices:
    sheets: Sequence[str] = ()
    #: What each column means, by its label; "" leaves it out. The others go by their headings.
    columns: Mapping[str, str] = field(default_factory=dict)
    no_headings: bool = False
    date_order: DateOrder | None = None
    #: For games that have none.
    day: date | None = None
    time_control: TimeControl | None = None
    replace_clocks: bool = False
    #: Puts every game into one event of this name.
    event: str = ""
    add_members: bool = False
    #: The one file is a TRF of a Swiss that is to go on here.
    in_progress: bool = False
    #: A member's number or an `Answer`, by a match's key or name.
    answers: Mapping[str, str] = field(default_factory=dict)
    #: The code page of a text file that isn't Unicode. Without one, Windows-1252 is assumed.
    encoding: str = ""
    #: Without one, a name that shows no order is read as its heading says, or else with the first name first.
    name_order: NameOrder | None = None
    #: What a club's own words mean: a result or "skip" for a result cell, and "bye" for a name cell.
    words: Mapping[str, str] = field(default_factory=dict)
    #: What the club's words meant in earlier imports. The import fills this in, and `words` comes before it.
    remembered_words: Mapping[str, str] = field(default_factory=dict)
    overlap: Overlap | None = None
    #: The option that was chosen for each doubt, by the doubt's key.
    decisions: Mapping[str, str] = field(default_factory=dict)
