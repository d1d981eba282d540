"""What the log says about competitions and absences."""

from rookready.base.terms import Plural, Term
from rookready.core.clubs.audit import Action
from rookready.core.clubs.models import Topic
from rookready.core.competitions.models import Feed
from rookready.sdk import Away, lazy_gettext, lazy_pgettext

CREATED = Action("competition.created", Topic.EVENT, lazy_gettext("Created the competition %(name)s"))
CHANGED = Action("competition.changed", Topic.EVENT, lazy_gettext("Changed the competition %(name)s"))
DELETED = Action("competition.deleted", Topic.EVENT, lazy_gettext("Deleted the competition %(name)s"))
NEWCOMER_PLACED = Action(
    "competition.newcomer_placed", Topic.EVENT, lazy_gettext("Set where %(member)s joins %(name)s")
)
ABSENCE_CHANGED = Action(
    "competition.absence_changed", Topic.EVENT, lazy_gettext("Noted why %(member)s is away from %(event)s")
)
PAIRING_CHOSEN = Action(
    "competition.pairing_chosen", Topic.EVENT, lazy_gettext("Chose to pair %(event)s by %(name)s")
)

# The labels of changes
NAME = Term("competition.name", lazy_pgettext("of a thing", "Name"))
FIRST_DAY = Term("competition.first_day", lazy_gettext("First day"))
LAST_DAY = Term("competition.last_day", lazy_gettext("Last day"))
FEED = Term("competition.feed", lazy_gettext("Which events count"))
EVENT_NAME = Term("competition.event_name", lazy_gettext("The name contains"))
WEEKDAY = Term("competition.weekday", lazy_gettext("Day of the week"))
CHOSEN_EVENTS = Term("competition.chosen_events", lazy_gettext("The chosen events"))
LETS_GUESTS_IN = Term("competition.lets_guests_in", lazy_gettext("Guests take part"))
PAIRS_NIGHTS = Term("competition.pairs_nights", lazy_gettext("Pair its club nights by this table"))
TAKES_CASUAL_GAMES = Term("competition.takes_casual_games", lazy_gettext("Casual games count too"))
START_ORDER = Term("competition.start_order", lazy_gettext("Start order"))
PLACE = Term("competition.place", lazy_gettext("Place"))
REASON = Term("competition.reason", lazy_gettext("Reason"))

# Values
PLAYERS = Term("competition.players", Plural("%(num)s player", "%(num)s players"))
FEEDS = {
    Feed.ALL: Term("competition.feed_all", lazy_gettext("All between those days")),
    Feed.NAMED: Term("competition.feed_named", lazy_gettext("Those with a certain name")),
    Feed.WEEKDAY: Term("competition.feed_weekday", lazy_gettext("Those on one day of the week")),
    Feed.CHOSEN: Term("competition.feed_chosen", lazy_gettext("Those that I choose")),
}
REASONS = {
    Away.EXCUSED: Term("absence.excused", lazy_gettext("Excused")),
    Away.CLUB_DUTY: Term("absence.club_duty", lazy_gettext("Club duty")),
}
