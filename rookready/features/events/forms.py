"""The forms for an event, a section, a round and a game."""

from collections.abc import Mapping
from dataclasses import fields
from datetime import date
from typing import Any

from flask import request
from wtforms import BooleanField, Field, HiddenField, RadioField
from wtforms.validators import ValidationError

from rookready.base.web.forms import UNCHOSEN, Form, TextField
from rookready.core.clubs.models import Club
from rookready.core.events.days import awaits_its_day, day_offer, read_day_choice, reported_day
from rookready.core.events.games import GameDetails
from rookready.core.events.models import MAX_EVENT_NAME, MAX_SECTION_NAME, Game, Round, Section
from rookready.core.events.plan_fields import PlanForm
from rookready.core.events.results import BYES, FORFEITS, PLAYED, Result
from rookready.core.events.service import EventDetails
from rookready.core.events.time_control_field import TimeControlField
from rookready.sdk import ChoiceField, DayField, Refusal, gettext, lazy_gettext, lazy_pgettext
from rookready.sdk.text import day_text

NOT_PLAYED = "none"
NO_OPPONENT = "bye"


class EventForm(Form):
    name = TextField(lazy_pgettext("of a thing", "Name"), MAX_EVENT_NAME, lazy_gettext("Give it a name."))
    starts_on = DayField(lazy_gettext("Date"), required=True)
    ends_on = DayField(
        lazy_gettext("Last day"), description=lazy_gettext("Only if it runs over several days.")
    )
    time_control = TimeControlField(
        lazy_gettext("Minutes + seconds a move, like 15+10 or G/25;d5. Leave it blank for no clock.")
    )
    counts_for_ratings = BooleanField(
        lazy_gettext("Counts for club ratings"),
        default=True,
        description=lazy_gettext("Switch it off for a fun night, a simul or a lesson."),
    )
    rates_each_game = BooleanField(
        lazy_gettext("Rate each game on its day"),
        description=lazy_gettext(
            "For an event that lasts for weeks. Otherwise some ratings wait until it is completed."
        ),
    )

    @property
    def details(self) -> EventDetails:
        return EventDetails(**{each.name: self[each.name].data for each in fields(EventDetails)})


class PlannedEventForm(EventForm, PlanForm):
    """With the calendar on, an event also has a time, a place and a description."""


class SectionForm(Form):
    name = TextField(lazy_gettext("Section name"), MAX_SECTION_NAME, lazy_gettext("Give the section a name."))
    time_control = TimeControlField(lazy_gettext("Only if it differs from the event's."))


class RoundForm(Form):
    played_on = DayField(lazy_gettext("Date"), required=True)
    is_knockout = BooleanField(
        lazy_gettext("Knockout round"),
        description=lazy_gettext("A playoff or tie-break. It adds no points and is never rated."),
    )


class GameForm(Form):
    white = ChoiceField(lazy_gettext("White"))
    black = ChoiceField(lazy_gettext("Black"))
    states_colours = BooleanField(lazy_gettext("I know the colours, and they are as above"))
    result = RadioField(lazy_gettext("Result"), validate_choice=False)
    unrated = BooleanField(lazy_gettext("Leave this game out of club ratings"))
    played_on = DayField(
        lazy_gettext("Date"), description=lazy_gettext("Only if it was played on another day.")
    )
    time_control = TimeControlField(lazy_gettext("Only if it differs from the event's."))
    version = HiddenField()
    #: Which of the offered days the game was played on. A date in `played_on` goes before it.
    day = RadioField(lazy_gettext("Played on"), validate_choice=False)
    #: Sent by the page, whose reader can be asked for the day. A script can't be.
    asks_day = HiddenField(default="yes")
    #: The days of the players' reports that the page showed.
    reported_days = HiddenField()

    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        self.result.choices = {result.value: result.words for result in Result} | {
            NOT_PLAYED: gettext("Not played yet")
        }

    def offer_players(self, labels: Mapping[int, str]) -> None:
        players = {str(entry_id): label for entry_id, label in labels.items()}
        self.white.offer(UNCHOSEN | players)
        self.black.offer(UNCHOSEN | players | {NO_OPPONENT: gettext("No opponent (bye)")})

    def offer_days(self, club: Club, round_: Round, game: Game | None = None) -> None:
        """Offer today, the day that the game was due, and any day that its players have reported.

        Each choice sends its date, so a form that is saved next morning stores the day that it showed.
        """
        self._game = game
        self._offer = offer = day_offer(club, round_, game)
        self._awaits_day = awaits_its_day(round_, game)
        reported = {report.day for report in game.reports} if game else set()
        self.reported_days.data = " ".join(map(str, sorted(reported)))
        due = game.day if game else round_.day

        days = {}
        if offer:
            days[offer.today] = gettext("Today, %(day)s", day=day_text(offer.today))
        if offer is None or offer.due:
            days[due] = gettext("As planned, %(day)s", day=day_text(due))
        for day in sorted(reported):
            days[day] = gettext("As reported, %(day)s", day=day_text(day))
        chosen = read_day_choice(self.day.data)
        if isinstance(chosen, date):
            days.setdefault(chosen, day_text(chosen))
        elif request.method == "GET" and len(reported) == 1:
            self.day.data = str(min(reported))
        elif request.method == "GET" and not reported and offer and offer.suggested:
            self.day.data = str(offer.day_for(None))

        self.day.choices = []
        if self._awaits_day and (offer or len(days) > 1):
            self.day.choices = {str(day): words for day, words in days.items()}

    def _day_played(self, result: Result | None) -> date | None:
        typed: date | None = self.played_on.data
        game, offer = self._game, self._offer
        is_typed_anew = typed is not None and (game is None or typed != game.played_on)
        if is_typed_anew or not self._awaits_day or result is None or result in BYES:
            return typed
        can_be_asked = "asks_day" in request.form
        chosen = read_day_choice(self.day.data)
        reported = reported_day(game, result) if game else None
        if can_be_asked and reported and str(reported) not in request.form.get("reported_days", ""):
            self._ask_about_new_report(reported)
        if isinstance(chosen, date):
            return chosen
        if reported and not chosen:
            return reported
        if offer is None:
            return typed
        day = offer.day_for(chosen)
        # With nothing chosen, only the planned day goes without saying.
        if can_be_asked and result in PLAYED and not chosen and (day is None or day != offer.due):
            raise Refusal(gettext("Say which day the game was played."), "day")
        return day or offer.unasked_day

    def _ask_about_new_report(self, reported: date) -> None:
        if self.day.choices and self.day.data != str(reported):
            self.day.data = str(reported)
            message = gettext(
                "A player has just reported this result for %(day)s. Check the day, and save again.",
                day=day_text(reported),
            )
            raise Refusal(message, "day")

    @property
    def played_results(self) -> list[tuple[Field, Result]]:
        """The radio buttons for a win, a draw and a loss, each with its result."""
        return [(option, Result(option.data)) for option in self.result if option.data in PLAYED]

    @property
    def other_results(self) -> list[Field]:
        """The radio buttons for forfeits, byes and a game that isn't played yet."""
        return [option for option in self.result if option.data not in PLAYED]

    @property
    def has_other_result(self) -> bool:
        return self.result.data in (*FORFEITS, *BYES)

    @property
    def has_exceptions(self) -> bool:
        """Whether any of the fields that are usually folded away has a value or an error."""
        return any(field.data or field.errors for field in (self.unrated, self.played_on, self.time_control))

    def validate_result(self, field: Field) -> None:
        if field.data not in (NOT_PLAYED, *Result):
            raise ValidationError(gettext("Choose a result."))

    def details(self, section: Section) -> GameDetails:
        entries = {str(entry.id): entry for entry in section.entries}
        data = self.data
        result = None if data["result"] == NOT_PLAYED else Result(data["result"])
        return GameDetails(
            white=entries[data["white"]],
            black=entries.get(data["black"]),
            result=result,
            rated=not data["unrated"],
            played_on=self._day_played(result),
            time_control=data["time_control"],
            states_colours=data["states_colours"],
        )

    @property
    def seen_version(self) -> int:
        text = self.data["version"] or ""
        return int(text) if text.isdecimal() and len(text) < 10 else 0


def game_form_data(game: Game) -> dict[str, Any]:
    return {
        "white": game.white_id,
        "black": game.black_id or NO_OPPONENT,
        "result": game.result.value if game.result else NOT_PLAYED,
        "unrated": not game.rated,
        "played_on": game.played_on,
        "time_control": game.time_control,
        "version": game.version,
    }
