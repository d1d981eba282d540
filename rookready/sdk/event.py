"""One event as plain values. It holds private details, which a plugin may show only where it is told that it may."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import date

from rookready.sdk.clock import Period
from rookready.sdk.trf import Cell


@dataclass(frozen=True, slots=True)
class Player:
    """One entry in a section: a member, a guest or a visitor."""

    entry_id: int
    #: The start number. Someone without one gets the lowest that is free.
    number: int
    name: str
    first_name: str
    last_name: str
    member_id: int | None
    #: A birth date, or a year alone.
    born: date | int | None
    is_erased: bool
    #: The IDs that they have for this event alone, by federation. A member's own are the plugin's to keep.
    federation_ids: Mapping[str, str]
    place: int
    #: One for each of the section's `round_days`.
    cells: Sequence[Cell]


@dataclass(frozen=True, slots=True)
class Pairing:
    """A game between two players. `title` names it for people, and `url` is where a director can correct it."""

    title: str
    url: str
    is_open: bool
    is_played: bool
    is_rated: bool
    colours_known: bool
    #: The game's own time control, or else its section's or its event's. It is empty if there is none.
    periods: Sequence[Period]


@dataclass(frozen=True, slots=True)
class Section:
    """A section without its playoff. Where someone played twice in a round, that round is given as two."""

    id: int
    name: str
    players: Sequence[Player]
    pairings: Sequence[Pairing]
    round_days: Sequence[date]
    #: The section's time control, or else its event's.
    periods: Sequence[Period]
    #: What a cell with the code U is worth.
    bye_points: float
    #: How it is paired and ranked, as TRF's records 092, 192 and 202 say it. The last two may be blank.
    trf_records: Mapping[str, str]
    has_playoff: bool
    has_split_rounds: bool
    #: For each of `round_days`, the round's number in the event. A round without games or byes is missing.
    round_numbers: Sequence[int] = ()


@dataclass(frozen=True, slots=True)
class Event:
    id: int
    name: str
    first_day: date
    last_day: date
    is_completed: bool
    sections: Sequence[Section]
    url: str
    edit_url: str
    #: The address of the plugin's own `EventPage` for this event.
    page_url: str
