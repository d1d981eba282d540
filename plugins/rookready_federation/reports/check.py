"""Everything that a federation would refuse in a report, or that its sender should know."""

from collections.abc import Callable, Iterator
from dataclasses import replace

from rookready.sdk import ClubContext, Pairing, Section, gettext
from rookready_federation.federations import FIDE, Kind
from rookready_federation.reports import fide
from rookready_federation.reports.details import DETAILS
from rookready_federation.reports.formats import FORMATS, KindOf
from rookready_federation.reports.letters import loses_letters
from rookready_federation.reports.player_checks import player_problems
from rookready_federation.reports.problems import Item, Problem
from rookready_federation.reports.report import Report, time_controls

#: The seconds for 60 moves that FIDE's standard list asks of a game in which someone has this rating.
_FIDE_LEAST_SECONDS = {1800: 90 * 60, 2400: 120 * 60}


def check_entries(club: ClubContext, report: Report) -> list[Problem]:
    """What can be put right before round 1. What would be refused comes first."""
    with_items = [problem for problem in _clock_problems(report) if problem.items]
    return _worst_first([*player_problems(club, report), *with_items])


def check(club: ClubContext, report: Report) -> list[Problem]:
    """What would be refused comes first."""
    with_items = [problem for problem in (*_game_problems(report), *_file_problems(report)) if problem.items]
    return _worst_first([*_event_problems(report), *check_entries(club, report), *with_items])


def is_refused(problems: list[Problem]) -> bool:
    return any(problem.refuses for problem in problems)


def as_if_renewed(problems: list[Problem]) -> list[Problem]:
    """The club's list may be older than a renewal, so its sender can say that expiries only warn."""
    return _worst_first([replace(each, refuses=False) if each.is_an_expiry else each for each in problems])


def _worst_first(problems: list[Problem]) -> list[Problem]:
    return sorted(problems, key=lambda problem: not problem.refuses)


def _sections(report: Report, is_meant: Callable[[Section], object], url: str = "") -> list[Item]:
    return [Item(section.name, url) for section in report.sections if is_meant(section)]


def _games(report: Report, is_meant: Callable[[Pairing], bool]) -> list[Item]:
    pairings = [pairing for section in report.sections for pairing in section.pairings]
    return [Item(pairing.title, pairing.url) for pairing in pairings if is_meant(pairing)]


def _event_problems(report: Report) -> Iterator[Problem]:
    if not report.event.is_completed:
        yield Problem(
            gettext("The event isn't completed."),
            gettext("Complete it after its last game."),
            is_only_early=True,
        )
    if not report.sections:
        yield Problem(
            gettext("There is nobody to report."),
            gettext("Enter players, or choose a section."),
            is_only_early=not report.event.is_completed,
        )
    wanted = DETAILS.get(report.federation.key, ())
    if missing := [each for each in wanted if each.is_required and not report.details.get(each.key)]:
        yield Problem(
            gettext("Details that are missing"),
            gettext("Fill them in under “The club's details”."),
            [Item(str(detail.label)) for detail in missing],
            keys=[detail.key for detail in missing],
            form="details",
        )
    format_ = FORMATS.get(report.federation.key)
    if format_ and format_.most_sections and len(report.sections) > format_.most_sections:
        yield Problem(
            gettext("The file has room for %(most)s sections.", most=format_.most_sections),
            gettext("Report some of the sections at a time."),
        )


def _clock_problems(report: Report) -> Iterator[Problem]:
    edit_url = report.event.edit_url
    yield Problem(
        gettext("A section with no time control"),
        gettext("Edit the event, and give it one."),
        _sections(report, lambda section: not all(time_controls(section)), edit_url),
    )
    format_ = FORMATS.get(report.federation.key)
    if format_ is None:
        return

    def kinds(section: Section) -> set[Kind | None]:
        return {format_.kind_of(periods) for periods in time_controls(section) if periods}

    yield Problem(
        gettext("A time control that %(federation)s doesn't rate", federation=report.federation.title),
        gettext("Correct it if it is wrong, or leave the section out."),
        _sections(report, lambda section: None in kinds(section), edit_url),
    )
    yield Problem(
        gettext("A section whose games belong on different rating lists"),
        gettext("Correct those games' time controls, or leave the section out."),
        _sections(report, lambda section: len(kinds(section) - {None}) > 1),
    )
    yield Problem(
        gettext("A section with several time controls"),
        gettext("The file gives the one that most of its games had."),
        _sections(report, lambda section: len(time_controls(section)) > 1 and len(kinds(section)) == 1),
        refuses=False,
    )
    if report.federation is FIDE:
        yield Problem(
            gettext("Rated too highly for this time control"),
            gettext("A standard game needs 90 minutes for 60 moves from 1800 up, and 120 from 2400 up."),
            _too_strong_for_the_clock(report),
            refuses=False,
        )


def _too_strong_for_the_clock(report: Report) -> list[Item]:
    """It names sections, since a director mustn't learn a player's rating from it."""

    def is_too_short(section: Section) -> bool:
        periods = time_controls(section)[0]
        if not periods or fide.kind_of(periods) is not Kind.STANDARD:
            return False
        clock = fide.clock_of(periods)
        best = max(report.rating_of(player, Kind.STANDARD) or 0 for player in section.players)
        seconds = clock.base + 60 * clock.increment
        return any(best >= rating and seconds < least for rating, least in _FIDE_LEAST_SECONDS.items())

    return _sections(report, is_too_short)


def _game_problems(report: Report) -> Iterator[Problem]:
    yield Problem(
        gettext("A game without a result"),
        gettext("Enter its result, or a forfeit if it will never be played."),
        _games(report, lambda game: game.is_open),
    )
    needs_colours = report.federation is FIDE
    if needs_colours:
        colours_advice = gettext("Open the game, and say who had White.")
    else:
        colours_advice = gettext("It is reported without colours, unless you open it and say who had White.")
    yield Problem(
        gettext("A game whose colours aren't known"),
        colours_advice,
        _games(report, lambda game: game.is_played and not game.colours_known),
        refuses=needs_colours,
    )
    if report.event.is_completed:
        yield Problem(
            gettext("A section in which no game was played"),
            gettext("Leave it out of the report."),
            _sections(report, lambda section: not any(game.is_played for game in section.pairings)),
        )


def _file_problems(report: Report) -> Iterator[Problem]:
    """Where the file can't hold the event just as the club has it."""
    format_ = FORMATS.get(report.federation.key)
    if format_ is None:
        return
    yield Problem(
        gettext("A section of more than %(most)s rounds", most=format_.most_rounds),
        gettext("The file has no room for it. Leave it out of the report."),
        _sections(report, lambda section: len(section.round_days) > format_.most_rounds),
    )
    if report.federation is FIDE:
        yield Problem(
            gettext("A section whose rounds all have one date, in an event of several days"),
            gettext("The file gives each round's date. Correct any that are wrong."),
            _sections(report, lambda section: _lacks_round_days(report, section)),
            refuses=False,
        )
        unrated_advice = gettext("The file marks it as not rated, so FIDE won't count it either.")
    else:
        unrated_advice = gettext("The file can't say so, and US Chess will rate it.")
    yield Problem(
        gettext("A game that the club doesn't rate"),
        unrated_advice,
        _games(report, lambda game: game.is_played and not game.is_rated),
        refuses=False,
    )
    yield Problem(
        gettext("A section with a playoff"),
        gettext("The playoff's games aren't in the file."),
        _sections(report, lambda section: section.has_playoff),
        refuses=False,
    )
    yield Problem(
        gettext("A section in which someone played twice in a round"),
        gettext("The file gives the second game a round of its own, from which the others are absent."),
        _sections(report, lambda section: section.has_split_rounds),
        refuses=False,
    )
    names = [report.event.name, *(section.name for section in report.sections)]
    names += [player.name for player in report.players]
    yield Problem(
        gettext("A name that isn't in Latin letters"),
        gettext("The file has question marks for those letters. Players are known by their IDs."),
        [Item(name) for name in names if loses_letters(name)],
        refuses=False,
    )
    yield Problem(
        gettext("No rating on file from before the event"),
        gettext("The file has none for them. To give it, read that month's list under Official ratings."),
        _rated_only_later(report, format_.kind_of),
        refuses=False,
    )


def _lacks_round_days(report: Report, section: Section) -> bool:
    """An imported crosstable has no dates for its rounds."""
    days = section.round_days
    return len(days) > 1 and len(set(days)) == 1 and report.event.first_day != report.event.last_day


def _rated_only_later(report: Report, kind_of: KindOf) -> list[Item]:
    items = []
    for section in report.sections:
        periods = time_controls(section)[0]
        kind = kind_of(periods) if periods else None
        for player in section.players:
            history = report.history_of(player)
            if kind and history.rated(kind) and not history.latest(kind, by=report.event.first_day):
                items.append(Item(player.name))
    return items
