"""What people call each column, by its fixed heading in files."""

from rookready.sdk import lazy_gettext

GAME_COLUMN_LABELS = {
    "date": lazy_gettext("Date"),
    "white": lazy_gettext("White"),
    "black": lazy_gettext("Black"),
    "result": lazy_gettext("Result"),
    "event": lazy_gettext("Event"),
    "round": lazy_gettext("Round"),
    "time control": lazy_gettext("Time control"),
    "rated": lazy_gettext("Rated"),
    "section": lazy_gettext("Section"),
    "board": lazy_gettext("Board"),
    "knockout": lazy_gettext("Knockout"),
    "white ref": lazy_gettext("White ref"),
    "black ref": lazy_gettext("Black ref"),
    "event order": lazy_gettext("Event order"),
    "section order": lazy_gettext("Section order"),
    "event kind": lazy_gettext("Event kind"),
    "event start": lazy_gettext("Event start"),
    "event end": lazy_gettext("Event end"),
    "event status": lazy_gettext("Event status"),
    "event rated": lazy_gettext("Event rated"),
    "rated by game": lazy_gettext("Rated by game"),
}

ROSTER_COLUMN_LABELS = {
    "first name": lazy_gettext("First name"),
    "last name": lazy_gettext("Last name"),
    "name": lazy_gettext("Name"),
    "email": lazy_gettext("Email"),
    "phone": lazy_gettext("Phone"),
    "birth date": lazy_gettext("Birth date"),
    "role": lazy_gettext("Role"),
    "club rating": lazy_gettext("Club rating"),
    "parent name": lazy_gettext("Parent name"),
    "parent email": lazy_gettext("Parent email"),
    "parent phone": lazy_gettext("Parent phone"),
    "archived on": lazy_gettext("Archived on"),
    "outside start": lazy_gettext("Outside start"),
    "rookready ref": lazy_gettext("Rookready ref"),
    "last name prefix": lazy_gettext("Start of the last name, such as “van”"),
    "second last name": lazy_gettext("Second last name"),
    "birth year": lazy_gettext("Year of birth"),
    "second parent email": lazy_gettext("Second parent email"),
}
