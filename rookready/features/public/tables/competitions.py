"""A competition's table for the public: places and scores, and none of the reasons behind them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from sqlalchemy import select

from rookready.base.database import db
from rookready.core.clubs.models import Club
from rookready.core.competitions.models import Competition
from rookready.core.competitions.queries import competitions_between, events_between
from rookready.core.competitions.tables import CompetitionTable, table_of
from rookready.core.events.models import Entry
from rookready.core.members.age_groups import is_child
from rookready.core.members.public.models import NameForm
from rookready.core.members.public_names import public_names, public_names_by_member
from rookready.core.plugins.hooks import PluginFailure
from rookready.sdk import Column, Line, fold


@dataclass(frozen=True)
class PublicCompetition:
    #: Its own lines, labels and columns are not for the page.
    found: CompetitionTable
    lines: Sequence[Line]
    names: Mapping[int, str]
    columns: Sequence[Column]
    #: Whether some lines have lost their numbers, which would tell of absences.
    withholds_scores: bool


def public_competitions(club: Club) -> list[Competition]:
    """Those that have begun, with the last to end first."""
    begun = competitions_between(club, last=club.today())
    return sorted(begun, key=lambda each: each.last_day, reverse=True)


def public_competition(club: Club, competition: Competition) -> PublicCompetition | None:
    """None if its plugin fails.

    It stands as of today, so that no absence from a coming event has scored. Those who haven't played are left
    out, since their lines would be only absences and a start order, which can be made from ratings.
    """
    try:
        found = table_of(club, competition, club.today())
        contenders = found.contenders
    except PluginFailure:
        return None
    names = _names(club, competition, [line.player for line in contenders])
    lines = sorted(contenders, key=lambda line: (line.place, fold(names[line.player])))
    private = _with_private_absences(club, lines) if found.rules.counts_absences else set()
    lines = [replace(line, score=None, figures={}) if line.player in private else line for line in lines]
    not_casual = {event.id for event in events_between(club, competition.first_day, competition.last_day)}
    columns = [each for each in found.table.columns if each.event_id is None or each.event_id in not_casual]
    return PublicCompetition(found, lines, names, columns, withholds_scores=bool(private))


def _with_private_absences(club: Club, lines: Sequence[Line]) -> set[int]:
    """Everyone but the adults who are named in full. Week by week, a score tells which absences were excused."""
    players, today = {line.player for line in lines}, club.today()
    names = public_names_by_member(club, players).values()
    adults = {
        name.member.id for name in names if name.form is NameForm.FULL and not is_child(name.member, today)
    }
    return players - adults


def _names(club: Club, competition: Competition, players: Sequence[int]) -> dict[int, str]:
    """A guest's number is minus the id of their first entry."""
    guests = {}
    if entry_ids := [-player for player in players if player < 0]:
        for entry in db.session.scalars(select(Entry).where(Entry.id.in_(entry_ids)).order_by(Entry.id)):
            guests[-entry.id] = "" if entry.erased else entry.guest_name
    member_ids = [player for player in players if player > 0]
    return public_names(club, member_ids, guests, table=f"competition {competition.id}")
