"""The demo club's choices of a public name, and consent to public ratings."""

from sqlalchemy import select

from rookready.base.database import db
from rookready.core.clubs.actions import Actor, user_action
from rookready.core.members.models import Member
from rookready.core.members.public.choices import agree_to_public_rating, choose_name, family_voice
from rookready.core.members.public.models import NameForm, Voice
from rookready.core.members.public_names import may_decide


@user_action
def add_public_names(admin: Actor) -> None:
    """Everyone who can agree to a public rating does. One child is named in full, and one member is hidden."""
    club, today = admin.club, admin.club.today()
    current = select(Member).where(Member.club_id == club.id, Member.archived_on.is_(None))
    members = db.session.scalars(current.order_by(Member.id)).all()
    children = []
    for member in members:
        account = next(iter(member.guardians), member.account)
        if account and may_decide(member, account.id, today):
            decider = Actor(club, account.name, account.id)
            agree_to_public_rating(decider, member)
            if family_voice(member, account.id, today) is Voice.GUARDIAN:
                children.append((decider, member))
    guardian, child = children[-1]
    choose_name(guardian, child, Voice.GUARDIAN, NameForm.FULL)
    without_account = next(member for member in members if not member.account and not member.guardians)
    choose_name(admin, without_account, Voice.ADMIN, NameForm.HIDDEN)
