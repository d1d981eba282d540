"""Finding the competition that a request names."""

from flask import abort

from rookready.core.clubs.current import current_club, in_club_or_404
from rookready.core.competitions.kinds import kinds_on
from rookready.core.competitions.models import Competition


def competition_or_404(competition_id: int) -> Competition:
    """One whose plugin is off is out of sight."""
    competition = in_club_or_404(Competition, competition_id)
    if competition.kind not in kinds_on(current_club()):
        abort(404)
    return competition
