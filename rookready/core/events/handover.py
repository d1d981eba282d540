"""Making an entry's games another member's, and giving them back."""

from collections.abc import Collection
from typing import Any

from sqlalchemy import Row, select, update

from rookready.base.database import Memo, db
from rookready.core.events.federation_ids import add_missing_ids
from rookready.core.events.fixtures import Fixture
from rookready.core.events.formats import rules_of
from rookready.core.events.models import Entry, Game, Round, Section
from rookready.core.events.results import Result
from rookready.core.events.titles import event_title
from rookready.core.events.wishes import ByeRequest, bye_requests, keep_apart, kept_apart
from rookready.core.members.models import Member
from rookready.sdk import Refusal, gettext

#: What is left of a guest in an entry that a member has taken over.
AS_A_MEMBER = {"guest_name": "", "home_club": "", "erased": False}
_WHO_IT_IS = ("member_id", *AS_A_MEMBER)
_ITS_PLACE = ("start_number", "playoff_seed", "estimate", "withdrawn", "out_of_table", "federation_ids")


def hand_over(entry: Entry, member: Member) -> Memo:
    """Give an entry to a member, and return what `hand_back` needs.

    If the member is entered in that section too, the two entries become one. The memo then has `games`.
    """
    own = _entry_of(entry.section_id, member.id)
    memo = entry_memo(entry)
    if own is None:
        entry.member = member
        entry.guest_name = entry.home_club = ""
        entry.erased = False
        db.session.flush()
        return memo

    games = game_ids_of(entry)
    if set(games) & set(game_ids_of(own)):
        raise Refusal(
            gettext(
                "%(one)s and %(other)s played each other in %(event)s, so they can't be one person.",
                one=entry.name,
                other=member.name,
                event=event_title(entry.section.event),
            )
        )
    memo["holder_id"] = own.id
    # With the same id again, an earlier handover still finds the entry once this one is undone.
    memo["was"]["id"] = entry.id
    memo["games"] = {"either side": games}
    memo["wishes"] = _wishes_of(entry)
    memo["holders_ids"] = own.federation_ids
    add_missing_ids(own, entry)
    _move_games(games, entry, own)
    if rules_of(own.section).is_played_in_any_order:
        _spread_over_rounds(own)
    db.session.delete(entry)
    db.session.flush()
    return memo


def entry_memo(entry: Entry | Row[Any]) -> Memo:
    """Where an entry is, and whose it was."""
    return {
        "section_id": entry.section_id,
        "holder_id": entry.id,
        "was": {name: getattr(entry, name) for name in _WHO_IT_IS + _ITS_PLACE},
    }


def holder_of(memo: Memo) -> Entry | None:
    """The entry that was given the games, if it is still a member's."""
    holder = db.session.get(Entry, memo["holder_id"])
    return holder if holder and holder.member_id else None


def hand_back(memo: Memo, member_id: int) -> bool:
    """Undo `hand_over`, unless the games have gone to someone else since. Says whether it did."""
    own = _entry_of(memo["section_id"], member_id)
    # A memo from an earlier release doesn't say which entry it was.
    if own is None or own.id != memo.get("holder_id", own.id):
        return False
    if "games" in memo:
        split_off(memo, own, [game_id for ids in memo["games"].values() for game_id in ids])
    else:  # it is the same entry, so its place in the event stays as it has become
        identity = {key: value for key, value in memo["was"].items() if key in _WHO_IT_IS}
        db.session.execute(update(Entry).where(Entry.id == own.id).values(identity))
        db.session.expire(own)
    return True


def split_off(memo: Memo, holder: Entry, game_ids: Collection[int]) -> None:
    """Make an entry like the one that was handed over, and move these of the holder's games to it."""
    entry = Entry(club_id=holder.club_id, section=holder.section, **memo["was"])
    db.session.add(entry)
    db.session.flush()
    holder.federation_ids = memo.get("holders_ids", "")
    _move_games(game_ids, holder, entry)
    if "wishes" in memo:
        _restore_wishes(entry, memo["wishes"])


def game_ids_of(entry: Entry) -> list[int]:
    return list(
        db.session.scalars(select(Game.id).where((Game.white_id == entry.id) | (Game.black_id == entry.id)))
    )


def _entry_of(section_id: int, member_id: int) -> Entry | None:
    return db.session.scalar(
        select(Entry).where(Entry.section_id == section_id, Entry.member_id == member_id)
    )


def _move_games(game_ids: Collection[int], source: Entry, target: Entry) -> None:
    for side in (Game.white_id, Game.black_id):
        moved = update(Game).where(Game.id.in_(game_ids), side == source.id)
        db.session.execute(moved.values({side: target.id, Game.version: Game.version + 1}))


def _spread_over_rounds(entry: Entry) -> None:
    """Tie-breaks need one game a round. A grid's rounds mean nothing else, so a second game moves to a free one."""
    section = entry.section
    for game in section.games:
        db.session.expire(game, ["white", "black"])
    for round_ in section.main_rounds:
        theirs = [game for game in round_.boards if entry in game.players]
        for game in theirs[1:]:
            assert game.black
            number = rules_of(section).round_number_for(section, Fixture(game.white, game.black, 1))
            free = section.round_numbered(number) or _new_round(section, number)
            free.paired_order = free.paired_order or round_.paired_order
            if game.result:
                game.played_on = game.day
            game.board = max((other.board for other in free.games), default=0) + 1
            game.round = free


def _new_round(section: Section, number: int) -> Round:
    """Unlike `add_round`, this works in a completed event."""
    round_ = Round(club_id=section.club_id, number=number, is_knockout=False)
    section.rounds = sorted([*section.rounds, round_], key=lambda each: each.number)
    return round_


def _wishes_of(entry: Entry) -> Memo:
    byes = [each for each in bye_requests(entry.section) if each.entry_id == entry.id]
    pairs = [pair for pair in kept_apart(entry.section) if entry.id in pair]
    return {
        "byes": [[each.round_number, each.result.value] for each in byes],
        "apart": [second if first == entry.id else first for first, second in pairs],
    }


def _restore_wishes(entry: Entry, wishes: Memo) -> None:
    for number, result in wishes["byes"]:
        if number >= entry.section.next_round_number:
            db.session.add(ByeRequest(entry_id=entry.id, round_number=number, result=Result(result)))
    for other in entry.section.entries:
        if other.id in wishes["apart"]:
            keep_apart(entry.id, other.id)
