"""Reading the games of a TRF file. Each stands on both players' lines, and the two must agree."""

import re
from collections import Counter
from collections.abc import Iterator
from datetime import date
from typing import NamedTuple

from rookready.events.models import MAX_EVENT_NAME
from rookready.events.results import BYES, Result
from rookready.members.names import loose_key
from rookready.sdk import Refusal
from rookready.text import day_text
from rookready.transfer.choices import Choices
from rookready.transfer.reading.clocks import Clocks
from rookready.transfer.reading.game_rows import START_NUMBER_TAG, EventFacts, GameRow, Games, Side, checked
from rookready.transfer.reading.sources import Source
from rookready.transfer.reading.table import at_line
from rookready.transfer.reading.trf_dates import read_event_days
from rookready.transfer.reading.trf_records import Player, Records, read_records

#: By White's code and Black's. W, D and L are results of games that don't count, having lasted under a move.
_RESULTS: dict[tuple[str, str], Result | None] = {
    **dict.fromkeys([("1", "0"), ("W", "L")], Result.WHITE_WINS),
    **dict.fromkeys([("=", "="), ("D", "D")], Result.DRAW),
    **dict.fromkeys([("0", "1"), ("L", "W")], Result.BLACK_WINS),
    **dict.fromkeys([("+", "-"), ("+", "0"), ("1", "-")], Result.BLACK_FORFEITS),
    **dict.fromkeys([("-", "+"), ("0", "+"), ("-", "1")], Result.WHITE_FORFEITS),
    **dict.fromkeys([("-", "-"), ("0", "0")], Result.BOTH_FORFEIT),
    **dict.fromkeys([("", ""), ("Z", "Z")]),
}
_BYES = (
    dict.fromkeys("UF+1W", Result.FULL_BYE) | dict.fromkeys("H=D", Result.HALF_BYE) | {"Z": Result.ZERO_BYE}
)


class Pairing(NamedTuple):
    round: int
    white: Player
    black: Player | None
    result: Result | None


def read_trf(source: Source, choices: Choices, today: date) -> Games:
    records, games, clocks = read_records(source.text), Games(), Clocks(choices)
    pairings = list(_pairings(records))
    played_rounds = {each.round for each in pairings if each.black and each.result}
    kept = [each for each in pairings if each.result and each.round in played_rounds]
    games.note_left_out(
        (each.white.line for each in pairings if each.result is None), "game", "with no result"
    )
    waiting = (
        each.white.line for each in pairings if each.result in BYES and each.round not in played_rounds
    )
    games.note_left_out(waiting, "bye", "of a round that has no results yet")
    if not kept:
        return games
    days, sides = read_event_days(records, choices, today), _sides(records)
    if days.ends_on > days.starts_on and not days.rounds:
        games.notes.append(
            f"It has no round dates that fit the event, so every game is dated {day_text(days.starts_on)}."
        )
    facts = EventFacts((source.name, 0), starts_on=days.starts_on, ends_on=min(days.ends_on, today))
    clock = clocks.read(records.text("222") or records.text("122"), in_seconds=bool(records.text("222")))
    name = (records.text("012") or source.name.rpartition(".")[0] or source.name)[:MAX_EVENT_NAME]
    for round_, white, black, result in kept:
        row = GameRow(
            source.name,
            white.line,
            days.of_round(round_),
            sides[white.number],
            black and sides[black.number],
            result,
        )
        rated = black is None or white.cell(round_).code not in ("W", "D", "L")
        with at_line(white.line):
            games.rows.append(
                checked(
                    row._replace(event=name, round=round_, time_control=clock, rated=rated, facts=facts),
                    today,
                )
            )
    if colourless := [
        each
        for each in kept
        if each.black and not (each.white.cell(each.round).colour or each.black.cell(each.round).colour)
    ]:
        games.notes.append(
            f"Where no colours are given, first on line {colourless[0].white.line}, the lower start number is White."
        )
    games.notes += clocks.notes()
    return games


def _sides(records: Records) -> dict[int, Side]:
    uses = Counter(loose_key(player.name) for player in records.players.values())
    return {
        number: Side(
            each.name,
            f"{START_NUMBER_TAG}{number}" if uses[loose_key(each.name)] > 1 else "",
            each.fide_id,
            each.born,
        )
        for number, each in records.players.items()
    }


def _pairings(records: Records) -> Iterator[Pairing]:
    """Round by round, with the byes last."""
    players = [player for _, player in sorted(records.players.items())]
    allocated = re.search(r"\bP +(0?\.50*|0(?:\.0*)?)(?!\S)", records.text("162"))
    byes = _BYES | ({"U": Result.HALF_BYE if "5" in allocated[1] else Result.ZERO_BYE} if allocated else {})
    found = []
    for player in players:
        for round_, cell in enumerate(player.cells, 1):
            if cell.opponent:
                with at_line(player.line):
                    game = _game(records, player, round_)
                found += [game] if player.number < cell.opponent else []
            elif cell.code in byes:
                found.append(Pairing(round_, player, None, byes[cell.code]))
    yield from sorted(found, key=lambda each: (each.round, each.black is None))


def _game(records: Records, player: Player, round_: int) -> Pairing:
    own = player.cell(round_)
    opponent = records.players.get(own.opponent)
    if opponent is None or opponent is player:
        raise Refusal(
            f"in round {round_} the opponent is no. {own.opponent}, who is no other player of this file."
        )
    theirs = opponent.cell(round_)
    is_white = (
        own.colour == "w"
        or theirs.colour == "b"
        or (own.colour == theirs.colour and player.number < opponent.number)
    )
    codes = (own.code, theirs.code) if is_white else (theirs.code, own.code)
    if (
        theirs.opponent != player.number
        or (own.colour and own.colour == theirs.colour)
        or codes not in _RESULTS
    ):
        raise Refusal(
            f"round {round_} of {player.name} doesn't agree with that of {opponent.name} on line {opponent.line}."
        )
    white, black = (player, opponent) if is_white else (opponent, player)
    return Pairing(round_, white, black, _RESULTS[codes])
