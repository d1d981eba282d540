"""The parts of the product that stay out of sight until a club turns them on."""

from dataclasses import dataclass

from flask import abort

from rookready.base.terms import Term
from rookready.core.clubs import audit
from rookready.core.clubs.actions import Actor, user_action
from rookready.core.clubs.current import current_club
from rookready.core.clubs.models import Club, Topic
from rookready.sdk import lazy_gettext

_TURNED_ON = audit.Action("extra.turned_on", Topic.SETTING, lazy_gettext("Turned on %(extra)s"))
_TURNED_OFF = audit.Action("extra.turned_off", Topic.SETTING, lazy_gettext("Turned off %(extra)s"))


@dataclass(frozen=True)
class Extra:
    #: It is stored, and never changes.
    key: str
    title: Term
    summary: str
    #: The endpoint of the page on which an admin goes on after turning it on.
    set_up_page: str | None = None

    def is_on(self, club: Club) -> bool:
        return self.key in club.extras

    def require(self) -> None:
        """Answer 404 unless it is on in the request's club. Give it to a blueprint's `before_request`."""
        if not self.is_on(current_club()):
            abort(404)


CALENDAR = Extra(
    "calendar",
    Term("extra.calendar", lazy_gettext("Calendar")),
    lazy_gettext("Nights that repeat, a calendar feed, and members who say that they are coming or enter."),
    set_up_page="calendar.index",
)
CASUAL_GAMES = Extra(
    "casual_games",
    Term("extra.casual_games", lazy_gettext("Casual games")),
    lazy_gettext("Members record their own games, and the opponent confirms each one."),
    set_up_page="casual_settings.edit",
)
REGISTER = Extra(
    "register",
    Term("extra.register", lazy_gettext("Register")),
    lazy_gettext("Who came on which day, with or without games. Coaches can take it."),
)
JOINING = Extra(
    "joining",
    Term("extra.joining", lazy_gettext("Joining by a link")),
    lazy_gettext("One link or QR code opens a form for new members. An admin approves each application."),
    set_up_page="joining.link",
)
NOTICES = Extra(
    "notices",
    Term("extra.notices", lazy_gettext("Notices")),
    lazy_gettext("Messages to everyone or to a group, on the home page and by mail."),
)
PUBLIC_SITE = Extra(
    "public_site",
    Term("extra.public_site", lazy_gettext("Public site")),
    lazy_gettext("A website that anyone can read. You choose each part that it shows."),
    set_up_page="public_settings.edit",
)

EXTRAS = {extra.key: extra for extra in (CALENDAR, CASUAL_GAMES, REGISTER, JOINING, NOTICES, PUBLIC_SITE)}


@user_action
def switch_extra(actor: Actor, extra: Extra, *, on: bool) -> None:
    """Turning one off keeps its settings and its data."""
    club = actor.club
    if extra.is_on(club) == on:
        return
    others = [key for key in club.extras if key != extra.key]
    club.extras = [*others, extra.key] if on else others
    action = _TURNED_ON if on else _TURNED_OFF
    audit.record(actor, action(extra=extra.title))
