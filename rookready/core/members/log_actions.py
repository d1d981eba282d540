"""What the log says about the roster."""

from rookready.base.access.permissions import Role
from rookready.base.terms import Term
from rookready.core.clubs.audit import Action
from rookready.core.clubs.models import Topic
from rookready.core.members.public.models import NameForm, Voice
from rookready.sdk import lazy_gettext

ADDED = Action("member.added", Topic.MEMBER, lazy_gettext("Added %(member)s to the roster"))
ARCHIVED = Action("member.archived", Topic.MEMBER, lazy_gettext("Archived %(member)s"))
RESTORED = Action("member.restored", Topic.MEMBER, lazy_gettext("Brought %(member)s back to the roster"))
DETAILS_CHANGED = Action(
    "member.details_changed", Topic.MEMBER, lazy_gettext("Changed the details of %(member)s")
)
FIELD_CHANGED = Action(
    "member.field_changed", Topic.MEMBER, lazy_gettext("Changed the %(field)s of %(member)s")
)
RATING_CHANGED = Action(
    "member.rating_changed", Topic.RATING, lazy_gettext("Changed the club-recorded rating of %(member)s")
)
ROLES_CHANGED = Action("member.roles_changed", Topic.ROLE, lazy_gettext("Changed the roles of %(member)s"))

INVITED = Action("invitation.made", Topic.ROLE, lazy_gettext("Invited %(member)s"))
GUARDIAN_INVITED = Action(
    "invitation.made_for_guardian", Topic.ROLE, lazy_gettext("Invited a guardian for %(member)s")
)
INVITATION_WITHDRAWN = Action(
    "invitation.withdrawn", Topic.ROLE, lazy_gettext("Withdrew an invitation for %(member)s")
)
ACCOUNT_LINKED = Action(
    "account.linked", Topic.ROLE, lazy_gettext("Linked the account %(email)s to %(member)s")
)
ACCOUNT_UNLINKED = Action(
    "account.unlinked", Topic.ROLE, lazy_gettext("Unlinked the account %(email)s from %(member)s")
)
GUARDIAN_ADDED = Action(
    "guardian.added", Topic.ROLE, lazy_gettext("Made %(guardian)s (%(email)s) a guardian of %(member)s")
)
GUARDIAN_REMOVED = Action(
    "guardian.removed",
    Topic.ROLE,
    lazy_gettext("Removed %(guardian)s (%(email)s) as a guardian of %(member)s"),
)

PUBLIC_NAME_CHOSEN = Action(
    "member.public_name_chosen", Topic.MEMBER, lazy_gettext("Chose the public name of %(member)s")
)
RATING_CONSENT_GIVEN = Action(
    "rating_consent.given", Topic.MEMBER, lazy_gettext("Agreed to a public rating for %(member)s")
)
RATING_CONSENT_WITHDRAWN = Action(
    "rating_consent.withdrawn",
    Topic.MEMBER,
    lazy_gettext("Withdrew consent to a public rating for %(member)s"),
)

FIRST_NAME = Term("member.first_name", lazy_gettext("First name"))
LAST_NAME = Term("member.last_name", lazy_gettext("Last name"))
EMAIL = Term("member.email", lazy_gettext("Email"))
PHONE = Term("member.phone", lazy_gettext("Phone"))
BIRTH_DATE = Term("member.birth_date", lazy_gettext("Birth date"))
BIRTH_YEAR = Term("member.birth_year", lazy_gettext("Year of birth"))
PARENT_NAME = Term("member.parent_name", lazy_gettext("Parent's name"))
PARENT_EMAIL = Term("member.parent_email", lazy_gettext("Parent's email"))
PARENT_PHONE = Term("member.parent_phone", lazy_gettext("Parent's phone"))
CLUB_RATING = Term("member.club_rating", lazy_gettext("Club-recorded rating"))
ROLES = Term("member.roles", lazy_gettext("Roles"))
GUEST_NAME = Term("guest.name", lazy_gettext("Guest"))

ROLE_NAMES = {
    Role.ADMIN: Term("role.admin", lazy_gettext("admin")),
    Role.COACH: Term("role.coach", lazy_gettext("coach")),
    Role.DIRECTOR: Term("role.director", lazy_gettext("director")),
    Role.MEMBER: Term("role.member", lazy_gettext("member")),
}

NAME_FORMS = {
    NameForm.FULL: Term("public_name.full", lazy_gettext("Full name")),
    NameForm.INITIAL: Term("public_name.initial", lazy_gettext("First name and initial")),
    NameForm.HIDDEN: Term("public_name.hidden", lazy_gettext("Hidden")),
}
NAME_CHOICES = {
    Voice.MEMBER: Term("public_name.by_member", lazy_gettext("The member's choice")),
    Voice.GUARDIAN: Term("public_name.by_guardian", lazy_gettext("A guardian's choice")),
    Voice.ADMIN: Term("public_name.by_admin", lazy_gettext("An admin's choice")),
}
