"""The roster's own columns in a file, and the other headings that mean each. A custom field can't take their names."""

from rookready.base.sheets import Value
from rookready.core.members.models import Member

ROSTER_COLUMNS = {
    "first name": ("first", "given name", "forename"),
    "last name": ("last", "surname", "family name"),
    "name": ("full name", "player", "member", "player name", "member name"),
    "email": ("email address", "mail"),
    "phone": ("telephone", "tel", "mobile", "phone number", "mobile number"),
    "birth date": ("date of birth", "dob", "born", "birthday"),
    "role": ("roles",),
    "club rating": ("rating", "club-recorded rating"),
    "parent name": ("parent", "parent's name", "guardian", "guardian name", "parent/guardian"),
    "parent email": ("parent's email", "guardian email", "parent/guardian email", "parent email address"),
    "parent phone": ("parent's phone", "guardian phone", "parent/guardian phone", "parent mobile"),
    "archived on": (),
    "outside start": (),
    "rookready ref": (),
}


def private_cells(member: Member) -> dict[str, Value]:
    """The details that not everyone may see, by their column."""
    return {
        "email": member.email,
        "phone": member.phone,
        "birth date": member.born,
        "club rating": member.club_rating,
        "parent name": member.parent_name,
        "parent email": member.parent_email,
        "parent phone": member.parent_phone,
    }
