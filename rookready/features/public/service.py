"""Choosing what the public site shows."""

import hashlib
from collections.abc import Collection, Sequence
from dataclasses import dataclass

from rookready.base.database import db
from rookready.base.terms import Term
from rookready.core.clubs import audit
from rookready.core.clubs.actions import Actor, user_action
from rookready.core.clubs.models import Club, Topic
from rookready.features.public.models import Part, PublicSite, site_of
from rookready.sdk import lazy_gettext

_CHANGED = audit.Action("public_site.changed", Topic.SETTING, lazy_gettext("Changed the public site"))
_DESCRIBED = audit.Action(
    "public_site.described", Topic.SETTING, lazy_gettext("Changed the description on the public site")
)
_LOGO_SET = audit.Action("public_site.logo_set", Topic.SETTING, lazy_gettext("Gave the club a new logo"))
_LOGO_REMOVED = audit.Action(
    "public_site.logo_removed", Topic.SETTING, lazy_gettext("Removed the club's logo")
)

PART_TITLES = {
    Part.ABOUT: Term("public_site.about", lazy_gettext("About the club")),
    Part.CALENDAR: Term("public_site.calendar", lazy_gettext("Calendar")),
    Part.JOINING: Term("public_site.joining", lazy_gettext("Join link")),
    Part.NOTICES: Term("public_site.notices", lazy_gettext("Notices")),
    Part.RESULTS: Term("public_site.results", lazy_gettext("Results and crosstables")),
    Part.COMPETITIONS: Term("public_site.competitions", lazy_gettext("Competition tables")),
    Part.RATINGS: Term("public_site.ratings", lazy_gettext("Ratings")),
}
AGE_CATEGORIES = Term("public_site.age_categories", lazy_gettext("Show age categories"))
EMBEDDERS = Term("public_site.embedders", lazy_gettext("Sites that may embed tables"))


@dataclass(frozen=True)
class SiteDetails:
    parts: Collection[Part]
    description: str = ""
    shows_age_categories: bool = False
    embedders: Sequence[str] = ()


def stored_or_new_site(club: Club) -> PublicSite:
    """A new one has every part off, and isn't saved."""
    return site_of(club) or PublicSite(
        club_id=club.id, club=club, parts=[], description="", shows_age_categories=False, embedders=[]
    )


@user_action
def save_site(actor: Actor, details: SiteDetails) -> None:
    site = stored_or_new_site(actor.club)
    before = _facts(site)
    if site.description != details.description:
        audit.record(actor, _DESCRIBED())  # without the text, which is long and may hold contact details
    site.parts = [part.value for part in Part if part in details.parts]
    site.description = details.description
    site.shows_age_categories = details.shows_age_categories
    site.embedders = list(details.embedders)
    db.session.add(site)
    audit.record(actor, _CHANGED(), before, _facts(site))


def _facts(site: PublicSite) -> audit.Facts:
    return {
        **{title: part in site.parts for part, title in PART_TITLES.items()},
        AGE_CATEGORIES: site.shows_age_categories,
        EMBEDDERS: site.embedders,
    }


@user_action
def set_logo(actor: Actor, logo: bytes | None) -> None:
    """`logo` comes from `clean_logo`. None removes it."""
    site = stored_or_new_site(actor.club)
    digest = hashlib.blake2b(logo, digest_size=8).hexdigest() if logo else None
    if digest != site.logo_digest:
        site.logo, site.logo_digest = logo, digest
        db.session.add(site)
        audit.record(actor, _LOGO_SET() if logo else _LOGO_REMOVED())
