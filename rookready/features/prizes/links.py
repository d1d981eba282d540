"""An event and a competition have the same pages of prizes, at different addresses."""

from typing import Any

from flask import url_for

from rookready.core.clubs.current import in_club_or_404
from rookready.core.competitions.current import competition_or_404
from rookready.core.events.models import Event
from rookready.core.prizes.models import Contest


def contest_or_404(event_id: int | None = None, competition_id: int | None = None) -> Contest:
    if event_id:
        return in_club_or_404(Event, event_id)
    return competition_or_404(competition_id or 0)


def contest_url(endpoint: str, contest: Contest, **values: Any) -> str:
    """The address of a page that has one route for an event and one for a competition."""
    if isinstance(contest, Event):
        return url_for(endpoint, event_id=contest.id, **values)
    return url_for(endpoint, competition_id=contest.id, **values)


def winners_url(contest: Contest) -> str:
    return contest_url("prizes.of_event" if isinstance(contest, Event) else "prizes.of_competition", contest)
