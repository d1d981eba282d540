"""Turning one stored event into the plain values that a competition's plugin gets."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from datetime import date
from fractions import Fraction
from itertools import groupby

from rookready.core.events.copies import copy_of, with_only
from rookready.core.events.formats import rules_of
from rookready.core.events.models import Entry, Event, Game, Kind, Round, Section
from rookready.core.events.results import Result
from rookready.core.events.standings import standings
from rookready.sdk import Bye, Placing, SeasonEvent, SeasonGame, SeasonRound

#: The number of each guest who is let in, by their entry's id.
GuestNumbers = Mapping[int, int]

_POINTS = {result: (Fraction(result.points[0]), Fraction(result.points[1])) for result in Result}


def read_event(event: Event, guests: GuestNumbers) -> SeasonEvent:
    by_number: dict[int, list[Round]] = defaultdict(list)
    by_day: dict[date, list[Game]] = defaultdict(list)
    placings = {}
    for section in event.sections:
        if rules_of(section).is_played_in_any_order:
            for game in _results_in_the_table(section):
                by_day[game.day].append(game)
        else:
            for round_ in section.main_rounds:
                by_number[round_.number].append(round_)
        placings.update(_placings(section, guests))
    rounds = [_season_round(event, by_number[number], guests) for number in sorted(by_number)]
    # Where games are played in any order, each day that has a result stands for a round.
    for number, day in enumerate(sorted(by_day), max(by_number, default=0) + 1):
        games = tuple(_season_game(game, guests) for game in by_day[day])
        rounds.append(SeasonRound(event.id, number, day, games, is_paired=False))
    return SeasonEvent(event.id, event.starts_on, tuple(rounds), placings)


def _results_in_the_table(section: Section) -> list[Game]:
    """In the order in which they were stored, which is the best guide to the order of play within a day."""
    rules = rules_of(section)
    games = [game for round_ in section.main_rounds for game in round_.games if game.result]
    return sorted((game for game in games if rules.counts_as_a_round(game)), key=lambda game: game.id)


def _player(entry: Entry | None, guests: GuestNumbers) -> int | None:
    if entry is None:
        return None
    return entry.member_id or guests.get(entry.id)


def _season_round(event: Event, rounds: list[Round], guests: GuestNumbers) -> SeasonRound:
    games = []
    for round_ in rounds:
        rules = rules_of(round_.section)
        games += [_season_game(game, guests) for game in round_.games if rules.counts_as_a_round(game)]
    day = min(each.day for each in rounds)
    return SeasonRound(event.id, rounds[0].number, day, tuple(games), is_paired=event.kind is not Kind.CASUAL)


def _season_game(game: Game, guests: GuestNumbers) -> SeasonGame:
    return SeasonGame(
        id=game.id,
        day=game.day,
        white=_player(game.white, guests),
        black=_player(game.black, guests),
        points=_POINTS[game.result] if game.result else None,
        is_forfeit=bool(game.result and game.result.is_forfeit),
        bye=None if game.black else _meaning_of(game),
        colours_known=game.colours_known,
    )


def _meaning_of(bye: Game) -> Bye:
    """A bye that a pairing gave is the odd player's at any worth. Of the others, only the points tell."""
    section = bye.round.section
    was_paired = not bye.requested and bye.file_order is None
    if not rules_of(section).pairs_automatically:  # a director may have typed in any kind of bye
        was_paired = was_paired and bye.result is section.bye_result
    if bye.result is Result.FULL_BYE or was_paired:
        return Bye.ODD_PLAYER
    return Bye.EXCUSED if bye.result is Result.HALF_BYE else Bye.ABSENT


def _placings(section: Section, guests: GuestNumbers) -> dict[int, Placing]:
    """Someone who has only checked in takes no place, and so shares nobody's. Nor does a bye count before its round."""
    section = with_only(section.paired_rounds, section)
    placings = {}
    place = 1
    with_results = [line for line in standings(section).lines if line.rounds]
    for _, level in groupby(with_results, key=lambda line: line.place):
        players = [_player(line.entry, guests) for line in level]
        for player in filter(None, players):
            placings[player] = Placing(place, len(players))
        place += len(players)
    return placings


def as_it_stood(event: Event, day: date) -> Event:
    """A copy of the event, outside the database, without what was played after that day."""
    return copy_of(event, sections=[_section_as_it_stood(section, day) for section in event.sections])


def _section_as_it_stood(section: Section, day: date) -> Section:
    entries = {entry.id: copy_of(entry, guest_name=entry.name) for entry in section.entries}
    rounds = []
    for round_ in section.main_rounds:
        if games := list(_games_as_they_stood(round_, entries, day)):
            rounds.append(copy_of(round_, games=games))
    return copy_of(section, entries=list(entries.values()), rounds=rounds)


def _games_as_they_stood(round_: Round, entries: Mapping[int, Entry], day: date) -> Iterable[Game]:
    for game in round_.games:
        sides = {"white": entries[game.white_id], "black": entries[game.black_id] if game.black_id else None}
        if game.day <= day:
            yield copy_of(game, **sides)
        elif round_.day <= day and game.black_id:  # it was paired, and was played later
            yield copy_of(game, result=None, played_on=None, **sides)
