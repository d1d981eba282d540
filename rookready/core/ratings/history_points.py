"""The points of a member's chart, and how the past in it has been revised."""

from collections import Counter
from collections.abc import Iterator
from datetime import date, timedelta

from flask import url_for

from rookready.base.access.viewer import Viewer
from rookready.core.clubs.models import Club
from rookready.core.members.roster import people_among
from rookready.core.ratings.game_list import games_among, opponents_in
from rookready.core.ratings.ledger import LedgerGame
from rookready.core.ratings.replay import Replay
from rookready.sdk import ChartPoint, Hindsight, RevisedOpponent, gettext, ngettext, pgettext

#: The most times that the band is sampled between two games: enough for a smooth curve over a long absence.
_SAMPLES_PER_GAP = 8


def chart_points(replay: Replay, list_key: str, member_id: int, today: date) -> Iterator[ChartPoint]:
    """The start, a point for each day that moved the rating, and points that trace the band in between."""
    course = replay.course(list_key, member_id)
    steps = course.steps
    if not steps:
        return
    first_day = steps[0].day
    yield ChartPoint(
        first_day,
        course.start(first_day).rating,
        pgettext("first point of a rating chart", "Start"),
        is_start=True,
    )
    games_by_day = Counter(replay.timeline.day(step) for step in steps if isinstance(step, LedgerGame))
    corrected_days = {step.day for step in steps if not isinstance(step, LedgerGame)}
    closing = course.closing_ratings()
    next_days = [each.day for each in closing[1:]] + [today]
    for (day, rating), next_day in zip(closing, next_days, strict=True):
        yield ChartPoint(day, rating, _day_label(games_by_day[day], day in corrected_days))
        if next_day <= day or course.ratings_after(day, [next_day]) == [rating]:
            continue
        days = _days_between(day, next_day)
        for sample_day, shown in zip(days, course.ratings_after(day, days), strict=True):
            is_today = day == closing[-1].day and sample_day == today
            yield ChartPoint(sample_day, shown, gettext("Today") if is_today else None)


def _days_between(first: date, last: date) -> list[date]:
    """A few evenly spaced days after `first`, up to and including `last`."""
    days = (last - first).days
    samples = min(_SAMPLES_PER_GAP, 1 + days // 14)
    return [first + timedelta(days=days * sample // samples) for sample in range(1, samples + 1)]


def _day_label(games: int, is_corrected: bool) -> str:
    if games == 0:
        return pgettext("a rating, by an admin", "corrected")
    if is_corrected:
        return ngettext("%(num)s game, corrected", "%(num)s games, corrected", games)
    return ngettext("%(num)s game", "%(num)s games", games)


def hindsight(club: Club, replay: Replay, viewer: Viewer, list_key: str, member_id: int) -> Hindsight | None:
    """None unless some of the member's games have been revised."""
    course = replay.course(list_key, member_id)
    believed = [(day, course.believed_on(day)) for day in course.revised_days]
    if not believed:
        return None
    last_day, last_believed = believed[-1]
    games = [game for game in games_among(course.steps) if game.day <= last_day]
    games_against = Counter(game.opponent_of(member_id) for game in games)
    last_met = {game.opponent_of(member_id): game.day for game in games}
    opponents = []
    visible = [each for each in opponents_in(games, member_id) if each in viewer.ratings]
    for person in people_among(club, visible).values():
        if person.erased:
            continue
        day = last_met[person.id]
        theirs = replay.course(list_key, person.id)
        opponents.append(
            RevisedOpponent(
                name=person.label,
                url=url_for("members.profile", member_id=person.id),
                games=games_against[person.id],
                day=day,
                believed=theirs.believed_on(day),
                understood=theirs.ratings_after(day, [day])[0],
            )
        )
    opponents.sort(key=lambda each: abs(each.understood.value - each.believed.value), reverse=True)
    return Hindsight(
        day=last_day,
        believed=last_believed,
        understood=course.ratings_after(last_day, [last_day])[0],
        points=[ChartPoint(day, rating) for day, rating in believed],
        opponents=opponents,
    )
