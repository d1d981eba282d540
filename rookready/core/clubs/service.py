import re
import zoneinfo
from functools import cache

from anyascii import anyascii
from sqlalchemy import bindparam, select
from sqlalchemy.exc import IntegrityError

from rookready.base.database import db, transaction
from rookready.base.terms import Term
from rookready.base.translation import current_language, language_names
from rookready.core.clubs import audit
from rookready.core.clubs.actions import Actor, user_action
from rookready.core.clubs.models import MAX_CLUB_NAME, MAX_SLUG, Club, Topic
from rookready.core.clubs.months import MONTHS
from rookready.sdk import Refusal, gettext, lazy_gettext, lazy_pgettext

RATINGS_ARE_OPEN = Term("club.ratings_are_open", lazy_gettext("Let members see each other's club ratings"))
ACTIVE_MONTHS = Term("club.active_months", lazy_gettext("Months that a player stays active"))
SEASON_STARTS = Term("club.season_starts", lazy_gettext("The season starts in"))
_NAME = Term("club.name", lazy_pgettext("of a thing", "Name"))
_TIME_ZONE = Term("club.time_zone", lazy_gettext("Time zone"))
LANGUAGE = Term("club.language", lazy_gettext("The club's language"))
_LANGUAGE_CHANGED = audit.Action(
    "club.language_changed", Topic.SETTING, lazy_gettext("Changed the club's language")
)
_DETAILS_CHANGED = audit.Action(
    "club.details_changed", Topic.SETTING, lazy_gettext("Changed the club's details")
)
_VISIBILITY_CHANGED = audit.Action(
    "club.visibility_changed", Topic.SETTING, lazy_gettext("Changed who sees ratings")
)
_ACTIVE_CHANGED = audit.Action(
    "club.active_changed", Topic.SETTING, lazy_gettext("Changed how long a player stays active")
)
_SEASON_CHANGED = audit.Action(
    "club.season_changed", Topic.SETTING, lazy_gettext("Changed when the season starts")
)
_SLUG = re.compile(r"[a-z0-9]+(-[a-z0-9]+)*")
# Every request sends this, and building a statement takes longer than running it.
_CLUB_BY_SLUG = select(Club).where(Club.slug == bindparam("slug"))


@cache
def time_zones() -> list[str]:
    return ["UTC", *sorted(name for name in zoneinfo.available_timezones() if "/" in name)]


def suggest_slug(name: str) -> str:
    """A short name that is free, spelling the club's name in Latin letters whatever its script."""
    words = re.findall(r"[a-z0-9]+", anyascii(name).lower().replace("'", ""))
    wanted = "-".join(words) or "club"
    slug = wanted[:MAX_SLUG].strip("-")
    number = 1
    while find_club(slug):
        number += 1
        ending = f"-{number}"
        slug = wanted[: MAX_SLUG - len(ending)].strip("-") + ending
    return slug


def find_club(slug: str) -> Club | None:
    return db.session.scalar(_CLUB_BY_SLUG, {"slug": slug}) if _SLUG.fullmatch(slug) else None


@transaction()
def create_club(slug: str, name: str, time_zone: str = "UTC") -> Club:
    if not _SLUG.fullmatch(slug) or len(slug) > MAX_SLUG:
        raise Refusal(
            gettext(
                "A club's short name has up to %(most)s lower-case letters, digits and hyphens, as in north-end.",
                most=MAX_SLUG,
            ),
            "slug",
        )
    if not 0 < len(name) <= MAX_CLUB_NAME:
        raise Refusal(gettext("A club's name needs 1 to %(most)s characters.", most=MAX_CLUB_NAME), "name")
    club = Club(slug=slug, name=name, time_zone=time_zone, language=current_language())
    db.session.add(club)
    try:
        db.session.flush()
    except IntegrityError:
        raise Refusal(
            gettext("There is already a club with the short name %(slug)s.", slug=slug), "slug"
        ) from None
    return club


@user_action
def edit_club(actor: Actor, name: str, time_zone: str) -> None:
    club = actor.club
    before = {_NAME: club.name, _TIME_ZONE: club.time_zone}
    club.name = name
    club.time_zone = time_zone
    audit.record(actor, _DETAILS_CHANGED(), before, {_NAME: name, _TIME_ZONE: time_zone})


@user_action
def set_language(actor: Actor, code: str) -> None:
    names = language_names()
    before = {LANGUAGE: names.get(actor.club.language, actor.club.language)}
    actor.club.language = code
    audit.record(actor, _LANGUAGE_CHANGED(), before, {LANGUAGE: names[code]})


@user_action
def set_ratings_open(actor: Actor, is_open: bool) -> None:
    before = {RATINGS_ARE_OPEN: actor.club.ratings_are_open}
    actor.club.ratings_are_open = is_open
    audit.record(actor, _VISIBILITY_CHANGED(), before, {RATINGS_ARE_OPEN: is_open})


@user_action
def set_active_months(actor: Actor, months: int) -> None:
    before = {ACTIVE_MONTHS: actor.club.active_months}
    actor.club.active_months = months
    audit.record(actor, _ACTIVE_CHANGED(), before, {ACTIVE_MONTHS: months})


@user_action
def set_season_start(actor: Actor, month: int) -> None:
    """Seasons are not stored, so the past ones are divided afresh too. Competitions keep their own days."""
    if month not in MONTHS:
        raise Refusal(gettext("A season starts in one of the months from 1 to 12."), "season_starts")
    before = {SEASON_STARTS: MONTHS[actor.club.season_starts]}
    actor.club.season_starts = month
    audit.record(actor, _SEASON_CHANGED(), before, {SEASON_STARTS: MONTHS[month]})
