"""Noticing a player who has two games in a round that the file states."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

from rookready.features.transfer.choices import Choices
from rookready.features.transfer.importing.known_games import SiftedGames
from rookready.features.transfer.importing.players import Players
from rookready.features.transfer.importing.report import a_few
from rookready.features.transfer.reading.doubts import Doubt
from rookready.features.transfer.reading.game_rows import GameRow, Side
from rookready.features.transfer.reading.problems import Problems
from rookready.sdk import Refusal, gettext

#: The lines that can be left out, in a round where someone has very many games.
_MOST_OPTIONS = 6
#: One player's games in one round, each with the player as it has them.
_Seats = list[tuple[GameRow, Side]]


def ask_about_rounds(games: SiftedGames, choices: Choices) -> tuple[SiftedGames, list[Doubt]]:
    """Return the games without the lines that are to be left out, and the questions."""
    new = {id(row) for row in games.new}
    doubts = {}
    left_out = set()
    for seats in _crowded(games):
        if _is_for_who_is_who(seats, games.players):
            continue
        rows = [row for row, _ in seats]
        key = f"round {rows[0].key} {rows[1].key}"
        if key in doubts:
            continue  # it was asked for the opponent
        droppable = {f"drop {row.line}": row for row in rows[-_MOST_OPTIONS:] if id(row) in new}
        options = {"keep": gettext("Import all of these games")}
        for option, row in droppable.items():
            options[option] = gettext("Leave out line %(line)s: %(game)s", line=row.line, game=row.text)
        doubts[key] = Doubt(key, _finding(seats), options)
        if dropped := droppable.get(doubts[key].decision(choices)):
            left_out.add(id(dropped))
    return replace(games, new=[row for row in games.new if id(row) not in left_out]), list(doubts.values())


def check_namesakes_are_apart(games: SiftedGames) -> None:
    """Refuse answers, given line by line, that put one member at two boards."""
    problems = Problems()
    for seats in _crowded(games):
        if _is_for_who_is_who(seats, games.players):
            with problems.gathering():
                raise Refusal(f"{_finding(seats)} {gettext('Say who plays in each.')}", "answers")
    problems.refuse_if_any()


def _crowded(games: SiftedGames) -> Iterator[_Seats]:
    """A file that says which games make an event has its own way with rounds: an export's may have none."""
    new = {id(row) for row in games.new}
    by_player = defaultdict(list)
    for row in (*(row for row, _ in games.known), *games.new):
        if row.round and not row.facts and not row.knockout:
            round_ = (row.file, row.day, row.event.casefold(), row.section, row.round)
            for side in row.sides:
                by_player[round_, games.players.find(side)].append((row, side))
    for seats in by_player.values():
        rows = [row for row, _ in seats]
        has_a_new_game = any(id(row) in new for row in rows)
        if len({id(row) for row in rows}) > 1 and has_a_new_game and not _is_a_match(rows, games.players):
            yield sorted(seats, key=lambda seat: seat[0].line)


def _is_a_match(rows: Sequence[GameRow], players: Players) -> bool:
    """Whether the round is several games against one opponent, with the colours taking turns."""
    pairs = Counter(players.find_pair(row) for row in rows)
    if len({frozenset(pair) for pair in pairs}) > 1 or rows[0].black is None:
        return False
    return len(pairs) == 2 or not rows[0].colours_known


def _is_for_who_is_who(seats: _Seats, players: Players) -> bool:
    """Whether the name is one that members share, and no one answer was given for all of its lines."""
    matches = [players.match_of(side) for _, side in seats]
    return any(match.is_one_seat and (match.answer is None or match.answered_alone) for match in matches)


def _finding(seats: _Seats) -> str:
    row, side = seats[0]
    return gettext(
        "%(file)s: %(name)s has %(count)s games in round %(round)s, on lines %(lines)s.",
        file=row.file,
        name=side.name,
        count=len(seats),
        round=row.round,
        lines=a_few(str(row.line) for row, _ in seats),
    )
