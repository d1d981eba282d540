"""The form under Settings → Club Rating."""

from typing import Any

from flask import request
from wtforms import BooleanField

from rookready.base.web.forms import Form
from rookready.core.clubs.models import MAX_ACTIVE_MONTHS, Club
from rookready.core.clubs.service import ACTIVE_MONTHS, RATINGS_ARE_OPEN
from rookready.core.ratings.headline import HEADLINE, headline_system
from rookready.core.ratings.systems import rating_systems
from rookready.sdk import ChoiceField, WholeNumberField, lazy_gettext


class ClubRatingForm(Form):
    headline_system = ChoiceField(
        HEADLINE.text,
        description=lazy_gettext(
            "Pages lead with it, and events are paired by it unless their set-up names another. "
            "A Swiss or round robin that has begun keeps its system."
        ),
    )
    active_months = WholeNumberField(
        ACTIVE_MONTHS.text,
        1,
        MAX_ACTIVE_MONTHS,
        description=lazy_gettext("“Active players” in the ratings table have had a rated game in this time."),
    )
    ratings_are_open = BooleanField(
        RATINGS_ARE_OPEN.text,
        description=lazy_gettext(
            "While this is off, members see their own rating, guardians their children's, and admins "
            "and coaches everyone's. The public site can show a rating only while this is on, and with consent."
        ),
    )

    def __init__(self, club: Club, **options: Any) -> None:
        headline = headline_system(club)
        stored = {
            "headline_system": headline.plugin.name if headline else None,
            "active_months": club.active_months,
            "ratings_are_open": club.ratings_are_open,
        }
        super().__init__(data=stored, **options)
        titles = {system.plugin.name: system.plugin.title for system in rating_systems(club)}
        self.headline_system.offer(titles)
        if len(titles) < 2:
            del self.headline_system
        # A script may send the switch alone.
        if request.method == "POST" and "active_months" not in request.form:
            self.active_months.raw_data = [str(club.active_months)]
            self.active_months.data = club.active_months
            self.active_months.process_errors = []
