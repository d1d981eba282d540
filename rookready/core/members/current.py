"""Finding the member that a request names."""

from flask import abort

from rookready.core.clubs.current import current_viewer, in_club_or_404
from rookready.core.members.models import Member


def private_member_or_403(member_id: int) -> Member:
    """For a page that is only for those who may see the member's private details."""
    member = in_club_or_404(Member, member_id)
    if member.id not in current_viewer().private_details:
        abort(403)
    return member
