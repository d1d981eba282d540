"""An event's "Rating report" page: the check, what mends it, and the download."""

from typing import Any

from werkzeug.datastructures import MultiDict

from rookready.sdk import (
    ClubContext,
    Download,
    Event,
    EventPage,
    Partial,
    Redirect,
    Request,
    gettext,
    lazy_gettext,
)
from rookready_federation.federations import Federation, in_use
from rookready_federation.reports.check import as_if_renewed, check, is_refused
from rookready_federation.reports.details import DETAILS, cleaned, remember
from rookready_federation.reports.formats import FORMATS, download_of
from rookready_federation.reports.plans import Plan, plan_for, plans_for, save_plan
from rookready_federation.reports.report import Report, gather
from rookready_federation.reports.typed_ids import players_to_ask_about, save_ids


def report_page(club: ClubContext, event: Event, request: Request) -> Partial | Redirect | Download:
    federation = _chosen_federation(club, event, request.query.get("to"))
    plan = plan_for(club, event.id, federation)
    report = gather(club, event, federation, plan.left_out)
    errors: dict[Any, str] = {}
    if request.form is not None:
        errors = _save(club, report, request.form)
        if not errors:
            return Redirect(f"{event.page_url}?to={federation.key}", gettext("Saved."))
    problems = check(club, report)
    has_file = federation.key in FORMATS
    if_renewed = as_if_renewed(problems)
    standing = if_renewed if request.query.get("renewed") == "yes" else problems
    if "download" in request.query and has_file and not is_refused(standing):
        return download_of(report)
    context = {
        "federations": in_use(club.settings),
        "report": report,
        "plan": plan,
        "problems": [problem for problem in problems if not problem.is_only_early],
        "is_refused": is_refused(problems),
        "only_expiries_stop_it": is_refused(problems) and not is_refused(if_renewed),
        "has_file": has_file,
        "details": DETAILS.get(federation.key, ()),
        "players": players_to_ask_about(report),
        "typed": request.form or {},
        "errors": errors,
    }
    return Partial("report.html", context)


def _chosen_federation(club: ClubContext, event: Event, key: str | None) -> Federation:
    """The one that was asked for, or else the first that the event is marked for, or else the club's first."""
    followed = in_use(club.settings)
    plans = plans_for(club, event.id)
    asked = [each for each in followed if each.key == key]
    marked = [each for each in followed if plans.get(each.key, Plan()).is_marked]
    return [*asked, *marked, *followed][0]


def _save(club: ClubContext, report: Report, form: MultiDict[str, str]) -> dict[Any, str]:
    """Save whichever of the page's forms was sent. It gives what is wrong, by a detail's key or an entry's id."""
    if "ids" in form:
        return save_ids(club, report, form)
    values, errors = cleaned(report.federation, form)
    if errors:
        return errors
    with club.change():
        remember(club, report.federation, values)
        plan = plan_for(club, report.event.id, report.federation)
        if "mark" in form:
            plan = plan._replace(is_marked=form["mark"] == "yes")
        if "offered" in form:
            unticked = set(form.getlist("offered")) - set(form.getlist("section"))
            left_out = [section.id for section in report.event.sections if str(section.id) in unticked]
            plan = plan._replace(left_out=frozenset(left_out))
        save_plan(club, report.event, report.federation, plan)
    return {}


EVENT_PAGE = EventPage(lazy_gettext("Rating report"), report_page)
