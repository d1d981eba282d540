"""Changing the prizes and the team score of an event or a competition."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass

from sqlalchemy import delete

from rookready.base.database import db
from rookready.base.terms import Phrase
from rookready.core.clubs import audit
from rookready.core.clubs.actions import Actor, user_action
from rookready.core.custom_fields.models import CustomField
from rookready.core.events.models import Event, Section
from rookready.core.events.titles import event_title
from rookready.core.events.wishes import TeamsApart
from rookready.core.prizes import log_actions
from rookready.core.prizes.categories import is_open
from rookready.core.prizes.lists import keeps_teams_apart, prize_list_of, prizes_only_in
from rookready.core.prizes.models import DEFAULT_TEAM_SIZE, Category, Contest, Prize, PrizeList
from rookready.core.prizes.wording import prize_title
from rookready.sdk import Refusal, gettext

MAX_PRIZES = 100


@dataclass(frozen=True)
class PrizeDetails:
    place: int
    category: Category | None = None
    #: Without a section, and unless it is `across_sections`, the prize is given in each section.
    section: Section | None = None
    across_sections: bool = False
    reward: str = ""


@dataclass(frozen=True)
class PrizeRules:
    one_prize_each: bool = True
    team_field: CustomField | None = None
    team_size: int = DEFAULT_TEAM_SIZE
    teams_apart: bool = False


@user_action
def add_prizes(actor: Actor, contest: Contest, *prizes: PrizeDetails) -> int:
    """Add these at the end, and say how many were new. One that is there already is left as it is."""
    with _changing(actor, contest) as prize_list:
        before = len(prize_list.prizes)
        for details in prizes:
            if _same_prize(prize_list, details):
                continue
            last = max((prize.position for prize in prize_list.prizes), default=0)
            prize = Prize(club_id=contest.club_id, position=last + 1)
            _write(actor, prize, details)
            prize_list.prizes.append(prize)
        if len(prize_list.prizes) > MAX_PRIZES:
            raise Refusal(gettext("A list can have up to %(most)s prizes.", most=MAX_PRIZES))
        return len(prize_list.prizes) - before


@user_action
def copy_prizes(actor: Actor, contest: Contest, source: PrizeList) -> int:
    """Add another list's prizes, except those of one of its sections or of a category that is private now."""
    has_sections = isinstance(contest, Event)
    usable = [
        PrizeDetails(prize.place, prize.category, None, prize.across_sections and has_sections, prize.reward)
        for prize in source.prizes
        if prize.section is None and (prize.category is None or is_open(actor.club, prize.category))
    ]
    with _changing(actor, contest) as prize_list:
        if not prize_list.prizes:
            prize_list.one_prize_each = source.one_prize_each
    return add_prizes(actor, contest, *usable)


@user_action
def repeat_prizes(actor: Actor, section: Section, others: Sequence[Section]) -> None:
    """Give each of the other sections the prizes that name this one, at the same rank of worth."""
    if not prizes_only_in(section):
        return
    with _changing(actor, section.event) as prize_list:
        order = []
        for prize in prize_list.prizes:
            order.append(prize)
            if prize.section is section:
                order += [_copy_for(other, prize) for other in others]
        for position, each in enumerate(order, 1):
            each.position = position
        prize_list.prizes = order


def _copy_for(section: Section, prize: Prize) -> Prize:
    return Prize(
        club_id=prize.club_id,
        place=prize.place,
        category=prize.category,
        section=section,
        across_sections=False,
        reward=prize.reward,
    )


@user_action
def edit_prize(actor: Actor, prize: Prize, details: PrizeDetails) -> None:
    with _changing(actor, prize.prize_list.contest) as prize_list:
        if _same_prize(prize_list, details) not in (None, prize):
            raise Refusal(gettext("The list already has a prize for this place."), "place")
        _write(actor, prize, details)


@user_action
def move_prize(actor: Actor, prize: Prize, rank: int) -> None:
    """Put a prize at this rank of worth, where 1 is the most valuable. Asking twice moves it once."""
    with _changing(actor, prize.prize_list.contest) as prize_list:
        order = [other for other in prize_list.prizes if other is not prize]
        order.insert(max(rank, 1) - 1, prize)
        for position, each in enumerate(order, 1):
            each.position = position
        prize_list.prizes = order


@user_action
def remove_prize(actor: Actor, prize: Prize) -> None:
    with _changing(actor, prize.prize_list.contest) as prize_list:
        prize_list.prizes.remove(prize)


@user_action
def set_prize_rules(actor: Actor, contest: Contest, rules: PrizeRules) -> None:
    field = rules.team_field
    if field and not field.is_open:
        raise Refusal(gettext("Teams need a field that everyone in the club may see."), "team_field")
    if rules.teams_apart and field is None:
        raise Refusal(gettext("Choose the field that says who is in which team."), "team_field")
    with _changing(actor, contest) as prize_list:
        prize_list.one_prize_each = rules.one_prize_each
        prize_list.team_field = field
        prize_list.team_size = rules.team_size
        if isinstance(contest, Event):
            db.session.execute(delete(TeamsApart).where(TeamsApart.event_id == contest.id))
            if field and rules.teams_apart:
                db.session.add(TeamsApart(event_id=contest.id, field_id=field.id))


def _same_prize(prize_list: PrizeList, details: PrizeDetails) -> Prize | None:
    wanted = details.place, details.category, details.section, details.across_sections
    for prize in prize_list.prizes:
        if (prize.place, prize.category, prize.section, prize.across_sections) == wanted:
            return prize
    return None


def _write(actor: Actor, prize: Prize, details: PrizeDetails) -> None:
    if details.category and not is_open(actor.club, details.category):
        raise Refusal(gettext("A prize needs a category that the whole club may see."), "category")
    prize.place = details.place
    prize.category = details.category
    prize.section = details.section
    prize.across_sections = details.across_sections
    prize.reward = details.reward


@contextmanager
def _changing(actor: Actor, contest: Contest) -> Iterator[PrizeList]:
    """The contest's list, saved if it is new. What is done to it is logged."""
    prize_list = prize_list_of(contest)
    db.session.add(prize_list)
    before = _facts(contest, prize_list)
    yield prize_list
    db.session.flush()
    title = event_title(contest) if isinstance(contest, Event) else contest.name
    audit.record(actor, log_actions.PRIZES_CHANGED(contest=title), before, _facts(contest, prize_list))


def _facts(contest: Contest, prize_list: PrizeList) -> audit.Facts:
    field = prize_list.team_field
    return {
        log_actions.PRIZES: [_in_full(prize) for prize in prize_list.prizes],
        log_actions.ONE_PRIZE_EACH: prize_list.one_prize_each,
        log_actions.TEAM_FIELD: field.label if field else None,
        log_actions.TEAM_SIZE: prize_list.team_size if field else None,
        log_actions.TEAMS_APART: keeps_teams_apart(contest),
    }


def _in_full(prize: Prize) -> Phrase:
    details: list[object] = []
    if prize.section:
        details.append(prize.section.name)
    if prize.across_sections:
        details.append(log_actions.ACROSS_SECTIONS)
    if prize.reward:
        details.append(prize.reward)
    return (
        log_actions.WITH_DETAILS(prize=prize_title(prize), details=details) if details else prize_title(prize)
    )
