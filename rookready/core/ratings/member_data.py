"""The owners of where a member's ratings start, and of the corrections to them."""

from collections.abc import Collection, Iterable

from sqlalchemy import delete, select, update

from rookready.base.access.viewer import Viewer
from rookready.base.database import Memo, db
from rookready.base.sheets import Sheet
from rookready.core.clubs.actions import Actor
from rookready.core.clubs.models import Club
from rookready.core.members.member_rows import MemberRows
from rookready.core.members.models import Member
from rookready.core.members.ownership import MemberDataOwner, details_sheet, registered
from rookready.core.members.traces import Traces
from rookready.core.plugins.hooks import PluginFailure
from rookready.core.ratings import start_sources
from rookready.core.ratings.cache import ledger_of
from rookready.core.ratings.models import Correction, PinnedStart, StartingRating
from rookready.core.ratings.sheets import history_sheet
from rookready.core.ratings.starts import outside_starts, pin_starts
from rookready.core.ratings.systems import rating_systems
from rookready.sdk import lazy_pgettext


@registered
class Starts(MemberDataOwner):
    """A merge, its undoing and an erasure pin the starts first, so that nobody's history moves by it."""

    key = "starts"
    columns = (PinnedStart.member_id, StartingRating.member_id)
    position = 20

    def export(self, actor: Actor, viewer: Viewer, member: Member) -> Iterable[Sheet]:
        if member.club_rating:
            return []
        return [details_sheet([("outside start", outside_starts(actor.club).get(member.id))])]

    def merge(self, actor: Actor, kept: Member, duplicate: Member) -> Memo:
        """In each system the person keeps the start of whichever entry had one, the kept entry's first."""
        pin_starts(actor)
        pins = _pins_of(kept) + _pins_of(duplicate)
        db.session.execute(delete(PinnedStart).where(PinnedStart.member_id == kept.id))
        self.delete_rows([duplicate.id])
        chosen: dict[str, Memo] = {}
        for pin in sorted(pins, key=lambda each: each["rating"] is None):
            chosen.setdefault(pin["system"], pin | {"member_id": kept.id})
        db.session.add_all(PinnedStart(club_id=kept.club_id, **pin) for pin in chosen.values())
        return {"pins": pins}

    def unmerge(self, actor: Actor, kept: Member, duplicate: Member, memo: Memo) -> None:
        pin_starts(actor)
        db.session.execute(delete(PinnedStart).where(PinnedStart.member_id == kept.id))
        db.session.add_all(PinnedStart(club_id=kept.club_id, **pin) for pin in memo["pins"])

    def erase(self, actor: Actor, member: Member, ids: Collection[int]) -> None:
        """Only the figure that they started from stays. Its source and date could say who they are."""
        pin_starts(actor)
        ledger = ledger_of(actor.club)
        days = [game.day for game in ledger.games_by_member.get(member.id, ()) if not game.exclusion]
        start = ledger.outside_rating(member.id, min(days)) if days else None
        db.session.execute(delete(StartingRating).where(StartingRating.member_id == member.id))
        if start:
            db.session.add(
                StartingRating(
                    club_id=member.club_id,
                    member_id=member.id,
                    day=min(days),
                    rating=int(start.value),
                    source=start_sources.ERASED_NAME,
                )
            )
        pins = update(PinnedStart).where(PinnedStart.member_id == member.id, PinnedStart.source != "")
        db.session.execute(pins.values(source=start_sources.ERASED))

    def members_in_use(self, club: Club) -> Iterable[int]:
        return []


def _pins_of(member: Member) -> list[Memo]:
    query = select(
        PinnedStart.member_id,
        PinnedStart.system,
        PinnedStart.rating,
        PinnedStart.source,
        PinnedStart.last_game_id,
    )
    return [
        dict(row) for row in db.session.execute(query.where(PinnedStart.member_id == member.id)).mappings()
    ]


@registered
class Corrections(MemberRows):
    key = "corrections"
    columns = (Correction.member_id,)
    position = 30

    def export(self, actor: Actor, viewer: Viewer, member: Member) -> Iterable[Sheet]:
        """Each system's history, in which the corrections stand among the games."""
        for system in rating_systems(actor.club):
            try:
                yield history_sheet(system, viewer, member.id)
            except PluginFailure:
                title = system.plugin.logged_title.english
                yield Sheet(title, ["note"], [["These ratings can't be worked out just now."]])

    def erase(self, actor: Actor, member: Member, ids: Collection[int]) -> None:
        """The figures stay, since opponents' ratings were worked out from them."""
        reason = actor.club.worded(lazy_pgettext("in place of a correction's reason", "Erased"))
        db.session.execute(update(Correction).where(Correction.member_id == member.id).values(reason=reason))

    def redact(self, club: Club, traces: Traces) -> None:
        for correction in db.session.scalars(select(Correction).where(Correction.club_id == club.id)):
            correction.made_by = traces.redact_other(correction.made_by)
            correction.reason = traces.redact_other(correction.reason)
