"""The home page's card: where the viewer and their children stand in each competition that is under way."""

from contextlib import suppress
from datetime import timedelta
from typing import NamedTuple

from flask import render_template
from markupsafe import Markup

from rookready.core.clubs.current import current_club, current_viewer
from rookready.core.competitions.models import Competition
from rookready.core.competitions.queries import competitions_between
from rookready.core.competitions.tables import CompetitionTable, table_of
from rookready.core.plugins.hooks import PluginFailure
from rookready.sdk import Line

#: A competition stays on the home page for this long after its last day.
_AFTERGLOW = timedelta(days=14)


class OwnPlaces(NamedTuple):
    competition: Competition
    found: CompetitionTable
    #: The family's lines, each with the places that it has gained.
    lines: list[tuple[Line, int]]


def own_places_card() -> Markup | None:
    club = current_club()
    family = current_viewer().family
    today = club.today()
    rows = []
    for competition in competitions_between(club, today - _AFTERGLOW, today):
        with suppress(PluginFailure):
            found = table_of(club, competition)
            # Before the first result, a place is only the start order.
            own = [line for line in found.table.lines if line.player in family] if found.last_played else []
            lines = [(line, found.places_gained.get(line.player, 0)) for line in own]
            rows.append(OwnPlaces(competition, found, lines))
    if not rows:
        return None
    return Markup(render_template("features/season/_own_places.html", rows=rows))
