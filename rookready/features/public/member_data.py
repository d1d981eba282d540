"""The club's description may name someone, and say how to reach them."""

from collections.abc import Collection, Iterable

from rookready.base.access.viewer import Viewer
from rookready.base.sheets import Sheet
from rookready.core.clubs.actions import Actor
from rookready.core.clubs.models import Club
from rookready.core.identity.copies import contact_pattern
from rookready.core.members.models import Member
from rookready.core.members.ownership import UnmovedByMerges, registered
from rookready.core.members.traces import Traces
from rookready.features.public.models import site_of


@registered
class ClubDescription(UnmovedByMerges):
    """It refers to no member, so only an erasure concerns it."""

    key = "club_description"
    columns = ()

    def export(self, actor: Actor, viewer: Viewer, member: Member) -> Iterable[Sheet]:
        return []

    def erase(self, actor: Actor, member: Member, ids: Collection[int]) -> None:
        site = site_of(actor.club)
        if site and (any_contact := contact_pattern(member, ids)):
            site.description = any_contact.sub("…", site.description)

    def redact(self, club: Club, traces: Traces) -> None:
        if site := site_of(club):
            site.description = traces.redact_other(site.description)
