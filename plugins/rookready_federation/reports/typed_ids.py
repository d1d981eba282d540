"""IDs that are typed on the report's page. A member's goes on their record, and a guest's stays with the event."""

from collections.abc import Mapping

from rookready.sdk import ClubContext, Player, Refusal, gettext, lazy_gettext
from rookready_federation.reports.player_checks import shares_id
from rookready_federation.reports.report import Report
from rookready_federation.store import Store


def players_to_ask_about(report: Report) -> list[Player]:
    """Those whose ID isn't settled by their record. The ones with none come first."""
    sharing = shares_id(report)
    asked = [
        player
        for player in report.players
        if not player.is_erased and (player in sharing or not report.has_own_id(player))
    ]
    return sorted(asked, key=lambda player: bool(report.id_of(player)))


def save_ids(club: ClubContext, report: Report, form: Mapping[str, str]) -> dict[int, str]:
    """Save the IDs that were changed, or else none. It gives what is wrong, by entry id."""
    errors = {}
    try:
        with club.change():
            for player in report.players:
                typed = form.get(f"id-{player.entry_id}")
                # One that was left as it was shown mustn't undo what someone else has saved since.
                if typed is None or typed == form.get(f"shown-{player.entry_id}"):
                    continue
                try:
                    _save_id(club, report, player, report.federation.tidy_id(typed[:40]))
                except Refusal as refusal:
                    errors[player.entry_id] = str(refusal)
            if errors:
                raise _NothingSaved
    except _NothingSaved:
        pass
    return errors


class _NothingSaved(Exception):
    """Rolls the change back."""


def _save_id(club: ClubContext, report: Report, player: Player, number: str) -> None:
    federation = report.federation
    if player.member_id is None:
        club.set_federation_id(player.entry_id, federation.key, number)
        club.log(
            lazy_gettext(
                "Changed a guest's %(federation)s ID in %(event)s",
                federation=federation.title,
                event=report.event.name,
            )
        )
        return
    store = Store(club, federation)
    holder = store.holder_of(number) if number else None
    if holder and holder != player.member_id:
        name = club.members()[holder].name
        raise Refusal(gettext("%(name)s already has the ID %(number)s.", name=name, number=number))
    club.set_federation_id(player.entry_id, federation.key, "")
    before = store.number_of(player.member_id)
    if number != before:
        store.set_number(player.member_id, number)
        label = lazy_gettext("%(federation)s ID", federation=federation.key.upper())
        summary = lazy_gettext("Changed the %(field)s of %(member)s", field=label, member=player.name)
        club.log(summary, player.member_id, [(label, before, number)])
