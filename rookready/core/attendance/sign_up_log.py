"""What the log says about entries for tournaments."""

from rookready.base.terms import Term
from rookready.core.attendance.answer_models import EntryTerms, SignUp
from rookready.core.attendance.sign_up_list import section_of
from rookready.core.clubs.audit import Action, Facts
from rookready.core.clubs.models import Topic
from rookready.sdk import lazy_gettext, lazy_pgettext
from rookready.sdk.text import time_text

TERMS_SET = Action("sign_up.terms_set", Topic.EVENT, lazy_gettext("Set the terms of entry for %(event)s"))
ENTERED = Action("sign_up.entered", Topic.EVENT, lazy_gettext("Entered %(member)s for %(event)s"))
WAITS = Action("sign_up.waits", Topic.EVENT, lazy_gettext("Put %(member)s on the waiting list for %(event)s"))
MOVED_UP = Action(
    "sign_up.moved_up", Topic.EVENT, lazy_gettext("A free place in %(event)s went to %(member)s")
)
WITHDREW = Action("sign_up.withdrew", Topic.EVENT, lazy_gettext("Withdrew %(member)s from %(event)s"))
REMOVED = Action("sign_up.removed", Topic.EVENT, lazy_gettext("Took %(member)s off the list for %(event)s"))
PLACE_GIVEN = Action("sign_up.place_given", Topic.EVENT, lazy_gettext("Gave %(member)s a place in %(event)s"))
WISHES_CHANGED = Action(
    "sign_up.wishes_changed", Topic.EVENT, lazy_gettext("Changed the entry of %(member)s for %(event)s")
)

# The labels of changes
IS_OPEN = Term("sign_up.is_open", lazy_gettext("Members can enter themselves"))
CLOSES_ON = Term("sign_up.closes_on", lazy_gettext("Last day to enter"))
CLOSES_AT = Term("sign_up.closes_at", lazy_gettext("Until what time"))
PLACES = Term("sign_up.places", lazy_pgettext("how many players may enter", "Places"))
MOST_BYES = Term("sign_up.most_byes", lazy_gettext("Byes that a player may ask for"))
BYE_RESULT = Term("sign_up.bye_result", lazy_gettext("Such a bye gives"))
LAST_ROUND_BYE = Term("sign_up.last_round_bye", lazy_gettext("Allow a bye in the last round"))
SECTION = Term("sign_up.section", lazy_gettext("Section"))
BYES = Term("sign_up.byes", lazy_gettext("Rounds to sit out"))


def facts_of(terms: EntryTerms) -> Facts:
    return {
        IS_OPEN: terms.is_open,
        CLOSES_ON: terms.closes_on,
        CLOSES_AT: None if terms.closes_at is None else time_text(terms.closes_at),
        PLACES: terms.places,
        MOST_BYES: terms.most_byes,
        BYE_RESULT: terms.bye_result.term,
        LAST_ROUND_BYE: terms.allows_last_round_bye,
    }


def wishes_of(sign_up: SignUp) -> Facts:
    return {
        SECTION: section_of(sign_up).name if sign_up.section_id else None,
        BYES: ", ".join(str(number) for number in sign_up.bye_rounds),
    }
