"""The demo club's notices."""

from datetime import timedelta

from sqlalchemy import select

from rookready.base.access.permissions import Role
from rookready.base.access.viewer import OPERATOR
from rookready.base.database import db
from rookready.core.accounts.models import Account
from rookready.core.clubs.actions import Actor
from rookready.demo.cast import WAYS_IN
from rookready.features.notices.audience import EVERYONE
from rookready.features.notices.service import NoticeDetails, post_notice

_NOTICES = (
    (
        Role.COACH,
        "under-18",
        "Juniors: bring your scorebooks",
        "We will go through your own games. Please bring:\n\n- your scorebook\n- one game that you lost",
    ),
    (
        Role.ADMIN,
        EVERYONE,
        "Use the side door this month",
        "The hall's porch is being rebuilt. Come in by the **side door**, next to the car park.",
    ),
)


def add_notices(admin: Actor) -> None:
    last_day = admin.club.today() + timedelta(days=21)
    for role, group_key, title, text in _NOTICES:
        account = db.session.scalars(select(Account).where(Account.name == WAYS_IN[role].name)).one()
        poster = Actor(admin.club, account.name, account.id)
        post_notice(
            poster, OPERATOR, NoticeDetails(title, text, last_day, is_public=group_key == EVERYONE), group_key
        )
