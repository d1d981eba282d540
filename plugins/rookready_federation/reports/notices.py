"""What staff are told on the pages of an event that is marked for reporting."""

from rookready.sdk import ClubContext, Notice, gettext
from rookready_federation.federations import in_use
from rookready_federation.reports.check import check, check_entries, is_refused
from rookready_federation.reports.plans import Plan, plans_for
from rookready_federation.reports.report import Report, gather


def notices_for(club: ClubContext, event_id: int, private: bool) -> list[Notice]:
    plans = plans_for(club, event_id)
    marked = [each for each in in_use(club.settings) if plans.get(each.key, Plan()).is_marked]
    if not marked:
        return []
    event = club.event(event_id)
    if event.is_completed and not private:  # a director has nothing left to do
        return []
    reports = [gather(club, event, federation, plans[federation.key].left_out) for federation in marked]
    if event.is_completed:
        return [_after_the_event(club, report) for report in reports]
    return [_during_the_event(club, report, private) for report in reports]


def _during_the_event(club: ClubContext, report: Report, private: bool) -> Notice:
    problems = check_entries(club, report)
    title = gettext("This event is to be reported to %(federation)s.", federation=report.federation.title)
    lines = [problem.in_a_line(private=private) for problem in problems]
    if problems and not private:
        lines.append(gettext("Tell an admin, who can see the details."))
    return Notice(title, lines, is_warning=bool(problems))


def _after_the_event(club: ClubContext, report: Report) -> Notice:
    federation = report.federation.title
    if is_refused(check(club, report)):
        title = gettext("This event can't be reported to %(federation)s yet.", federation=federation)
        return Notice(title, is_warning=True)
    return Notice(gettext("This event is ready to be reported to %(federation)s.", federation=federation))
