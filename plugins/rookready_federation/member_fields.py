"""An ID and a typed rating for each federation, on the member form and as roster columns."""

from collections.abc import Collection
from datetime import date, timedelta
from functools import cached_property
from typing import Literal

from rookready.sdk import Clock, ClubContext, MemberField, Refusal, RosterCell, gettext, lazy_gettext
from rookready_federation.federations import FEDERATIONS, FIDE, Federation, Kind, in_use
from rookready_federation.history import History
from rookready_federation.listings import LOWEST_RATING, read_mark
from rookready_federation.reports.fide import KINDS_BY_SPEED
from rookready_federation.statuses import status_warning
from rookready_federation.store import Store

_HOLDS: dict[str, Literal["fide_id", "uscf_id"]] = {"fide": "fide_id", "uscf": "uscf_id"}


def _clean_rating(text: str) -> str:
    mark = read_mark(Kind.STANDARD, date.min, text)
    if mark.rating is not None and mark.rating < LOWEST_RATING:
        raise Refusal(
            gettext(
                "“%(text)s” is below %(limit)s, the lowest rating there is.", text=text, limit=LOWEST_RATING
            )
        )
    return "" if mark.rating is None else str(mark)


def _id_field(federation: Federation) -> MemberField:
    short = federation.key.upper()
    return MemberField(
        key=f"{federation.key}_id",
        label=lazy_gettext("%(federation)s ID", federation=short),
        clean=federation.tidy_id,
        heading=f"{short} ID",
        other_headings=[f"{federation.title} ID", f"{short} number", f"{short} no"],
        holds=_HOLDS.get(federation.key),
    )


def _rating_field(federation: Federation) -> MemberField:
    short = federation.key.upper()
    return MemberField(
        key=f"{federation.key}_rating",
        label=lazy_gettext("%(federation)s rating", federation=short),
        clean=_clean_rating,
        description=gettext("Only if no list gives it. Write 1234/12 for a provisional one."),
        heading=f"{short} rating",
        other_headings=[f"{federation.title} rating"],
    )


class FederationFields:
    def __init__(self, club: ClubContext) -> None:
        self._club = club
        self._stores = [Store(club, federation) for federation in in_use(club.settings)]
        self.fields: list[MemberField] = []
        for federation in in_use(club.settings):
            self.fields += [_id_field(federation), _rating_field(federation)]

    def values(self, member_id: int) -> dict[str, str]:
        values = {}
        for store in self._stores:
            typed = [each.mark for each in store.history_of(member_id).observations if each.is_typed]
            values[f"{store.federation.key}_id"] = store.number_of(member_id)
            values[f"{store.federation.key}_rating"] = str(typed[-1]) if typed else ""
        return values

    def values_by_member(self, member_ids: Collection[int]) -> dict[int, dict[str, str]]:
        values: dict[int, dict[str, str]] = {member_id: {} for member_id in member_ids}
        for store in self._stores:
            numbers = store.numbers()
            typed = store.latest_typed()
            for member_id, own in values.items():
                own[f"{store.federation.key}_id"] = numbers.get(member_id, "")
                own[f"{store.federation.key}_rating"] = str(typed.get(member_id, ""))
        return values

    def fide_ratings(self, member_ids: Collection[int], day: date, clock: Clock | None) -> dict[int, int]:
        """The ratings in force on that day, on the list for that clock. Without a clock, it is the standard one."""
        kind = KINDS_BY_SPEED.get(clock.speed, Kind.BLITZ) if clock else Kind.STANDARD
        ratings = {}
        for member_id, history in Store(self._club, FIDE).histories(member_ids).items():
            mark = history.latest(kind, by=day)
            if mark and mark.rating:
                ratings[member_id] = mark.rating
        return ratings

    def save(self, member_id: int, key: str, text: str) -> None:
        federation, _, what = key.partition("_")
        store = Store(self._club, FEDERATIONS[federation])
        if what == "id":
            if text and (holder := store.holder_of(text)):
                raise Refusal(
                    gettext("%(name)s already has the ID %(number)s.", name=self._names[holder], number=text)
                )
            store.set_number(member_id, text)
        elif text:
            # It gets the date of this month's official list, so that the list overrides it.
            month = self._club.today.replace(day=1)
            last_month = (month - timedelta(days=1)).replace(day=1)
            mark = read_mark(Kind.STANDARD, month, text)
            store.replace_typed(member_id, mark, since=last_month)  # one that is replaced so soon was a slip
        else:
            store.clear_typed(member_id)

    @cached_property
    def _names(self) -> dict[int, str]:
        """Read once, since an import can be refused an ID on every line."""
        return {member.id: member.name for member in self._club.members().values()}

    def roster_columns(self, member_ids: Collection[int]) -> dict[str, dict[int, RosterCell]]:
        columns = {}
        for store in self._stores:
            columns[store.federation.title] = {
                member_id: _roster_cell(store.federation, history, self._club.today)
                for member_id, history in store.histories(member_ids).items()
            }
        return columns


def _roster_cell(federation: Federation, history: History, today: date) -> RosterCell:
    mark = history.latest(Kind.STANDARD)
    rating = str(mark) if mark and mark.rating else ""
    warning = history.expiry_warning(federation, today)
    return RosterCell(f"{history.title} {rating}".strip(), str(status_warning(history.status)) or warning)
