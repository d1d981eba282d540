"""The forms of casual games."""

import secrets
from collections.abc import Sequence
from datetime import date, timedelta
from typing import Any

from wtforms import BooleanField, HiddenField, RadioField
from wtforms.validators import InputRequired, Regexp

from rookready.base.web.forms import Form, OptionalChoiceField
from rookready.core.clubs.models import Club
from rookready.core.events.fixtures import Fixture
from rookready.core.events.repeats import weekday_name
from rookready.core.events.results import PLAYED, Result
from rookready.core.events.time_control_field import TimeControlField
from rookready.core.members.models import Member
from rookready.features.casual import log_actions
from rookready.features.casual.models import MAX_TOKEN, OBJECTION_BY_RESULT, CasualReport, Objection
from rookready.features.casual.played import Played, with_colours_swapped
from rookready.features.casual.reporting import reportable_days
from rookready.features.casual.wording import objection_words, outcome_words
from rookready.sdk import (
    ChoiceField,
    DayField,
    date_parts_text,
    gettext,
    lazy_gettext,
    lazy_pgettext,
    pgettext,
)

_CLOCK_HINT = lazy_gettext("Such as 10+5. Leave it blank if there was no clock.")
#: Each outcome for the reporting player, as the result that it is when they have White.
_OUTCOMES = {"won": Result.WHITE_WINS, "drew": Result.DRAW, "lost": Result.BLACK_WINS}


class ReportForm(Form):
    token = HiddenField(
        default=lambda: secrets.token_hex(MAX_TOKEN // 2),
        validators=[Regexp(rf"[0-9a-f]{{0,{MAX_TOKEN}}}\Z")],
    )
    colour = RadioField(
        lazy_gettext("Colour"),
        [InputRequired(lazy_gettext("Choose the colour."))],
    )
    outcome = RadioField(lazy_gettext("Result"), [InputRequired(lazy_gettext("Choose the result."))])
    day = ChoiceField(lazy_gettext("Played on"))
    time_control = TimeControlField(_CLOCK_HINT)
    section = OptionalChoiceField(lazy_gettext("Count it as"))

    def __init__(
        self, club: Club, player: Member, opponent: Member, fixtures: Sequence[Fixture], **options: Any
    ) -> None:
        super().__init__(day=club.playing_day().isoformat(), **options)
        self._player, self._opponent = player, opponent
        self.outcome.choices = {outcome: outcome for outcome in _OUTCOMES}  # the page words its own buttons
        self.colour.choices = {"white": gettext("White"), "black": gettext("Black")}
        self._sections = {str(fixture.section.id): fixture.section for fixture in fixtures}
        self.day.offer({day.isoformat(): _day_words(club, day) for day in reportable_days(club)})
        in_grids = {
            key: gettext("The game in %(event)s", event=section.event.name)
            for key, section in self._sections.items()
        }
        self.section.offer({"": gettext("A casual game"), **in_grids})

    def played(self) -> Played:
        white, black, result = self._player, self._opponent, _OUTCOMES[self.outcome.data]
        if self.colour.data == "black":
            white, black, result = black, white, with_colours_swapped(result)
        day = date.fromisoformat(self.day.data)
        return Played(
            white, black, result, day, self.time_control.data, self._sections.get(self.section.data)
        )


def _day_words(club: Club, day: date) -> str:
    written = pgettext(
        "as in Monday 5 Mar",
        "%(weekday)s %(day)s",
        weekday=weekday_name(day.weekday()),
        day=date_parts_text(day, "MMMd"),
    )
    if day == club.today():
        return gettext("Today, %(day)s", day=written)
    if day == club.today() - timedelta(days=1):
        return gettext("Yesterday, %(day)s", day=written)
    return written


class DisputeForm(Form):
    objection = RadioField(
        lazy_gettext("What do you say?"), [InputRequired(lazy_gettext("Choose what is wrong."))]
    )

    def __init__(self, report: CasualReport) -> None:
        super().__init__(objection=report.objection)
        others = [each for each in Objection if each is not OBJECTION_BY_RESULT[report.result]]
        self.objection.choices = {each.value: objection_words(report, each) for each in others}


class DirectorsForm(Form):
    """A game as a director says it was. The result goes by its winner, so swapping the colours keeps that."""

    winner = RadioField(lazy_gettext("Result"))
    white = RadioField(lazy_gettext("Who had White"))
    day = DayField(lazy_gettext("Played on"), required=True)
    time_control = TimeControlField(_CLOCK_HINT)

    def __init__(self, shown: Played, **options: Any) -> None:
        white, black = shown.white, shown.black
        self._players = {str(white.id): white, str(black.id): black}
        winners = dict(zip(PLAYED, (str(white.id), "draw", str(black.id)), strict=True))
        super().__init__(
            winner=winners.get(shown.result),
            white=str(white.id),
            day=shown.day,
            time_control=shown.time_control,
            **options,
        )
        self.winner.choices = {
            key: outcome_words(result, white.name, black.name) for result, key in winners.items()
        }
        self.white.choices = {key: member.name for key, member in self._players.items()}

    def played(self) -> Played:
        white = self._players[self.white.data]
        [black] = [member for member in self._players.values() if member is not white]
        results = {str(white.id): Result.WHITE_WINS, str(black.id): Result.BLACK_WINS}
        result = results.get(self.winner.data, Result.DRAW)
        return Played(white, black, result, self.data["day"], self.time_control.data)


class DecisionForm(DirectorsForm):
    is_in_grid = BooleanField()


class CorrectionForm(DirectorsForm):
    rated = BooleanField(lazy_pgettext("whether a game counts for ratings", "Rated"))
    version = HiddenField(validators=[InputRequired(), Regexp(r"[0-9]{1,9}\Z")])


class SettingsForm(Form):
    rated = BooleanField(
        log_actions.ARE_RATED.text,
        description=lazy_gettext(
            "A confirmed game then moves every rating at once, as of the day it was played."
        ),
    )
    earlier_games_too = BooleanField(
        lazy_gettext("Apply this to the casual games so far too"),
        description=lazy_gettext("Otherwise each of them stays rated or unrated, as it is now."),
    )
