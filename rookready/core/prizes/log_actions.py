"""What the log says about categories and prizes."""

from rookready.base.terms import Term
from rookready.core.clubs.audit import Action
from rookready.core.clubs.models import Topic
from rookready.sdk import lazy_gettext, lazy_pgettext

CATEGORY_ADDED = Action("category.added", Topic.SETTING, lazy_gettext("Added the category %(name)s"))
CATEGORY_CHANGED = Action("category.changed", Topic.SETTING, lazy_gettext("Changed the category %(name)s"))
CATEGORY_DELETED = Action("category.deleted", Topic.SETTING, lazy_gettext("Deleted the category %(name)s"))
PRIZES_CHANGED = Action("prizes.changed", Topic.EVENT, lazy_gettext("Changed the prizes of %(contest)s"))

# The labels of changes
NAME = Term("category.name", lazy_pgettext("of a thing", "Name"))
RULE = Term("category.rule", lazy_gettext("Who is in it"))
IS_SHARED = Term("category.is_shared", lazy_gettext("Show the whole club who is in it"))
PRIZES = Term("prizes.list", lazy_gettext("Prizes"))
ONE_PRIZE_EACH = Term("prizes.one_each", lazy_gettext("One prize each"))
TEAM_FIELD = Term("prizes.team_field", lazy_gettext("Teams by"))
TEAM_SIZE = Term("prizes.team_size", lazy_gettext("Scores that count for a team"))
TEAMS_APART = Term("prizes.teams_apart", lazy_gettext("Keep teammates apart in a Swiss"))

# Values
WITH_DETAILS = Term("prize.with_details", lazy_gettext("%(prize)s (%(details)s)"))
ACROSS_SECTIONS = Term("prize.across_sections", lazy_gettext("Across all sections"))
