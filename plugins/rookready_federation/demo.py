"""Made-up official ratings for the demo club, under IDs far above any that have been issued."""

import random
from datetime import date, timedelta

from rookready.sdk import ClubContext, Demo, Member
from rookready_federation.federations import FIDE, USCF, Kind
from rookready_federation.listings import Listing, Mark
from rookready_federation.reports.details import remember
from rookready_federation.reports.plans import Plan, save_plan
from rookready_federation.reports.report import gather
from rookready_federation.sources import list_source
from rookready_federation.store import Store

_DETAILS = {
    "affiliate": "A9900001",
    "chief_td": "99000002",
    "city": "Millbrook",
    "state": "NY",
    "zip": "12545",
}
_QUARTERS = 14
_DAYS_OF_MEMBERSHIP_LEFT = (-40, 12, 90, 150, 200, 240, 300, 330, 400, 500)


def fill(club: ClubContext) -> None:
    dice = random.Random(7)
    with club.change():
        for member in club.members().values():
            _give_ratings(club, member, dice)
        _make_an_event_reportable(club)
        _mark_the_next_event(club)


def _make_an_event_reportable(club: ClubContext) -> None:
    """Everyone in the latest completed event gets a US Chess ID, and a membership that is paid up."""
    events = map(club.event, club.event_ids())
    event = next((each for each in events if each.is_completed), None)
    if event is None:
        return
    store = Store(club, USCF)
    report = gather(club, event, USCF, left_out=())
    list_day = _list_days(club.today)[-1]
    paid_until = club.today + timedelta(days=365)
    for player in report.players:
        history = report.history_of(player)
        if player.member_id is None:
            club.set_federation_id(player.entry_id, USCF.key, str(98_000_000 + player.entry_id))
        elif history.expires_on is None or history.expires_on < club.today:
            number = str(99_000_000 + player.member_id)
            mark = history.latest(Kind.STANDARD) or Mark(Kind.STANDARD, list_day, None)
            store.set_number(player.member_id, number)
            source = list_source(USCF, list_day)
            store.add(player.member_id, Listing(number, "", [mark], expires_on=paid_until), source)
    remember(club, USCF, _DETAILS)
    save_plan(club, event, USCF, Plan(is_marked=True))


def _mark_the_next_event(club: ClubContext) -> None:
    """Checking players in to it then shows the warnings."""
    event = next(map(club.event, club.event_ids()), None)
    if event and not event.is_completed:
        save_plan(club, event, USCF, Plan(is_marked=True))


def _give_ratings(club: ClubContext, member: Member, dice: random.Random) -> None:
    is_adult = member.birth_year is None or club.today.year - member.birth_year > 18
    strength = dice.gauss(1500, 120) if is_adult else dice.gauss(850, 100)
    expires_on = club.today + timedelta(days=dice.choice(_DAYS_OF_MEMBERSHIP_LEFT))
    # The first few members are those that the demo's visitors sign in as.
    if dice.random() < 0.75 or member.id < 8:
        number = str(99_000_000 + member.id)
        _add_history(
            Store(club, USCF), member, number, strength, dice, is_adult=is_adult, expires_on=expires_on
        )
    if dice.random() < 0.4 and is_adult:
        number = str(999_000_000 + member.id)
        _add_history(Store(club, FIDE), member, number, max(strength, 1550), dice, is_adult=is_adult)


def _add_history(
    store: Store,
    member: Member,
    number: str,
    rating: float,
    dice: random.Random,
    *,
    is_adult: bool,
    expires_on: date | None = None,
) -> None:
    store.set_number(member.id, number)
    for quarter, day in enumerate(_list_days(store.club.today)):
        rating += dice.gauss(4 if is_adult else 25, 15)
        is_provisional = not is_adult and quarter < 3
        games = 8 * quarter + 5 if is_provisional else None
        marks = [
            Mark(Kind.STANDARD, day, round(rating), is_provisional, games),
            Mark(Kind.RAPID, day, round(rating - 40)),
        ]
        source = list_source(store.federation, day)
        store.add(member.id, Listing(number, "", marks, expires_on=expires_on), source)


def _list_days(today: date) -> list[date]:
    """The first day of every third month up to this one, oldest first."""
    this_month = today.year * 12 + today.month - 1
    months = [this_month - 3 * quarters_ago for quarters_ago in reversed(range(_QUARTERS))]
    return [date(month // 12, month % 12 + 1, 1) for month in months]


DEMO = Demo({"systems": [USCF.key, FIDE.key]}, fill)
