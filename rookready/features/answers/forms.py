"""A tournament's terms of entry, and one player's section and byes."""

from dataclasses import replace

from wtforms import BooleanField

from rookready.base.web.forms import UNCHOSEN, Form, TickListField
from rookready.core.attendance.answer_models import EntryTerms, SignUp
from rookready.core.attendance.sign_up_list import rounds_for_byes, section_choices
from rookready.core.attendance.sign_ups import Terms
from rookready.core.events.models import round_title
from rookready.core.events.plan_fields import TimeOfDayField
from rookready.core.events.results import Result
from rookready.sdk import (
    ChoiceField,
    DayField,
    WholeNumberField,
    gettext,
    lazy_gettext,
    lazy_pgettext,
    ngettext,
)

MOST_PLACES = 2000
MOST_BYES = 10


class TermsForm(Form):
    is_open = BooleanField(lazy_gettext("Members can enter themselves"))
    places = WholeNumberField(
        lazy_pgettext("how many players may enter", "Places"),
        1,
        MOST_PLACES,
        required=False,
        description=lazy_gettext(
            "For all sections together, with the players whom you enter yourself. Leave it blank for no limit. "
            "Lowering it takes nobody's place away."
        ),
    )
    closes_on = DayField(
        lazy_gettext("Last day to enter"),
        description=lazy_gettext("If it is blank, entries close when the tournament begins."),
    )
    closes_at = TimeOfDayField(
        lazy_gettext("Until what time"),
        description=lazy_gettext("By the club's clock. If it is blank, until midnight."),
    )
    most_byes = WholeNumberField(lazy_gettext("Byes that a player may ask for"), 0, MOST_BYES)
    bye_result = ChoiceField(
        lazy_gettext("Such a bye gives"),
        {
            Result.HALF_BYE.value: lazy_gettext("Half a point"),
            Result.ZERO_BYE.value: lazy_gettext("No point"),
        },
    )
    allows_last_round_bye = BooleanField(lazy_gettext("Allow a bye in the last round"))

    def terms(self) -> Terms:
        return replace(Terms(**self.data), bye_result=Result(self.bye_result.data))


class WishesForm(Form):
    """`wishes_form` deletes a field that has nothing to offer."""

    section = ChoiceField(lazy_gettext("Section"))
    byes = TickListField(lazy_gettext("Rounds to sit out"))

    @property
    def section_id(self) -> int | None:
        return int(self.section.data) if "section" in self else None

    @property
    def bye_rounds(self) -> list[int]:
        return [int(number) for number in self.byes.data or []] if "byes" in self else []


def wishes_form(sign_up: SignUp, terms: EntryTerms) -> WishesForm:
    event = sign_up.event
    form = WishesForm(section=str(sign_up.section_id or ""), byes=[str(each) for each in sign_up.bye_rounds])
    if sections := section_choices(event):
        form.section.offer(UNCHOSEN | {str(section_id): name for section_id, name in sections.items()})
    else:
        del form.section
    rounds = sorted({number for section in event.sections for number in rounds_for_byes(section, terms)})
    if rounds:
        form.byes.offer({str(number): round_title(number, is_knockout=False) for number in rounds})
        form.byes.description = _bye_advice(terms)
    else:
        del form.byes
    return form


def _bye_advice(terms: EntryTerms) -> str:
    most = ngettext("Ask for at most %(num)s bye.", "Ask for at most %(num)s byes.", terms.most_byes)
    if terms.bye_result is Result.HALF_BYE:
        return f"{most} {gettext('A bye gives half a point.')}"
    return f"{most} {gettext('A bye gives no point.')}"
