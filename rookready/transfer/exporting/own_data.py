"""Everything that the club keeps about one member, for them or their guardian to take away."""

from collections.abc import Iterator

from rookready.access.viewer import Viewer
from rookready.clubs.actions import Actor
from rookready.clubs.plugin_hooks import PluginFailure
from rookready.members.models import Member
from rookready.ratings.systems import rating_systems
from rookready.records.plugin_data import PART, keepers
from rookready.transfer.exporting.games import games_sheet
from rookready.transfer.exporting.members import members_sheet
from rookready.transfer.exporting.ratings import history_sheet
from rookready.transfer.exporting.sheets import Sheet, Value

_GAME_COLUMNS = 8


def own_data(actor: Actor, viewer: Viewer, member: Member) -> list[Sheet]:
    games = games_sheet(actor.club, member_id=member.id)
    return [
        Sheet("Details", ["detail", "value"], list(_details(actor, viewer, member))),
        Sheet("Games", games.columns[:_GAME_COLUMNS], [row[:_GAME_COLUMNS] for row in games.rows]),
        *_history_sheets(actor, viewer, member),
        *_plugin_sheets(actor, member),
    ]


def _details(actor: Actor, viewer: Viewer, member: Member) -> Iterator[tuple[str, Value]]:
    roster = members_sheet(actor, viewer, member)
    yield from (("club", actor.club.name), ("member no.", member.id))
    yield from (
        (column, value)
        for column, value in zip(roster.columns, roster.rows[0], strict=True)
        if value not in (None, "")
    )
    if member.account:
        yield "account", member.account.email
    yield from (("guardian", guardian.name) for guardian in member.guardians)


def _history_sheets(actor: Actor, viewer: Viewer, member: Member) -> Iterator[Sheet]:
    for system in rating_systems(actor.club):
        try:
            yield history_sheet(system, viewer, member.id)
        except PluginFailure:
            yield Sheet(system.plugin.title, ["note"], [["These ratings can't be worked out just now."]])


def _plugin_sheets(actor: Actor, member: Member) -> Iterator[Sheet]:
    for hooks, data in keepers(actor):
        with hooks.guard(PART):
            records = data.export(member.id)
            columns = list(dict.fromkeys(str(key) for record in records for key in record))
            rows = [[str(record.get(column, "")) for column in columns] for record in records]
        if rows:
            yield Sheet(hooks.plugin.title, columns, rows)
