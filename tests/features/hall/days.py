"""A round robin whose rounds are weeks apart. The club is in New York, five hours behind in winter."""

from datetime import date, datetime
from zoneinfo import ZoneInfo

import pytest

from rookready.base.database import db
from rookready.core.events.formats.round_robin import ROUND_ROBIN
from tests.support.hall import Hall, names

FIRST_DAY = date(2025, 3, 4)
LATER = date(2025, 3, 25)
NEXT_MONTH = date(2025, 4, 22)
ZONE = "America/New_York"


@pytest.fixture(autouse=True)
def clock(kit, time_machine):
    kit.club.time_zone = ZONE
    db.session.commit()

    def move_to(day, hour=20):
        # As a timestamp, so that the machine's own zone stays what it is.
        time_machine.move_to(datetime(day.year, day.month, day.day, hour, tzinfo=ZoneInfo(ZONE)).timestamp())

    move_to(FIRST_DAY)
    return move_to


@pytest.fixture
def hall(kit, clock):
    """Rounds 1 and 2 are dated the first day and round 3 next month. It is three weeks later."""
    hall = Hall.tournament(kit, names(4), ROUND_ROBIN)
    for day in (FIRST_DAY, FIRST_DAY, NEXT_MONTH):
        hall.pair(day)
    clock(LATER)
    return hall


@pytest.fixture
def game(hall):
    """P01 has White against P04."""
    return hall.section.rounds[0].games[0]


@pytest.fixture
def director(kit, hall):
    return kit.signed_in("director")


def desk(visitor, game, query=""):
    return visitor.get(f"sections/{game.round.section_id}/desk?round={game.round.number}{query}")


def press(visitor, page, game, button, **options):
    """Send a board's form as it stands on the page, by the button with this value or these words."""
    [form] = page.select(f"form[action*='/games/{game.id}/']:has(.sides)") or [page.select("body")[0]]
    fields = form.cssselect("input[type=hidden], input:checked")
    data = {field.get("name"): field.get("value") for field in fields} | options.pop("data", {})
    pressed = next(
        each
        for each in form.cssselect("button")
        if button in (each.get("value"), each.get("aria-label"), " ".join("".join(each.itertext()).split()))
    )
    url = form.get("action") or f"games/{game.id}/result"
    data[pressed.get("name")] = pressed.get("value")
    return visitor.post(url, data, follow_redirects=True, **options)
