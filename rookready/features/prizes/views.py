"""Who wins what, the team scores, and the certificates."""

from collections import defaultdict
from collections.abc import Hashable, Sequence

from flask import Blueprint, abort, render_template, request
from flask.typing import ResponseReturnValue

from rookready.base.access.permissions import Permission, requires
from rookready.base.web.navigation import CLUB_PREFIX
from rookready.core.clubs.current import current_club, current_viewer, in_club_or_404
from rookready.core.events.models import Event, Section
from rookready.core.events.queries import load_whole
from rookready.core.languages import in_clubs_language
from rookready.core.members.roster import people
from rookready.core.plugins.hooks import PluginFailure
from rookready.core.prizes.awarding import Award, award_prizes
from rookready.core.prizes.categories import categories_of
from rookready.core.prizes.lists import has_prizes, prize_list_of
from rookready.core.prizes.models import Category, Contest
from rookready.core.prizes.narrowed_standings import narrowed_standings
from rookready.core.prizes.rankings import rankings_of
from rookready.core.prizes.teams import team_table
from rookready.core.prizes.wording import joint_title, prize_title, unplaced_note
from rookready.features.prizes.certificates import certificates_for, crowding
from rookready.features.prizes.links import contest_or_404, contest_url, winners_url

pages = Blueprint("prizes", __name__, url_prefix=CLUB_PREFIX)
for helper in (categories_of, contest_url, has_prizes, joint_title, prize_title, unplaced_note, winners_url):
    pages.add_app_template_global(helper)


@pages.get("/events/<id:event_id>/prizes")
@requires(Permission.VIEW_CLUB)
def of_event(event_id: int) -> ResponseReturnValue:
    event = in_club_or_404(Event, event_id)
    return _winners_page("features/prizes/of_event.html", event)


@pages.get("/competitions/<id:competition_id>/prizes")
@requires(Permission.VIEW_CLUB)
def of_competition(competition_id: int) -> ResponseReturnValue:
    competition = contest_or_404(competition_id=competition_id)
    try:
        return _winners_page("features/prizes/of_competition.html", competition)
    except PluginFailure as failure:
        return render_template("features/prizes/failed.html", contest=competition, failure=failure)


def _winners_page(template: str, contest: Contest) -> str:
    rankings = rankings_of(current_club(), contest)
    prize_list = prize_list_of(contest)
    awarded = award_prizes(current_club(), prize_list, rankings)
    return render_template(
        template,
        contest=contest,
        event=contest if isinstance(contest, Event) else None,
        people=people(current_club()),
        rankings=rankings,
        prize_list=prize_list,
        awards=_by_section(awarded.awards),
        unplaced=awarded.unplaced,
        team_table=team_table(prize_list, rankings),
    )


def _by_section(awards: Sequence[Award]) -> list[tuple[Section | None, list[list[Award]]]]:
    """Those across all sections come first."""
    grouped = defaultdict(list)
    for row in _rows(awards):
        grouped[row[0].section].append(row)
    return sorted(grouped.items(), key=lambda group: group[0].id if group[0] else 0)


def _rows(awards: Sequence[Award]) -> list[list[Award]]:
    """Each prize has a row, but prizes that the same level players share have one together."""
    rows: dict[Hashable, list[Award]] = defaultdict(list)
    for number, award in enumerate(awards):
        winners = frozenset(winner.key for winner in award.winners)
        rows[(award.race, winners) if len(winners) > 1 else number].append(award)
    return list(rows.values())


@pages.get("/events/<id:event_id>/certificates")
@pages.get("/competitions/<id:competition_id>/certificates")
@requires(Permission.RUN_EVENTS)
@in_clubs_language
def certificates(**address: int) -> ResponseReturnValue:
    contest = contest_or_404(**address)
    try:
        rankings = rankings_of(current_club(), contest)
    except PluginFailure as failure:
        return render_template("features/prizes/failed.html", contest=contest, failure=failure)
    everyones = certificates_for(current_club(), prize_list_of(contest), rankings)
    batches = {
        "": everyones,
        "winners": [each for each in everyones if each.honours],
        "others": [each for each in everyones if not each.honours],
    }
    only = request.args.get("only", "")
    only = only if only in batches else ""
    return render_template(
        "features/prizes/certificates.html",
        contest=contest,
        rankings=rankings,
        batches=batches,
        only=only,
        crowding=crowding,
    )


@pages.get("/events/<id:event_id>/categories/<id:category_id>")
@requires(Permission.VIEW_CLUB)
def category_standings(event_id: int, category_id: int) -> ResponseReturnValue:
    club = current_club()
    event = in_club_or_404(Event, event_id)
    category = in_club_or_404(Category, category_id)
    if category not in categories_of(club, current_viewer()):
        abort(404)
    load_whole(event)
    parts = [narrowed_standings(club, section, category) for section in event.sections]
    return render_template(
        "features/prizes/category_standings.html",
        event=event,
        category=category,
        parts=parts,
        people=people(club),
    )
