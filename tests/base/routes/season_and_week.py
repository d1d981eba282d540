"""The world's season and extras. Each function adds to a club, and returns values for the arguments of its routes."""

from datetime import timedelta

from rookready.base.access.permissions import Role
from rookready.base.access.viewer import OPERATOR, Viewer
from rookready.base.database import db, transaction, utc_now
from rookready.core.attendance.answer_models import SignUp
from rookready.core.attendance.sign_ups import Terms, enter, set_terms
from rookready.core.clubs.actions import Actor, club_transaction
from rookready.core.clubs.extras import EXTRAS, switch_extra
from rookready.core.events.calendar_models import Holiday, Repeat
from rookready.core.events.models import Kind
from rookready.core.events.results import Result
from rookready.core.members.bulk_invitations import invite_many
from rookready.core.prizes.category_service import save_category
from rookready.core.prizes.models import Prize
from rookready.core.prizes.service import PrizeDetails, add_prizes
from rookready.features.calendar.feeds import make_feed
from rookready.features.calendar.service import RuleDetails, add_holiday, add_rule
from rookready.features.casual.days import store_game
from rookready.features.casual.played import Played
from rookready.features.casual.reporting import report_game
from rookready.features.joining.applying import Sender, apply, receipt_for
from rookready.features.joining.models import Applicant, Consent
from rookready.features.notices.audience import EVERYONE
from rookready.features.notices.service import NoticeDetails, choose_mail, find_mailbox, post_notice
from tests.support.competitions import competition
from tests.support.grid import GridHall
from tests.support.joining import CONSENT, open_joining
from tests.support.prizes import shared_under
from tests.support.visitor import PASSWORD


def fill_season_and_week(kit, event, child):
    values = {"extra": "notices", "year": 2024} | _season(kit, event)
    for extra in EXTRAS.values():
        switch_extra(kit.actor, extra, on=True)
    return values | _calendar(kit, child) | _casual_games(kit, child) | _joining(kit, child) | _notices(kit)


def _season(kit, event):
    hall = GridHall.started(kit, ["Kim Young", "Di"])
    keizer = competition(kit, "keizer", ["Di"], name="Winter", lets_guests_in=True)
    category = save_category(kit.actor, None, shared_under(12))
    add_prizes(kit.actor, event, PrizeDetails(1), PrizeDetails(1, category))
    return {
        "player_id": hall.entry("Kim Young").id,
        "opponent_id": hall.entry("Di").id,
        "competition_id": keizer.id,
        "plugin": "keizer",
        "basis": "age",
        "category_id": category.id,
        "prize_id": kit.all(Prize)[0].id,
        "places": 2,
    }


def _calendar(kit, child):
    today = kit.club.today()
    tournament = kit.event(
        today + timedelta(days=30), kind=Kind.TOURNAMENT, name="Spring Open", complete=False
    )
    set_terms(kit.actor, tournament, Terms(places=8))
    enter(kit.actor, tournament, [child])
    day = today + timedelta(days=3)
    add_holiday(kit.actor, "Break", day + timedelta(days=1))
    rule = add_rule(kit.actor, RuleDetails("Blitz night", Repeat.WEEKLY, day.weekday(), day, day))
    return {
        "tournament_id": tournament.id,
        "coming_id": tournament.id,
        "sign_up_id": kit.all(SignUp)[0].id,
        "rule_id": rule.id,
        "holiday_id": kit.all(Holiday)[0].id,
        "feed": make_feed(Actor(kit.club, "A guardian", child.guardians[0].id)).token,
    }


def _casual_games(kit, child):
    member, rival, today = kit.member("The Member"), kit.member("Di"), kit.club.today()
    viewer = Viewer(frozenset({Role.MEMBER}), member.id)
    report = report_game(kit.actor, viewer, member, Played(member, child, Result.DRAW, today))
    with club_transaction(kit.club):
        game = store_game(kit.club, Played(member, rival, Result.DRAW, today), rated=False)
    return {"casual_report_id": report.id, "casual_game_id": game.id, "rival_id": rival.id}


def _joining(kit, child):
    batch = "ab" * 16
    invite_many(kit.actor, [kit.member("Di").id], batch, by_mail=False)
    code = open_joining(kit).rpartition("/")[2]
    sender = Sender("Una Waits", email="una@example.org", password=PASSWORD)
    applicant = Applicant(first_name="Wim", last_name="Waits", is_child=True)
    application = apply(kit.club, sender, [applicant], CONSENT, opening="", source="")
    # With a second one, their list offers to refuse several.
    other = Sender("Yan Yield", email="yan@example.org", password=PASSWORD)
    apply(
        kit.club,
        other,
        [Applicant(first_name="Zed", last_name="Yield", is_child=True)],
        CONSENT,
        opening="",
        source="",
    )
    consent = Consent(
        club_id=kit.club.id, member_id=child.id, wording=CONSENT, given_at=utc_now(), by_guardian=True
    )
    with transaction():
        db.session.add(consent)
    return {
        "application_id": application.id,
        "batch": batch,
        "consent_id": consent.id,
        "joining_code": code,
        "receipt": receipt_for(application),
        "who": "family",
    }


def _notices(kit):
    admin = Actor(kit.club, "The Admin", kit.member("The Admin").account_id)
    notice = post_notice(
        admin, OPERATOR, NoticeDetails("Side door", "Use it.", kit.club.today(), is_public=True), EVERYONE
    )
    choose_mail(kit.club, "pat@example.org", wanted=True)
    return {"notice_id": notice.id, "mail_token": find_mailbox(kit.club, "pat@example.org").token}
