"""Reading a game once, where each of its players has a line for it."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from rookready.core.events.results import Result
from rookready.core.members.names import loose_key
from rookready.features.transfer.choices import Choices
from rookready.features.transfer.reading.doubts import Doubt
from rookready.features.transfer.reading.game_rows import FileGames, GameRow
from rookready.features.transfer.reading.notes import NoteKind
from rookready.features.transfer.reading.problems import Problems
from rookready.sdk import Refusal, gettext, ngettext

#: Fewer lines than this can mirror each other by chance.
_FEWEST_SUSPECT_LINES = 6
_Pair = tuple[GameRow, GameRow]


def join_mirrored_lines(file: FileGames, choices: Choices) -> None:
    """Lines of a player and an opponent are joined. Lines of White and Black are games of their own."""
    games = [row for row in file.rows if row.black and not row.facts]
    told = [row for row in games if row.told_by]
    if told:
        agreeing, differing = _pair_up(told)
        lists_both_sides = 4 * (len(agreeing) + len(differing)) > len(told)
        if lists_both_sides:
            _refuse(differing)
        else:
            left_out = []
            for pair in differing:
                left_out += _ask_which_holds(file, pair, _disagreement(pair), choices)
            file.leave_out(left_out)
        _join(file, agreeing)
        if lists_both_sides:
            _ask_about_other_days(file, choices, {id(row) for pair in agreeing for row in pair})
    elif _may_all_be_mirrored(games):
        agreeing, _ = _pair_up(games)
        if 2 * len(agreeing) == len(games) and _ask_if_listed_twice(file, choices):
            _join(file, agreeing)


def _ask_about_other_days(file: FileGames, choices: Choices, joined: set[int]) -> None:
    """Where most games have two lines, two that are left over may be one game that a player dated otherwise."""
    left_over = [row for row in file.rows if row.told_by and row.black and id(row) not in joined]
    alike, _ = _pair_up(left_over, on_any_day=True)
    left_out = []
    for first, second in alike:
        text = gettext(
            "%(place)s: the game of %(one)s and %(other)s has another date on line %(line)s.",
            place=first.place,
            one=first.white.name,
            other=str(first.black),
            line=second.line,
        )
        left_out += _ask_which_holds(file, (first, second), text, choices)
    file.leave_out(left_out)


def _may_all_be_mirrored(games: Sequence[GameRow]) -> bool:
    if len(games) < _FEWEST_SUSPECT_LINES or any(row.stamp for row in games):
        return False
    return Counter(row.white for row in games) == Counter(row.black for row in games)


def _pair_up(rows: Sequence[GameRow], *, on_any_day: bool = False) -> tuple[list[_Pair], list[_Pair]]:
    """The pairs of lines that tell of one meeting from its two sides: those that agree, and those that don't."""
    meetings: dict[object, dict[object, list[GameRow]]] = defaultdict(lambda: defaultdict(list))
    keys = {side: (loose_key(side.name), side.tag) for side in {side for row in rows for side in row.sides}}
    for row in rows:
        day = None if on_any_day else row.day
        meeting = (day, row.event.casefold(), row.round, frozenset(keys[side] for side in row.sides))
        meetings[meeting][keys[row.told_by or row.white]].append(row)
    agreeing: list[_Pair] = []
    differing: list[_Pair] = []
    for by_teller in meetings.values():
        if len(by_teller) < 2:
            continue
        (first_player, first_lines), (_, second_lines) = by_teller.items()
        waiting = defaultdict(list)
        for row in reversed(second_lines):
            waiting[_account(row, keys[row.white] == first_player)].append(row)
        unmatched = []
        for row in first_lines:
            if mirrors := waiting[_account(row, keys[row.white] == first_player)]:
                agreeing.append((row, mirrors.pop()))
            else:
                unmatched.append(row)
        for pair in zip(unmatched, (row for mirrors in waiting.values() for row in mirrors), strict=False):
            results = {_account(row, keys[row.white] == first_player)[0] for row in pair}
            if len(results) == 1 and not all(row.colours_known for row in pair):
                agreeing.append(pair)
            else:
                differing.append(pair)
    return agreeing, differing


def _account(row: GameRow, stands_first: bool) -> tuple[Result | None, bool | None]:
    """The result and colour that the line gives the player who stands first in it, or else the other."""
    result = row.result if stands_first else row.turned().result
    return result, stands_first if row.colours_known and row.told_by else None


def _disagreement(pair: _Pair) -> str:
    first, second = pair
    return gettext(
        "%(place)s: the game of %(one)s and %(other)s has another result or colour on line %(line)s.",
        place=first.place,
        one=first.white.name,
        other=str(first.black),
        line=second.line,
    )


def _refuse(differing: Sequence[_Pair]) -> None:
    problems = Problems()
    for pair in differing:
        with problems.gathering():
            raise Refusal(f"{_disagreement(pair)} {gettext('Both players’ lines must agree.')}")
    problems.refuse_if_any()


def _ask_which_holds(file: FileGames, pair: _Pair, text: str, choices: Choices) -> list[GameRow]:
    """The two lines may be a rematch. Return the line to leave out, if any."""
    options = {"both": gettext("They are two games")}
    for row in pair:
        options[str(row.line)] = gettext("Leave out line %(line)s", line=row.line)
    doubt = Doubt(f"mirror {pair[0].file}: Line {pair[0].line}", text, options)
    file.doubts.append(doubt)
    return [row for row in pair if doubt.decision(choices) == str(row.line)]


def _ask_if_listed_twice(file: FileGames, choices: Choices) -> bool:
    text = gettext(
        "%(file)s: every game comes again with the colours swapped and the same outcome. "
        "The file may list each game once for each player.",
        file=file.name,
    )
    options = {"each": gettext("Each line is a game"), "once": gettext("Two such lines are one game")}
    doubt = Doubt(f"mirror {file.name}", text, options)
    file.doubts.append(doubt)
    return doubt.decision(choices) == "once"


def _join(file: FileGames, agreeing: Sequence[_Pair]) -> None:
    if not agreeing:
        return
    file.leave_out([max(pair, key=lambda row: (not row.colours_known, row.line)) for pair in agreeing])
    text = ngettext(
        "%(num)s game is listed for both of its players, and read once.",
        "%(num)s games are listed for both of their players, and read once.",
        len(agreeing),
    )
    file.note(NoteKind.MIRRORED_LINES, text)
