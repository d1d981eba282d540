"""Asking line by line about a name that several members share."""

from collections import Counter
from collections.abc import Sequence

from rookready.core.members.names import name_key
from rookready.features.transfer.importing.roster_index import RosterIndex
from rookready.features.transfer.reading.game_rows import SEAT_TAG, GameRow, Side


def with_a_tag_for_each_seat(rows: Sequence[GameRow], roster: RosterIndex) -> list[GameRow]:
    """Where the files have such a name more than once, with nothing beside it, each mention is its own person."""
    mentions = Counter(side for row in rows for side in row.sides)
    shared = [side for side in mentions if side == Side(side.name) and roster.count_called(side.name) > 1]
    by_name: Counter[str] = Counter()
    for side in shared:
        by_name[name_key(side.name)] += mentions[side]
    repeated = {side for side in shared if by_name[name_key(side.name)] > 1}
    if not repeated:
        return list(rows)

    def seated(side: Side, row: GameRow, seat: str) -> Side:
        return side._replace(tag=f"{SEAT_TAG}{seat} of {row.key}") if side in repeated else side

    return [
        row._replace(white=seated(row.white, row, "1"), black=row.black and seated(row.black, row, "2"))
        for row in rows
    ]
