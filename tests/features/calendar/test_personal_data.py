"""Merging, erasing, "all your data" and backups take in the calendar."""

from datetime import time

import pytest
from sqlalchemy import select

from rookready.base.access.viewer import OPERATOR
from rookready.base.database import db
from rookready.core.clubs.actions import Actor
from rookready.core.clubs.extras import CALENDAR, switch_extra
from rookready.core.events.calendar_models import CalendarFeed, Holiday, NightRule, Repeat, RuleNight
from rookready.core.events.coming import coming_events
from rookready.core.events.models import EventPlan
from rookready.core.events.plans import PlanDetails, cancel_event
from rookready.core.identity.erasing import erase_member
from rookready.core.identity.merging import merge_members, undo_merge
from rookready.core.identity.own_data import own_data
from rookready.features.calendar.feeds import club_behind, make_feed
from rookready.features.calendar.service import RuleDetails, add_holiday, add_rule, set_venue
from tests.support.restoring import restored_copy

NAME = "Zoe Quillfeather"


@pytest.fixture
def token(kit):
    switch_extra(kit.actor, CALENDAR, on=True)
    kit.signed_in("member", NAME)
    today = kit.club.today()
    set_venue(kit.actor, f"The house of {NAME}", time(19), None)
    plan = PlanDetails(time(19, 30), None, f"The shed of {NAME}", f"Ask {NAME}.")
    add_rule(kit.actor, RuleDetails("Club night", Repeat.LAST, 1, today, plan=plan))
    add_holiday(kit.actor, f"{NAME} is away", today)
    cancel_event(kit.actor, coming_events(kit.club)[0], f"{NAME} is ill")
    return make_feed(Actor(kit.club, NAME, kit.member(NAME).account_id)).token


def test_a_feed_outlives_a_merge_and_goes_with_an_erasure(kit, token):
    merge = merge_members(kit.actor, kit.member("Zoe Q"), kit.member(NAME))
    assert club_behind(token) is kit.club
    zoe = undo_merge(kit.actor, merge)
    assert club_behind(token) is kit.club
    sheets = own_data(kit.actor, OPERATOR, zoe)
    assert ("calendar feed", "yes") in map(tuple, sheets[0].rows)
    assert token not in str([list(sheet.rows) for sheet in sheets])

    erase_member(kit.actor, zoe)
    assert kit.all(CalendarFeed) == []
    files = [path for path in kit.app.config["DATA_DIR"].rglob("*") if path.is_file()]
    on_disk = b"".join(path.read_bytes() for path in files).lower()
    assert b"quillfeather" not in on_disk
    assert token.lower().encode() not in on_disk


@pytest.mark.slow
def test_a_restored_backup_has_the_calendar(kit, token, rookready, monkeypatch, tmp_path):
    def rows():
        models = (NightRule, RuleNight, Holiday, EventPlan, CalendarFeed)
        return [set(db.session.execute(select(model.__table__))) for model in models]

    saved = rows()
    with restored_copy(rookready, monkeypatch, tmp_path):
        assert all(saved)
        assert rows() == saved
        assert club_behind(token).meets_from == time(19)
