"""What a profile shows of each federation."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from itertools import groupby

from rookready.sdk import ChartPoint, ClubContext, Rating
from rookready_federation.federations import Federation, Kind, in_use
from rookready_federation.history import History, expiry_text
from rookready_federation.records import Mark
from rookready_federation.store import Store


@dataclass(frozen=True)
class Section:
    federation: Federation
    number: str
    history: History
    membership: str
    warning: str
    #: Of the first kind that has more than one rating.
    points: Sequence[ChartPoint]
    #: Newest first: the day, its marks by kind, and where they came from.
    days: Sequence[tuple[date, dict[Kind, Mark], list[str]]]


def sections_for(club: ClubContext, member_id: int) -> list[Section]:
    return [_section(Store(club, federation), member_id) for federation in in_use(club.settings)]


def _section(store: Store, member_id: int) -> Section:
    history, kinds = store.histories([member_id])[member_id], store.federation.kinds
    kind = next((kind for kind in kinds if len(history.rated(kind)) > 1), Kind.STANDARD)
    days = []
    for day, same_day in groupby(history.observations, key=lambda each: each.mark.day):
        seen = list(same_day)
        days.append(
            (
                day,
                {each.mark.kind: each.mark for each in seen},
                list(dict.fromkeys(each.source for each in seen)),
            )
        )
    return Section(
        federation=store.federation,
        number=store.number_of(member_id),
        history=history,
        membership=expiry_text(history.expires_on),
        warning=history.expiry_warning(store.club.today),
        points=[
            ChartPoint(mark.day, Rating(mark.rating or 0, None, mark.provisional), kinds[kind])
            for mark in history.rated(kind)
        ],
        days=days[::-1],
    )
