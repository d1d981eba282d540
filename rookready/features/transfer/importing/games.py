"""Importing games: all of the files, or nothing."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from functools import partial

from rookready.base.prepared_writes import PreparedWrites
from rookready.base.terms import Phrase
from rookready.core.clubs.actions import Actor
from rookready.core.events.models import Event
from rookready.core.events.results import BYES, FORFEITS, PLAYED
from rookready.core.identity.models import ChangeKind
from rookready.core.jobs.declaring import Progress
from rookready.core.members.names import split_name
from rookready.core.members.service import MemberDetails
from rookready.features.transfer.choices import Answer, Choices
from rookready.features.transfer.importing import summaries
from rookready.features.transfer.importing.crowded_rounds import ask_about_rounds, check_namesakes_are_apart
from rookready.features.transfer.importing.edited_rows import edit_notes
from rookready.features.transfer.importing.game_notes import game_notes
from rookready.features.transfer.importing.game_writer import GameWriter
from rookready.features.transfer.importing.guest_links import prepare_links
from rookready.features.transfer.importing.journal import Journal
from rookready.features.transfer.importing.known_games import SiftedGames, sift_games
from rookready.features.transfer.importing.matches import (
    Basis,
    Match,
    check_answered,
    match_notes,
    who_is_who,
)
from rookready.features.transfer.importing.overlap import Overlaps, settle_overlap
from rookready.features.transfer.importing.placing import TargetEvent, place_rows
from rookready.features.transfer.importing.planning import UNWATCHED, Finish, Watcher, plan_then_write
from rookready.features.transfer.importing.player_ids import PlayerIds
from rookready.features.transfer.importing.players import Players
from rookready.features.transfer.importing.remembered_words import remember_words, with_remembered_words
from rookready.features.transfer.importing.report import Report, a_few
from rookready.features.transfer.importing.roster_index import RosterIndex
from rookready.features.transfer.importing.roster_writer import RosterWriter
from rookready.features.transfer.importing.stored_games import StoredGame
from rookready.features.transfer.importing.swiss_writer import open_swiss
from rookready.features.transfer.reading.doubts import Doubt, warnings
from rookready.features.transfer.reading.game_rows import GameRow, Games, Side
from rookready.features.transfer.reading.games import read_games
from rookready.features.transfer.reading.opening.sources import Source
from rookready.sdk import Refusal, gettext, ngettext


@dataclass(frozen=True)
class GamesReview:
    """What an import would work from. Making one saves nothing."""

    read: Games
    games: SiftedGames
    roster: RosterIndex
    #: The names that matter: those in new games, and the guests of games imported earlier.
    matches: list[Match]
    #: The guests of games imported earlier, by entry id. The files may now make members of them.
    earlier_guests: dict[int, Side]
    overlaps: Overlaps
    doubts: list[Doubt]

    @property
    def has_questions(self) -> bool:
        return bool(self.overlaps.asked or self.doubts)


def review_games(
    actor: Actor, sources: Sequence[Source], choices: Choices, progress: Progress = UNWATCHED.progress
) -> GamesReview:
    progress(0.05, gettext("Reading the files"))
    roster = RosterIndex(actor)
    choices = with_remembered_words(actor.club, choices, roster)
    read = read_games(sources, choices, actor.club.today(), members_called=roster.count_called)
    progress(0.4, gettext("Matching names and games"))
    games = sift_games(actor.club, read, roster, choices)
    # Where the club has every game, the files' doubts were settled when they first came.
    doubts = [doubt for doubt in read.doubts if games.new or doubt.key in choices.decisions]
    games, overlaps = settle_overlap(actor.club, games, roster, choices)
    games, crowded_rounds = ask_about_rounds(games, choices)
    earlier_guests = _earlier_guests(games)
    sides = [side for row in games.new for side in row.sides]
    sides += earlier_guests.values()
    if not games.known:
        sides += read.entrants
    matches = {}
    for side in dict.fromkeys(sides):
        match = games.players.match_of(side)
        matches[match.key] = match
    return GamesReview(
        read, games, roster, list(matches.values()), earlier_guests, overlaps, doubts + crowded_rounds
    )


def _earlier_guests(games: SiftedGames) -> dict[int, Side]:
    guests = {}
    for row, game in games.known:
        if not (game.event_imported and game.import_key):
            continue
        seats = [(row.white, game.white, game.white_entry), (row.black, game.black, game.black_entry)]
        for side, player, entry_id in seats:
            is_guest = isinstance(player, str) and player not in games.erased
            if is_guest and entry_id and side and not side.is_outsider:
                guests[entry_id] = side
    return guests


def import_games(
    actor: Actor, sources: Sequence[Source], choices: Choices, watcher: Watcher = UNWATCHED
) -> Report:
    return plan_then_write(actor, partial(_plan, actor, sources, choices, watcher.progress), watcher)


def _plan(
    actor: Actor, sources: Sequence[Source], choices: Choices, progress: Progress, writes: PreparedWrites
) -> Finish:
    review = review_games(actor, sources, choices, progress)
    games = review.games
    check_answered(review.matches, review.roster)
    _check_opponents_differ(games.new, games.players)
    check_namesakes_are_apart(games)
    review.overlaps.refuse_if_unanswered()
    if review.read.swiss and games.same:
        raise Refusal(
            gettext(
                "The club has some of these games in another event, and a Swiss can't go on without them. "
                "Undo the import that brought them, or delete them, and import this file again."
            )
        )
    notes = [*warnings(review.doubts, choices), *review.read.notes, *review.overlaps.notes()]
    notes += edit_notes(games, (alike.row for alike in review.overlaps.asked))
    notes += match_notes(review.matches, review.roster)

    progress(0.55, gettext("Getting the games ready"))
    journal = Journal(actor, sources, writes)
    joined = _add_strangers(actor, review, journal)
    linked = _guests_to_link(review, choices)
    prepare_links(actor.club.id, linked, journal)
    _remember_answers(review, journal)
    notes += remember_words(actor.club, choices.words, journal)
    review.overlaps.remember(journal)
    notes += _guest_notes(review, linked)

    ids = PlayerIds(actor, games, review.roster, _without_new_games(review, linked))
    ids.prepare(journal, linked)

    swiss = open_swiss(actor.club, review.read.swiss, games, ids, journal) if review.read.swiss else None
    targets = [_all_in(swiss, games.new)] if swiss else place_rows(actor.club, games)
    notes += game_notes(games.new, targets)
    # A remembered word may be given another meaning before this is saved.
    journal.digest.add([row.result for row in games.new])
    journal.digest.add(who_is_who(review.matches), sorted(linked), _where_games_go(targets, swiss))
    if swiss:
        size = len(swiss.sections[0].entries)
        notes.append(
            ngettext(
                "%(event)s is event %(number)s: a running Swiss of %(num)s player.",
                "%(event)s is event %(number)s: a running Swiss of %(num)s players.",
                size,
                event=swiss.name,
                number=swiss.id,
            )
        )
    if games.new:
        GameWriter(actor.club, games, linked, ids, journal).prepare(targets)
    journal.prepare()
    summary = _summary(games, len(targets), joined, len(linked))

    def finish() -> Report:
        return journal.close(summary, notes + ids.save(journal))

    return finish


def _without_new_games(review: GamesReview, linked: Collection[int]) -> list[Side]:
    """The guests who become members, and the entrants of a new Swiss."""
    sides = [review.earlier_guests[entry_id] for entry_id in linked]
    return sides if review.games.known else sides + review.read.entrants


def _all_in(event: Event, rows: list[GameRow]) -> TargetEvent:
    target = TargetEvent.of_event(event)
    target.rows = rows
    return target


def _where_games_go(targets: Sequence[TargetEvent], new_swiss: Event | None) -> list[object]:
    """Which games are new, and which of the club's events they join, for a digest."""
    placed: list[object] = []
    for target in targets:
        stored_id = target.event.id if target.event and target.event is not new_swiss else None
        placed.append((stored_id, [(row.file, row.line, row.round, row.day) for row in target.rows]))
    return placed


def _check_opponents_differ(rows: Sequence[GameRow], players: Players) -> None:
    for row in rows:
        white, black = players.find_pair(row)
        if white == black:
            raise Refusal(
                gettext(
                    "%(place)s: “%(white)s” and “%(black)s” play each other, but are taken as one person. Say"
                    " who each is.",
                    place=row.place,
                    white=row.white,
                    black=row.black,
                ),
                "answers",
            )


def _add_strangers(actor: Actor, review: GamesReview, journal: Journal) -> int:
    """Add the strangers who are to be members, and return how many they are."""
    players = review.games.players
    joining = {}
    for match in review.matches:
        player = players.find_match(match)
        if isinstance(player, str) and players.strangers[player].joins:
            joining[player] = MemberDetails(*split_name(players.strangers[player].name))
    writer = RosterWriter(actor)
    members = writer.add(list(joining.values()))
    writer.prepare(journal.writes)
    players.admit({player: member.id for player, member in zip(joining, members, strict=True)})
    for member in members:
        journal.note(ChangeKind.MEMBER_ADDED, member.id)
    return len(members)


def _guests_to_link(review: GamesReview, choices: Choices) -> dict[int, int]:
    """The members whom earlier guests turn out to be, by entry id."""
    players = review.games.players
    linked = {}
    for entry_id, side in review.earlier_guests.items():
        member_id = players.find(side)
        if isinstance(member_id, int) and (choices.add_members or players.match_of(side).given):
            linked[entry_id] = member_id
    return linked


def _remember_answers(review: GamesReview, journal: Journal) -> None:
    players = review.games.players
    for match in review.matches:
        side = players.sides[match.key]
        if match.is_one_seat and match.given and not match.answered_alone:
            side = Side(side.name)  # the answer was for the name, and not for a line
        if _is_worth_remembering(match, side, review.roster):
            player = players.find_match(match)
            journal.remember(side.name, side.tag, player if isinstance(player, int) else None)


def _is_worth_remembering(match: Match, side: Side, roster: RosterIndex) -> bool:
    if side.has_passing_tag:
        return False
    if match.answer in (Answer.NEW, Answer.APART):
        # A new member is found by their name next time, unless they share it.
        return bool(side.tag or roster.alike(side.name))
    return match.given is not None


def _guest_notes(review: GamesReview, linked: Collection[int]) -> Iterator[str]:
    """A note on those who are guests although neither the files nor the admin said so."""
    players = review.games.players
    sides = dict.fromkeys(side for row in review.games.new for side in row.sides)
    guests = [side for side in sides if isinstance(players.find(side), str)]
    guests += [side for entry_id, side in review.earlier_guests.items() if entry_id not in linked]
    names = []
    for side in dict.fromkeys(guests):
        match = players.match_of(side)
        was_chosen = side.is_outsider or match.given or match.basis is Basis.REMEMBERED
        if not was_chosen:
            names.append(side.name)
    if names:
        yield (
            gettext(
                "Entered as guests, whose games count for no rating: %(names)s. To rate their games, "
                "import the file again and make unknown names members.",
                names=a_few(names),
            )
        )


def _summary(games: SiftedGames, events: int, joined: int, linked: int) -> Phrase:
    results = Counter(row.result for row in games.new)
    played = sum(results[result] for result in PLAYED)
    if events > 1:
        added = summaries.GAMES_IN_EVENTS(num=played, events=events)
    elif events:
        added = summaries.GAMES_IN_AN_EVENT(num=played)
    else:
        added = summaries.GAMES_ADDED(num=played)
    known = len(games.known) + sum(isinstance(game, StoredGame) for _, game in games.same)
    counts = {
        summaries.FORFEITS: sum(results[result] for result in FORFEITS),
        summaries.BYES: sum(results[result] for result in BYES),
        summaries.UNPLAYED: results[None],
        summaries.ALREADY_THERE: known,
        summaries.NEW_MEMBERS: joined,
        summaries.GUESTS_LINKED: linked,
    }
    return summaries.as_one([added, *(term(num=count) for term, count in counts.items() if count)])
