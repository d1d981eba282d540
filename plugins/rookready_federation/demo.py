"""Made-up official ratings for the demo club, under IDs far above any that have been issued."""

import random
from datetime import date, timedelta

from rookready.sdk import ClubContext, Demo, day_text
from rookready_federation.federations import FIDE, USCF, Kind
from rookready_federation.records import Mark, Record
from rookready_federation.store import Store

_QUARTERS = 14


def fill(club: ClubContext) -> None:
    dice, today = random.Random(7), club.today
    months = [today.year * 12 + today.month - 1 - 3 * back for back in reversed(range(_QUARTERS))]
    days = [date(month // 12, month % 12 + 1, 1) for month in months]
    with club.change():
        for member in club.members().values():
            is_adult = member.birth_date is None or today.year - member.birth_date.year > 18
            strength = dice.gauss(1500, 120) if is_adult else dice.gauss(850, 100)
            expires_on = today + timedelta(days=dice.choice((-40, 12, 90, 150, 200, 240, 300, 330, 400, 500)))
            for federation, number, share in ((USCF, 99_000_000, 0.75), (FIDE, 999_000_000, 0.4 * is_adult)):
                if dice.random() < share or (federation is USCF and member.id < 8):
                    store, rating = (
                        Store(club, federation),
                        max(strength, 1550) if federation is FIDE else strength,
                    )
                    store.set_number(member.id, str(number + member.id))
                    for index, day in enumerate(days):
                        rating += dice.gauss(4 if is_adult else 25, 15)
                        games = 8 * index + 5 if federation is USCF and not is_adult and index < 3 else None
                        marks = [
                            Mark(Kind.STANDARD, day, round(rating), bool(games), games),
                            Mark(Kind.RAPID, day, round(rating - 40)),
                        ]
                        record = Record(
                            str(number + member.id),
                            "",
                            marks,
                            expires_on=expires_on if federation is USCF else None,
                        )
                        store.add(member.id, record, f"{federation.title} list of {day_text(day)}")


DEMO = Demo({"systems": [USCF.key, FIDE.key]}, fill)
