"""The page of casual games, their card on the home page, and reporting one."""

from flask import Blueprint, abort, flash, render_template, request
from flask.typing import ResponseReturnValue
from markupsafe import Markup
from sqlalchemy.orm import selectinload

from rookready.base.access.permissions import Permission, requires
from rookready.base.web.forms import refusal_shown_on, render_form
from rookready.base.web.navigation import CLUB_PREFIX, htmx, search_text, see_other
from rookready.base.web.paging import page_of, page_of_query, requested_page
from rookready.core.clubs.current import current_actor, current_club, current_viewer, in_club_or_404
from rookready.core.clubs.extras import CASUAL_GAMES
from rookready.core.clubs.home_cards import Moved, home_card
from rookready.core.events.models import Event, Game, Round, Section
from rookready.core.members.models import Member
from rookready.core.members.roster import Person, people, people_among
from rookready.features.casual import queries, wording
from rookready.features.casual.days import casual_games, clock_of
from rookready.features.casual.forms import ReportForm
from rookready.features.casual.grids import open_fixtures
from rookready.features.casual.inbox import came_to_nothing, inbox_of
from rookready.features.casual.lookalikes import MayBeKnown
from rookready.features.casual.models import CasualReport, State
from rookready.features.casual.question_page import question_page, sent_other_than
from rookready.features.casual.reporting import report_game
from rookready.features.casual.settings import are_rated
from rookready.sdk import day_text, fold, gettext

pages = Blueprint("casual", __name__, url_prefix=f"{CLUB_PREFIX}/casual")
pages.before_request(CASUAL_GAMES.require)
for helper in (clock_of, wording.objection_words, wording.outcome_words):
    pages.add_app_template_global(helper)
pages.add_app_template_global(wording.state_words, "report_state_words")

_GAMES_ON_A_PAGE = 30
_OPPONENTS_ON_A_PAGE = 60
_RECENT_OPPONENTS = 6


@home_card(position=11)
def _waiting_card() -> Markup | Moved | None:
    """It comes early only while it asks the viewer for something, and otherwise after what is coming."""
    if not CASUAL_GAMES.is_on(current_club()):
        return None
    inbox = inbox_of(current_actor(), current_viewer())
    html = Markup(render_template("features/casual/_card.html", inbox=inbox))
    return html if inbox.to_answer or inbox.disputes else Moved(html, position=19)


@pages.get("")
@requires(Permission.VIEW_CLUB)
def index() -> ResponseReturnValue:
    club, actor, viewer = current_club(), current_actor(), current_viewer()
    query = casual_games(club).order_by(Event.starts_on.desc(), Game.id.desc())
    query = query.options(
        selectinload(Game.white),
        selectinload(Game.black),
        selectinload(Game.round).selectinload(Round.section).selectinload(Section.event),
    )
    return render_template(
        "features/casual/index.html",
        inbox=inbox_of(actor, viewer),
        dropped=came_to_nothing(actor, viewer),
        page=page_of_query(query, requested_page(), size=_GAMES_ON_A_PAGE),
        people=people(club),
        are_rated=are_rated(club),
    )


@pages.get("/new")
@requires(Permission.VIEW_CLUB)
def opponents() -> ResponseReturnValue:
    club = current_club()
    family = _own_players()
    wanted = request.args.get("player", type=int)
    player = next((each for each in family if each.id == wanted), family[0] if family else None)
    if player is None:
        abort(403)
    words = fold(search_text()).split()
    others = {each.id: each for each in people(club).values() if not each.archived and each.id != player.id}
    page = page_of(
        [each for each in others.values() if each.matches(words)], requested_page(), _OPPONENTS_ON_A_PAGE
    )
    recent = []
    if not words and page.number == 1 and len(others) > _RECENT_OPPONENTS:
        lately = queries.recent_opponents(club, in_club_or_404(Member, player.id))
        recent = [others[each] for each in lately if each in others][:_RECENT_OPPONENTS]
    template = "features/casual/_opponents.html" if htmx else "features/casual/opponents.html"
    return render_template(template, family=family, player=player, recent=recent, page=page)


def _own_players() -> list[Person]:
    """The viewer first, and then their children."""
    viewer = current_viewer()
    family = [each for each in people_among(current_club(), viewer.family).values() if not each.archived]
    return sorted(family, key=lambda each: each.id != viewer.member_id)


@pages.route("/new/<id:member_id>/against/<id:rival_id>", methods=["GET", "POST"])
@requires(Permission.VIEW_CLUB)
def report(member_id: int, rival_id: int) -> ResponseReturnValue:
    club, viewer = current_club(), current_viewer()
    player, opponent = in_club_or_404(Member, member_id), in_club_or_404(Member, rival_id)
    if player.id not in viewer.family:
        abort(403)
    fixtures = open_fixtures(player, opponent)
    form = ReportForm(club, player, opponent, fixtures, time_control=queries.last_clock(club, player))
    if form.validate_on_submit():
        with refusal_shown_on(form):
            played, other_than = form.played(), sent_other_than()
            try:
                made = report_game(current_actor(), viewer, player, played, form.token.data or "", other_than)
            except MayBeKnown as question:
                return question_page(question)
            flash(_what_became_of(made))
            return see_other(".index")
    return render_form(
        "features/casual/report.html",
        form,
        fixtures=fixtures,
        are_rated=are_rated(club),
        player=player,
        opponent=opponent,
        people=people_among(club, [member_id, rival_id]),
    )


def _what_became_of(report: CasualReport) -> str:
    if report.state is State.COUNTED:
        return gettext("Both sides agree, so the game counts.")
    return gettext(
        "Reported. It counts once %(name)s or a director confirms it, by %(day)s.",
        name=report.opponent.name,
        day=day_text(report.last_day),
    )
