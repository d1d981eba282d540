"""Pairing a round, and taking that back."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

from rookready.base.database import db
from rookready.core.clubs import audit
from rookready.core.clubs.actions import Actor, user_action
from rookready.core.clubs.models import Club
from rookready.core.events.checks import check_not_completed, end_empty_playoff, take_back_extension
from rookready.core.events.crosstable import in_start_order
from rookready.core.events.formats import PAIR_BY_HAND, rules_of
from rookready.core.events.models import Kind, Round, Section, Status
from rookready.core.events.playoff import playoff_seeds, playoff_stage
from rookready.core.events.queries import load_whole
from rookready.core.events.seating import numbered, seatings_of
from rookready.core.events.section_size import check_small_enough_to_pair
from rookready.core.events.sections import add_round, edit_round
from rookready.core.events.standings import standings
from rookready.core.events.strengths import Strengths
from rookready.core.events.titles import describe_game, describe_round, event_title
from rookready.core.events.unlocked import with_arithmetic_unlocked
from rookready.core.events.wishes import ByeRequest, bye_requests
from rookready.features.hall import log_actions, progress
from rookready.features.hall.new_games import add_requested_bye, seat, seating_warnings, walkover
from rookready.features.hall.strength import read_strengths
from rookready.sdk import Refusal, gettext, ngettext

MAX_PLAYOFF = 32
#: A tournament whose latest round is older than this is taken to be typed in afterwards.
_OPEN_ENDED_DAYS = 60


@dataclass(frozen=True)
class Paired:
    round: Round
    warnings: Sequence[str]


def pair_round(actor: Actor, section: Section, number: int, day: date | None = None) -> Paired:
    """Pair the next round. `number` is the one that the director asked for, so that asking twice makes one."""
    rules_of(section).prepare(actor.club, section)
    return with_arithmetic_unlocked(
        lambda: _pair_round(actor, section, number, day, read_strengths(actor.club, section))
    )


@user_action
def _pair_round(
    actor: Actor, section: Section, number: int, day: date | None, strengths: Strengths
) -> Paired:
    load_whole(section.event)
    check_not_completed(section.event)
    if number < section.next_round_number:
        return Paired(
            section.paired_rounds[-1], [gettext("Round %(number)s had been paired already.", number=number)]
        )
    _check_can_pair(section, number)
    rules = rules_of(section)
    stage = playoff_stage(section)
    day = day or default_day(actor.club, section)
    round_ = open_round(actor, section, number, day, is_knockout=stage is not None)
    if stage:
        seatings = seatings_of(stage.boards, numbered(playoff_seeds(section)))
    else:
        seatings = rules.pair(actor.club, round_, strengths)
    warnings = seating_warnings(round_, seatings)
    if strengths.warning:
        warnings.insert(0, strengths.warning)
    if busy := rules.busy_players(section):
        warnings.append(
            ngettext(
                "%(num)s player has no result yet and was left out. You can pair them when they finish.",
                "%(num)s players have no result yet and were left out. You can pair them as they finish.",
                len(busy),
            )
        )
    seat(actor, round_, seatings)
    audit.record(actor, log_actions.PAIRED(round=describe_round(round_), event=event_title(section.event)))
    return Paired(round_, warnings)


def _check_can_pair(section: Section, number: int) -> None:
    if number != section.next_round_number:
        raise Refusal(
            gettext(
                "The next round is round %(number)s. Someone has just un-paired one.",
                number=section.next_round_number,
            )
        )
    rules = rules_of(section)
    has_playoff = playoff_stage(section) is not None
    open_games = section.unfinished_games
    if has_playoff and open_games:
        raise Refusal(gettext("%(game)s needs its result first.", game=describe_game(open_games[0])))
    missing = [game for game in open_games if not game.postponed]
    if rules.waits_for_results and missing:
        raise Refusal(
            ngettext(
                "%(num)s game has no result yet, such as %(game)s. Enter it, or mark the game as postponed.",
                "%(num)s games have no result yet, such as %(game)s. Enter it, or mark the game as postponed.",
                len(missing),
                game=describe_game(missing[0]),
            )
        )
    if progress.next_round(section) is None:
        if rules.is_played_in_any_order:
            raise Refusal(gettext("This section has no rounds to pair. Enter its games in the grid."))
        if not rules.pairs_automatically:
            raise Refusal(gettext("This section is paired by hand."), PAIR_BY_HAND)
        raise Refusal(gettext("Every round has been paired."), PAIR_BY_HAND)
    players_are_settled = has_playoff or (rules.has_fixed_schedule and section.paired_rounds)
    if players_are_settled:
        return
    check_small_enough_to_pair(section)
    if len(rules.free_players(section)) < 2:
        if open_games:
            raise Refusal(
                gettext("It takes at least two players. Those whose game has no result yet aren't free.")
            )
        raise Refusal(gettext("It takes at least two players."))


def start_playoff(actor: Actor, section: Section, size: int, day: date | None = None) -> Paired:
    """Seed the top of the standings, without those who withdrew. Those still level go by start number."""
    standings(section)  # the tie-breaks are kept, so that they aren't worked out under the lock
    return _start_playoff(actor, section, size, day)


@user_action
def _start_playoff(actor: Actor, section: Section, size: int, day: date | None) -> Paired:
    check_not_completed(section.event)
    if playoff_seeds(section):
        return Paired(section.paired_rounds[-1], [gettext("The playoff had been started already.")])
    has_open_fixtures = any(fixture.is_open for fixture in rules_of(section).fixtures(section))
    if not section.main_rounds or section.unfinished_games or has_open_fixtures:
        raise Refusal(gettext("The playoff goes by the standings, so every game needs its result first."))
    order = {entry: index for index, entry in enumerate(in_start_order(section))}
    lines = [line for line in standings(section).lines if not line.entry.withdrawn]
    lines.sort(key=lambda line: (line.place, order[line.entry]))
    largest = min(len(lines), MAX_PLAYOFF)
    if not 2 <= size <= largest:
        raise Refusal(gettext("A playoff here can have 2 to %(most)s players.", most=largest), "size")
    for seed, line in enumerate(lines[:size], 1):
        line.entry.playoff_seed = seed
    paired = _pair_round(actor, section, section.next_round_number, day, Strengths({}))
    if len(lines) > size and lines[size].place == lines[size - 1].place:
        last_in = lines[size - 1].entry.name
        first_out = lines[size].entry.name
        warning = gettext(
            "%(last_in)s and %(first_out)s are level. %(last_in)s is in, with the better start number.",
            last_in=last_in,
            first_out=first_out,
        )
        return Paired(paired.round, [warning])
    return paired


@user_action
def unpair_round(actor: Actor, round_: Round) -> None:
    section = round_.section
    check_not_completed(section.event)
    if round_ is not section.latest_round:
        raise Refusal(gettext("Only the latest round can be un-paired."))
    for game in round_.games:
        if game.black and game.result and game.result is not walkover(game.white, game.black):
            raise Refusal(
                gettext(
                    "This round has results, such as that of %(game)s. Clear them first.",
                    game=describe_game(game),
                )
            )
    for game in round_.games:
        if game.requested:
            db.session.add(ByeRequest(entry_id=game.white_id, round_number=round_.number, result=game.result))
    audit.record(actor, log_actions.UNPAIRED(round=describe_round(round_), event=event_title(section.event)))
    round_.games = []
    round_.paired_order = None
    round_.is_knockout = False
    _take_back_day(actor, round_)
    end_empty_playoff(section)
    if not section.paired_rounds and not section.event.imported:
        for entry in section.entries:
            entry.start_number = None
    if not section.event.games:
        section.event.status = Status.DRAFT


def _take_back_day(actor: Actor, round_: Round) -> None:
    """A round that had pushed the event's last day out takes that with it, in case its date was the mistake."""
    event = round_.section.event
    if round_.played_on == event.ends_on:
        round_.played_on = None
        take_back_extension(actor, event)


def default_day(club: Club, section: Section) -> date:
    """The next round's day: one that was set beforehand, or else today as far as the event's own days allow."""
    event = section.event
    planned = section.round_numbered(section.next_round_number)
    if planned and planned.played_on:
        return planned.played_on
    if section.next_round_number == 1:
        return event.starts_on
    today = club.playing_day()
    earliest = max([event.starts_on, *(each.day for each in section.paired_rounds)])
    # A tournament that began on a recent day without naming its last is one that goes on week by week.
    is_recent = (today - earliest).days <= _OPEN_ENDED_DAYS
    if event.kind is Kind.TOURNAMENT and earliest == event.ends_on and is_recent:
        return max(earliest, today)
    return max(earliest, min(today, event.ends_on))


def open_round(actor: Actor, section: Section, number: int, day: date, *, is_knockout: bool = False) -> Round:
    """The round of that number, made if need be, holding the byes that were asked for."""
    latest = section.latest_round
    if latest and day < latest.day:
        raise Refusal(gettext("A round can't be dated before the one that it follows."), "day")
    round_ = section.round_numbered(number)
    if round_ is None:
        round_ = add_round(actor, section, day, is_knockout, number)
    elif round_.day != day or round_.is_knockout != is_knockout:
        edit_round(actor, round_, day, is_knockout)
    _grant_bye_requests(round_)
    return round_


def _grant_bye_requests(round_: Round) -> None:
    """Turn the requests for this round into byes. Those that can't be granted are dropped."""
    section = round_.section
    allows_byes = not round_.is_knockout and not rules_of(section).has_fixed_schedule
    entries = {entry.id: entry for entry in section.entries}
    placed = {game.white_id for game in round_.games}
    for request in bye_requests(section):
        if request.round_number != round_.number:
            continue
        entry = entries[request.entry_id]
        if allows_byes and entry.id not in placed and not entry.withdrawn:
            add_requested_bye(round_, entry, request.result, board=len(round_.games) + 1)
        db.session.delete(request)
