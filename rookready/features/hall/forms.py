"""The forms of check-in, the desk and a section's set-up."""

import re
from collections.abc import Collection, Mapping
from typing import Any

from flask import request
from wtforms import BooleanField, RadioField

from rookready.base.web.forms import Form, OptionalChoiceField, TextField
from rookready.core.clubs.models import Club
from rookready.core.events.formats import offered_for
from rookready.core.events.models import MAX_HOME_CLUB, Kind, Section
from rookready.core.events.results import BYES, Result
from rookready.core.events.tie_breaks import TIE_BREAKS
from rookready.core.members.models import HIGHEST_RATING, LOWEST_RATING
from rookready.core.members.names import MAX_NAME
from rookready.core.ratings.systems import rating_systems
from rookready.features.hall.rounds import MAX_PLAYOFF
from rookready.features.hall.set_up import PairingSettings
from rookready.features.hall.strength import RECORDED, seeding_system
from rookready.sdk import (
    ChoiceField,
    DayField,
    Refusal,
    WholeNumberField,
    gettext,
    lazy_gettext,
    lazy_pgettext,
    pgettext,
)

_BYE_WORDS = {
    Result.FULL_BYE.value: lazy_gettext("1 point"),
    Result.HALF_BYE.value: lazy_gettext("½ point"),
    Result.ZERO_BYE.value: lazy_gettext("0 points"),
}
_TIE_BREAK_FIELDS = ("tie_break_1", "tie_break_2", "tie_break_3", "tie_break_4")
_NO_TIE_BREAK = {"": lazy_pgettext("tie-break", "None")}
#: Whether the top seed starts with White, by the choice in the form.
_COLOURS = {"lot": None, "white": True, "black": False}
_MAX_PLANNED_ROUNDS = 40


class WalkInForm(Form):
    name = TextField(
        lazy_gettext("Name"), MAX_NAME, lazy_gettext("Enter their name."), render_kw={"autocomplete": "off"}
    )
    estimate = WholeNumberField(
        lazy_gettext("Rough rating"),
        LOWEST_RATING,
        HIGHEST_RATING,
        required=False,
        description=lazy_gettext("Only for pairing. A beginner is about 700."),
    )
    home_club = TextField(
        lazy_gettext("Their club"), MAX_HOME_CLUB, description=lazy_gettext("For a guest who is visiting.")
    )


class PairForm(Form):
    number = WholeNumberField(lazy_gettext("Round"), 1, 10_000)
    day = DayField(lazy_gettext("Date"))


class PlayoffForm(Form):
    size = WholeNumberField(lazy_gettext("Players in the playoff"), 2, MAX_PLAYOFF)


class PlayedOnForm(Form):
    played_on = DayField(lazy_gettext("Played on"))


class SettingsForm(Form):
    format = RadioField(lazy_pgettext("way of pairing", "Pairing"))
    planned_rounds = WholeNumberField(
        lazy_gettext("Rounds of the Swiss"), 1, _MAX_PLANNED_ROUNDS, required=False
    )
    rating_system = ChoiceField(
        lazy_gettext("Strength goes by"),
        description=lazy_gettext("Nobody is shown a rating that they may not see."),
    )
    bye_result = ChoiceField(lazy_gettext("The odd player's bye"), _BYE_WORDS)
    first_colour = ChoiceField(
        lazy_gettext("The top seed's first colour"),
        {"lot": lazy_gettext("By lot"), "white": lazy_gettext("White"), "black": lazy_gettext("Black")},
    )
    tie_break_1 = OptionalChoiceField(lazy_gettext("First tie-break"), _NO_TIE_BREAK)
    tie_break_2 = OptionalChoiceField(lazy_pgettext("tie-break", "Second"), _NO_TIE_BREAK)
    tie_break_3 = OptionalChoiceField(lazy_pgettext("tie-break", "Third"), _NO_TIE_BREAK)
    tie_break_4 = OptionalChoiceField(lazy_pgettext("tie-break", "Fourth"), _NO_TIE_BREAK)
    rates_each_game = BooleanField(
        lazy_gettext("Rate each game on its day"),
        description=lazy_gettext(
            "Suggested for this format, since a rating that waits for completion would stand still for months. "
            "This holds for all its sections, and for the games played so far."
        ),
    )

    def __init__(self, club: Club, section: Section, **options: Any) -> None:
        system = seeding_system(club, section)
        self._section = section
        self._shown_system = system.plugin.name if system else RECORDED
        shown: dict[str, Any] = {
            "format": section.format,
            "planned_rounds": section.planned_rounds,
            "bye_result": section.bye_result,
            "rating_system": self._shown_system,
            "rates_each_game": section.event.rates_each_game,
            "first_colour": next(
                key for key, value in _COLOURS.items() if value is section.top_seed_is_white
            ),
        }
        shown.update(zip(_TIE_BREAK_FIELDS, section.tie_breaks.split(), strict=False))
        super().__init__(data=shown, **options)
        self.formats = {rules.key: rules for rules in offered_for(section)}
        self.format.choices = {key: str(rules.description) for key, rules in self.formats.items()}
        systems = {each.plugin.name: each.plugin.title for each in rating_systems(club)}
        self.rating_system.offer(systems | {RECORDED: gettext("The club-recorded rating")})
        tie_breaks = {code: str(tie_break.title) for code, tie_break in TIE_BREAKS.items()}
        for field in self.tie_break_fields:
            field.offer(_NO_TIE_BREAK | tie_breaks)

    @property
    def tie_break_fields(self) -> list[OptionalChoiceField]:
        return [self.tie_break_1, self.tie_break_2, self.tie_break_3, self.tie_break_4]

    def settings(self) -> PairingSettings:
        data = self.data
        rules = self.formats[data["format"]]
        codes = [data[name] for name in _TIE_BREAK_FIELDS if name in request.form and data[name]]
        without_repeats = " ".join(dict.fromkeys(codes))
        rating_system = data["rating_system"]
        # Left alone, a section that follows the club's headline rating goes on doing so.
        if rating_system == self._shown_system:
            rating_system = self._section.rating_system
        return PairingSettings(
            rules=rules,
            planned_rounds=data["planned_rounds"],
            rating_system=rating_system,
            tie_breaks=rules.suited_tie_breaks(without_repeats),
            bye_result=Result(data["bye_result"]),
            top_seed_is_white=_COLOURS[data["first_colour"]],
            rates_each_game=data["rates_each_game"] if self._section.event.kind is Kind.TOURNAMENT else None,
        )


def refuse_if_invalid(form: Form) -> None:
    """For a form that has no page of its own to show an error on."""
    if not form.validate():
        field = next(field for field in form if field.errors)
        raise Refusal(
            gettext("%(field)s: %(problem)s", field=field.label.text, problem=next(iter(field.errors)))
        )


def byes_form(byes: Mapping[int, Result | None], latest_paired: int, **options: Any) -> Form:
    """A form with one choice for each round in `byes`. `latest_paired` is the number of the latest paired round."""
    fields = {}
    for number, result in byes.items():
        no_bye = (
            gettext("No bye") if number <= latest_paired else pgettext("in a round, without a bye", "Plays")
        )
        fields[f"round-{number}"] = OptionalChoiceField(
            gettext("Round %(number)s", number=number), {"": no_bye} | _BYE_WORDS, default=result or ""
        )
    form_class: type[Form] = type("ByesForm", (Form,), fields)
    return form_class(**options)


def sent_bye_rounds() -> set[int]:
    """The rounds for which the request holds a field of a `byes_form`."""
    return {_round_of(name) for name in request.form if re.fullmatch(r"round-[0-9]{1,3}", name)}


def chosen_byes(form: Form, names: Collection[str]) -> dict[int, Result | None]:
    sent = {name: form[name].data for name in names if name in request.form}
    return {_round_of(name): Result(value) if value in BYES else None for name, value in sent.items()}


def _round_of(field_name: str) -> int:
    return int(field_name.removeprefix("round-"))
