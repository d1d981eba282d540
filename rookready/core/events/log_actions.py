"""What the log says about events, sections, rounds and games."""

from rookready.base.terms import Plural, Term
from rookready.core.clubs.audit import Action
from rookready.core.clubs.models import Topic
from rookready.sdk import lazy_gettext, lazy_pgettext

# Events
EVENT_CREATED = Action("event.created", Topic.EVENT, lazy_gettext("Created %(event)s"))
EVENT_CHANGED = Action("event.changed", Topic.EVENT, lazy_gettext("Changed %(event)s"))
EVENT_COMPLETED = Action("event.completed", Topic.EVENT, lazy_gettext("Completed %(event)s"))
EVENT_REOPENED = Action("event.reopened", Topic.EVENT, lazy_gettext("Reopened %(event)s"))
EVENT_CANCELLED = Action("event.cancelled", Topic.EVENT, lazy_gettext("Cancelled %(event)s"))
EVENT_REINSTATED = Action("event.reinstated", Topic.EVENT, lazy_gettext("Put %(event)s on again"))
LAST_DAY_MOVED = Action("event.last_day_moved", Topic.EVENT, lazy_gettext("Moved the last day of %(event)s"))
EVENT_DELETED = Action(
    "event.deleted",
    Topic.RESULT,
    Plural("Deleted %(event)s with %(num)s game", "Deleted %(event)s with %(num)s games"),
)

# Sections and rounds
SECTION_ADDED = Action("section.added", Topic.EVENT, lazy_gettext("Added a section to %(event)s"))
SECTION_CHANGED = Action("section.changed", Topic.EVENT, lazy_gettext("Changed a section of %(event)s"))
SECTION_DELETED = Action(
    "section.deleted", Topic.EVENT, lazy_gettext("Deleted the section %(section)s of %(event)s")
)
ROUND_CHANGED = Action("round.changed", Topic.EVENT, lazy_gettext("Changed round %(number)s of %(event)s"))

# Games
GAME_RECORDED = Action(
    "game.recorded", Topic.RESULT, lazy_gettext("Recorded %(game)s in %(round)s of %(event)s")
)
GAME_CORRECTED = Action(
    "game.corrected", Topic.RESULT, lazy_gettext("Corrected %(game)s in %(round)s of %(event)s")
)
GAME_DELETED = Action(
    "game.deleted", Topic.RESULT, lazy_gettext("Deleted %(game)s in %(round)s of %(event)s")
)

# The labels of changes
NAME = Term("event.name", lazy_pgettext("of a thing", "Name"))
FIRST_DAY = Term("event.first_day", lazy_gettext("First day"))
LAST_DAY = Term("event.last_day", lazy_gettext("Last day"))
TIME_CONTROL = Term("event.time_control", lazy_gettext("Time control"))
COUNTS_FOR_RATINGS = Term("event.counts_for_ratings", lazy_gettext("Counts for club ratings"))
RATES_EACH_GAME = Term("event.rates_each_game", lazy_gettext("Rate each game on its day"))
HOURS = Term("event.hours", lazy_pgettext("of day", "Time"))
PLACE = Term("event.place", lazy_pgettext("where an event is held", "Place"))
DESCRIPTION = Term("event.description", lazy_gettext("Description"))
CANCEL_REASON = Term("event.cancel_reason", lazy_gettext("Reason"))
LOST_GAME = Term("event.lost_game", lazy_gettext("%(number)s. %(round)s, %(game)s"))
DATE = Term("round.date", lazy_gettext("Date"))
KNOCKOUT = Term("round.knockout", lazy_gettext("Knockout"))
WHITE = Term("game.white", lazy_gettext("White"))
BLACK = Term("game.black", lazy_gettext("Black"))
COLOURS_KNOWN = Term("game.colours_known", lazy_gettext("Colours known"))
RESULT = Term("game.result", lazy_gettext("Result"))
RATED = Term("game.rated", lazy_pgettext("whether a game counts for ratings", "Rated"))

# Values
NOT_PLAYED_YET = Term("game.not_played_yet", lazy_gettext("Not played yet"))
NO_RESULT = Term("game.no_result", lazy_gettext("No result"))
