"""The owner of a member's entries, and so of their games."""

from collections.abc import Collection, Iterable

from sqlalchemy import delete, select

from rookready.base.access.viewer import Viewer
from rookready.base.database import Memo, db
from rookready.base.sheets import Sheet
from rookready.core.accounts.models import Account
from rookready.core.clubs.actions import Actor
from rookready.core.clubs.models import MAX_PLACE, Club
from rookready.core.events.calendar_models import MAX_HOLIDAY_NAME, CalendarFeed, Holiday, NightRule
from rookready.core.events.federation_ids import federation_ids
from rookready.core.events.games_sheet import games_sheet
from rookready.core.events.handover import hand_back, hand_over
from rookready.core.events.import_keys import keeping_only
from rookready.core.events.models import MAX_CANCEL_REASON, MAX_DESCRIPTION, Entry, Event, EventPlan, Game
from rookready.core.members.models import Member
from rookready.core.members.names import name_key
from rookready.core.members.ownership import (
    AccountDataOwner,
    MemberDataOwner,
    details_sheet,
    members_named_in,
    registered,
)
from rookready.core.members.roster import members_by_name
from rookready.core.members.traces import Traces

#: The export's later columns are only for importing it again.
_GAME_COLUMNS = 8


@registered
class Entries(MemberDataOwner):
    key = "entries"
    columns = (Entry.member_id,)
    position = 10

    def export(self, actor: Actor, viewer: Viewer, member: Member) -> Iterable[Sheet]:
        games = games_sheet(actor.club, member_id=member.id)
        rows = [row[:_GAME_COLUMNS] for row in games.rows]
        return [
            Sheet("Games", games.columns[:_GAME_COLUMNS], rows),
            _feed_detail(member),
            _id_details(member),
        ]

    def merge(self, actor: Actor, kept: Member, duplicate: Member) -> Memo:
        entries = db.session.scalars(select(Entry).where(Entry.member_id == duplicate.id)).all()
        return {"handovers": [hand_over(entry, kept) for entry in entries]}

    def unmerge(self, actor: Actor, kept: Member, duplicate: Member, memo: Memo) -> None:
        """Games recorded in other events since the merge stay with the kept member."""
        for handover in reversed(memo["handovers"]):
            hand_back(handover, kept.id)

    def erase(self, actor: Actor, member: Member, ids: Collection[int]) -> None:
        """The results stay, so that nobody else's rating moves."""
        with_ids = (Entry.member_id == member.id) & (Entry.federation_ids != "")
        for entry in db.session.scalars(select(Entry).where(with_ids)).all():
            entry.federation_ids = ""
        # A namesake keeps the name in the records anyway, and must not be given these games by an old file.
        has_namesake = len(members_by_name(actor.club)[name_key(member.name)]) > 1
        if not has_namesake:
            forget_import_keys(db.session.scalars(select(Entry.id).where(Entry.member_id == member.id)).all())

    def members_in_use(self, club: Club) -> Iterable[int]:
        return members_named_in(Entry.member_id, club)

    def redact(self, club: Club, traces: Traces) -> None:
        """A night can be at someone's house, or be cancelled because they are ill."""

        def redacted(text: str, limit: int) -> str:
            return traces.redact_other(text)[:limit]

        plans = db.session.scalars(select(EventPlan).join(Event).where(Event.club_id == club.id)).all()
        rules = db.session.scalars(select(NightRule).where(NightRule.club_id == club.id)).all()
        described: list[EventPlan | NightRule] = [*plans, *rules]
        for row in described:
            row.place = redacted(row.place, MAX_PLACE)
            row.description = redacted(row.description, MAX_DESCRIPTION)
        for plan in plans:
            plan.cancel_reason = redacted(plan.cancel_reason, MAX_CANCEL_REASON)
        for holiday in db.session.scalars(select(Holiday).where(Holiday.club_id == club.id)).all():
            holiday.name = redacted(holiday.name, MAX_HOLIDAY_NAME)
        club.venue = redacted(club.venue, MAX_PLACE)


def _id_details(member: Member) -> Sheet:
    entries = select(Entry).where(Entry.member_id == member.id, Entry.federation_ids != "")
    ids = {pair for entry in db.session.scalars(entries) for pair in federation_ids(entry).items()}
    return details_sheet([(f"{federation} ID in an event", number) for federation, number in sorted(ids)])


def _feed_detail(member: Member) -> Sheet:
    """Whether the member has a feed. Its address is a secret, which an admin's download must not hold."""
    theirs = (CalendarFeed.club_id == member.club_id) & (CalendarFeed.account_id == member.account_id)
    has_feed = db.session.scalar(select(CalendarFeed.id).where(theirs))
    return details_sheet([("calendar feed", "yes" if has_feed else None)])


@registered
class Feeds(AccountDataOwner):
    """The database deletes an account's calendar feeds with it."""

    columns = (CalendarFeed.account_id,)

    def release(self, club: Club, account: Account) -> None:
        theirs = (CalendarFeed.club_id == club.id) & (CalendarFeed.account_id == account.id)
        db.session.execute(delete(CalendarFeed).where(theirs))

    def keeps(self, account: Account) -> bool:
        return False


def forget_import_keys(entry_ids: Collection[int]) -> None:
    """Take these players out of their imported games' keys: a digest of a name would confirm a guess at it."""
    theirs = Game.white_id.in_(entry_ids) | Game.black_id.in_(entry_ids)
    for game in db.session.scalars(select(Game).where(theirs)).all():
        if game.import_key:
            opponent = next((entry.name for entry in game.players if entry.id not in entry_ids), "")
            game.import_key = keeping_only(game.import_key, opponent)
