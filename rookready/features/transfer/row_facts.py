"""The small print under each of the rows that the reading step shows."""

from rookready.core.events.service import NIGHT_NAME
from rookready.core.members.births import born_text
from rookready.core.members.names import split_name
from rookready.features.transfer.reading.game_rows import GameRow
from rookready.features.transfer.reading.rosters.reader import MemberRow
from rookready.sdk import gettext, ngettext
from rookready.sdk.text import day_text, listed


def game_facts(row: GameRow) -> list[str]:
    facts = [day_text(row.day), row.event or str(NIGHT_NAME)]
    if row.round:
        facts.append(gettext("round %(number)s", number=row.round))
    if row.time_control:
        facts.append(row.time_control.understood)
    names = [split_name(side.name) for side in row.sides]
    if surnames := [last for _first, last in names if last]:
        facts.append(_surnames(surnames))
    return facts


def _surnames(names: list[str]) -> str:
    return ngettext("surname %(names)s", "surnames %(names)s", len(names), names=listed(names))


def member_facts(row: MemberRow) -> list[str]:
    details = row.details
    facts = [_surnames([details.last_name])] if details.last_name else []
    if details.born:
        facts.append(gettext("born %(when)s", when=born_text(details.born)))
    if email := details.email or details.parent_email:
        facts.append(email)
    if details.club_rating:
        facts.append(gettext("rated %(rating)s", rating=details.club_rating))
    return facts
