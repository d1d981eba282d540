"""Reading the ids and versions that the hall's buttons send."""

from flask import abort, request

from rookready.base.database import MAX_ID
from rookready.core.clubs.current import Row, in_club_or_404
from rookready.core.events.fixtures import Fixture
from rookready.core.events.models import Entry, Section
from rookready.features.hall.grid_games import find_fixture
from rookready.sdk import Refusal, gettext

#: Two entries, and which of their games it is.
FIXTURE_PATH = "/entries/<id:player_id>/against/<id:opponent_id>/<id:number>"


def sent_number(name: str) -> int:
    """The number that the form sent under this name, or 0 if it sent nothing that could be an id."""
    number = request.form.get(name, 0, type=int)
    return number if 0 < number <= MAX_ID else 0


def sent_row(model: type[Row], name: str, advice: str) -> Row:
    if not sent_number(name):
        raise Refusal(advice, name)
    return in_club_or_404(model, sent_number(name))


def fixture_or_404(player_id: int, opponent_id: int, number: int) -> Fixture:
    player, opponent = in_club_or_404(Entry, player_id), in_club_or_404(Entry, opponent_id)
    return find_fixture(player, opponent, number) or abort(404)


def sent_entry(section: Section, name: str) -> Entry:
    entry = next((each for each in section.entries if each.id == sent_number(name)), None)
    if entry is None:
        raise Refusal(gettext("Choose a player from the list."), name)
    return entry
