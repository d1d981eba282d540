"""Each account's secret address for a club's calendar."""

from sqlalchemy import select

from rookready.base.database import db
from rookready.core.accounts.tokens import derived_token, hash_token, new_token
from rookready.core.clubs.actions import Actor, user_action
from rookready.core.clubs.extras import CALENDAR
from rookready.core.clubs.models import Club
from rookready.core.events.calendar_models import FEED_PURPOSE, CalendarFeed
from rookready.core.members.roster import viewer_for


def own_feed(actor: Actor) -> CalendarFeed | None:
    theirs = (CalendarFeed.club_id == actor.club.id) & (CalendarFeed.account_id == actor.account_id)
    return db.session.scalar(select(CalendarFeed).where(theirs))


@user_action
def make_feed(actor: Actor) -> CalendarFeed:
    """Asking twice gives the same address."""
    feed = own_feed(actor)
    if feed is None:
        seed = new_token()
        token_hash = hash_token(derived_token(FEED_PURPOSE, seed))
        feed = CalendarFeed(
            club_id=actor.club.id, account_id=actor.account_id, token_hash=token_hash, seed=seed
        )
        db.session.add(feed)
    return feed


@user_action
def revoke_feed(actor: Actor) -> None:
    if feed := own_feed(actor):
        db.session.delete(feed)


def club_behind(token: str) -> Club | None:
    """It is None if the address is revoked, its account has left the club, or the calendar is off."""
    feed = db.session.scalar(select(CalendarFeed).where(CalendarFeed.token_hash == hash_token(token)))
    if feed is None:
        return None
    club = db.session.get_one(Club, feed.club_id)
    return club if CALENDAR.is_on(club) and viewer_for(club, feed.account_id) else None
