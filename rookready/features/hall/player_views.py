"""Check-in, and the page of one entry."""

import re
from typing import Any

from flask import Blueprint, flash, render_template, request
from flask.typing import ResponseReturnValue

from rookready.base.access.permissions import Permission, requires
from rookready.base.web.forms import Form, refusal_flashed, refusal_shown_on, render_form
from rookready.base.web.navigation import CLUB_PREFIX, htmx, see_other
from rookready.core.clubs.current import current_actor, current_club, current_viewer, in_club_or_404
from rookready.core.clubs.form_edits import FormEdit
from rookready.core.competitions.queries import competitions_fed_by
from rookready.core.events.formats import rules_of
from rookready.core.events.models import Entry, Section
from rookready.core.events.queries import entry_labels
from rookready.core.events.wishes import kept_apart
from rookready.core.members.models import Member
from rookready.core.members.roster import people
from rookready.core.members.shortlist import shortlist
from rookready.features.hall import arrivals, entries
from rookready.features.hall.check_in_list import chip_key, chips, entered_list, guest_chip, member_chip
from rookready.features.hall.form_ids import sent_entry, sent_row
from rookready.features.hall.forms import WalkInForm, byes_form, chosen_byes, sent_bye_rounds
from rookready.features.hall.namesakes import namesake_hints
from rookready.features.hall.picker import kept_filters, picker_for
from rookready.features.hall.withdrawals import withdrawal_notice
from rookready.sdk import Refusal, gettext

pages = Blueprint("players", __name__, url_prefix=CLUB_PREFIX)

#: What a chip sends: the way that it goes, and its key.
_TAP = re.compile(r"(?P<way>in|out)-(?P<kind>[mg])(?P<id>[0-9]{1,9})")


@pages.route("/sections/<id:section_id>/players", methods=["GET", "POST"])
@requires(Permission.RUN_EVENTS)
def check_in(section_id: int) -> ResponseReturnValue:
    """The check-in page. What is posted here is the form for a walk-in."""
    section = in_club_or_404(Section, section_id)
    form = WalkInForm()
    if form.validate_on_submit():
        with refusal_shown_on(form):
            entry = arrivals.walk_in(current_actor(), section, joins="joins" in request.form, **form.data)
            if entry.member_id:
                flash(gettext("%(name)s is in, as a new member.", name=entry.name))
            else:
                flash(gettext("%(name)s is in, as a guest.", name=entry.name))
            return _ask_for_byes(entry) or see_other(".check_in", section_id=section_id)
    listed = chips(current_club(), current_viewer(), section)
    if htmx and request.method == "GET":  # a filter, or a search in a large club
        return render_template("features/hall/_chips.html", chips=listed, section=section)
    counts_for = competitions_fed_by(current_club(), section.event)
    return render_form(
        "features/hall/check_in.html", form, chips=listed, counts_for=counts_for, **_summary(section)
    )


@pages.post("/sections/<id:section_id>/tap")
@requires(Permission.RUN_EVENTS)
def tap(section_id: int) -> ResponseReturnValue:
    """Check someone in or out. The button says which, so that two phones tapping one person don't cancel out."""
    section = in_club_or_404(Section, section_id)
    tapped = _TAP.fullmatch(request.form.get("tap", ""))
    if tapped is None:
        return see_other(".check_in", section_id=section_id)
    is_arriving = tapped["way"] == "in"
    member = in_club_or_404(Member, int(tapped["id"])) if tapped["kind"] == "m" else None

    def find_entry() -> Entry | None:
        if member:
            return arrivals.entry_of(section, member)
        return next((each for each in section.entries if each.id == int(tapped["id"])), None)

    problem = None
    try:
        if member and is_arriving:
            arrived = arrivals.check_in(current_actor(), section, member)
            if byes_page := _ask_for_byes(arrived):
                return byes_page
        elif entry := find_entry():
            arrivals.set_present(current_actor(), entry, is_arriving)
    except Refusal as refusal:
        problem = str(refusal)
    entry = find_entry()
    notice = withdrawal_notice(entry) if entry else None
    if not htmx:
        if problem:
            flash(problem, "error")
        elif notice:
            flash(notice, "warning")
        return see_other(".check_in", section_id=section_id, **kept_filters())
    chip = None
    if member:
        person = people(current_club())[member.id]
        hints = namesake_hints(current_club(), current_viewer(), section, [person])
        picker = picker_for(current_club(), current_viewer(), section.event.starts_on)
        chip = member_chip(person, entry, hints, picker)
    elif entry:
        chip = guest_chip(entry)
    page = render_template(
        "features/hall/_tapped.html", chip=chip, problem=problem, notice=notice, **_summary(section)
    )
    return page, {"HX-Trigger": "tapped"}  # the list of those who are away follows


@pages.get("/entries/<id:entry_id>")
@requires(Permission.RUN_EVENTS)
def entry(entry_id: int) -> ResponseReturnValue:
    found = in_club_or_404(Entry, entry_id)
    form, _edit = _byes_edit(found)
    return _entry_page(found, form)


def _byes_edit(found: Entry) -> tuple[Form, FormEdit]:
    def make_form(**options: Any) -> Form:
        # A round that was sent may have been paired since. It stays in the form, so that the service can say so.
        byes = dict.fromkeys(sent_bye_rounds()) | entries.bye_rounds(found)
        return byes_form(dict(sorted(byes.items())), found.section.next_round_number - 1, **options)

    form = make_form()
    return form, FormEdit(form, lambda: make_form(formdata=None))


def _entry_page(found: Entry, form: Form) -> ResponseReturnValue:
    section = found.section
    everyone = people(current_club())
    labels = entry_labels(section, everyone)
    own_pairs = [pair for pair in kept_apart(section) if found.id in pair]
    apart = [second if first == found.id else first for first, second in own_pairs]
    others = shortlist(each for each in everyone.values() if not each.archived and each.id != found.member_id)
    hints = namesake_hints(current_club(), current_viewer(), section, others.people)
    other_members = {person.id: person.label for person in others.people}
    for member_id, hint in hints.items():
        other_members[member_id] += f" · {hint}"
    return render_form(
        "features/hall/entry.html",
        form,
        entry=found,
        section=section,
        chip_key=chip_key(found),
        labels=labels,
        apart=apart,
        not_apart={key: label for key, label in labels.items() if key != found.id and key not in apart},
        other_sections={each.id: each.name for each in section.event.sections if each is not section},
        other_members=other_members,
        shortlist=others,
        has_games=arrivals.leaves_games_behind(found),
        notice=withdrawal_notice(found),
    )


@pages.post("/entries/<id:entry_id>/byes")
@requires(Permission.RUN_EVENTS)
def byes(entry_id: int) -> ResponseReturnValue:
    found = in_club_or_404(Entry, entry_id)
    form, edit = _byes_edit(found)
    if form.validate():
        with refusal_shown_on(form):
            with edit.caught_up() as changed:
                entries.set_byes(current_actor(), found, chosen_byes(form, changed))
            flash(gettext("The byes of %(name)s are saved.", name=found.name))
            return see_other(".check_in", section_id=found.section_id)
    return _entry_page(found, form)


@pages.post("/entries/<id:entry_id>/apart")
@requires(Permission.RUN_EVENTS)
def apart(entry_id: int) -> ResponseReturnValue:
    found = in_club_or_404(Entry, entry_id)
    with refusal_flashed():
        other = sent_entry(found.section, "other")
        entries.set_kept_apart(current_actor(), found, other, apart="lift" not in request.form)
    return see_other(".entry", entry_id=entry_id, _anchor="apart")


@pages.post("/entries/<id:entry_id>/move")
@requires(Permission.RUN_EVENTS)
def move(entry_id: int) -> ResponseReturnValue:
    found = in_club_or_404(Entry, entry_id)
    with refusal_flashed():
        target = sent_row(Section, "section", gettext("Choose a section."))
        moved = entries.move_to_section(current_actor(), found, target)
        flash(
            gettext(
                "%(name)s is now in %(section)s. Their earlier games stay where they were played.",
                name=moved.name,
                section=moved.section.name,
            )
        )
        if notice := withdrawal_notice(found):
            flash(notice, "warning")
        return see_other(".entry", entry_id=moved.id)
    return see_other(".entry", entry_id=entry_id)


@pages.post("/entries/<id:entry_id>/replace")
@requires(Permission.RUN_EVENTS)
def replace(entry_id: int) -> ResponseReturnValue:
    found = in_club_or_404(Entry, entry_id)
    section_id = found.section_id
    with refusal_flashed():
        member = sent_row(Member, "member", gettext("Choose a member."))
        entries.replace_player(current_actor(), found, member)
        flash(gettext("These results now belong to %(name)s.", name=people(current_club())[member.id].label))
        return see_other(".check_in", section_id=section_id)
    return see_other(".entry", entry_id=entry_id)


def _ask_for_byes(entry: Entry) -> ResponseReturnValue | None:
    """Send the director to the byes of someone who joins late, if the format gives points for missed rounds."""
    section = entry.section
    is_late = section.paired_rounds and not arrivals.has_games(entry)
    if not (is_late and rules_of(section).offers_byes_for_missed_rounds):
        return None
    flash(
        gettext(
            "%(name)s joins late. Choose what they get for each round that they missed.", name=entry.name
        ),
        "warning",
    )
    return see_other(".entry", entry_id=entry.id)


def _summary(section: Section) -> dict[str, object]:
    """What the tally and the list of those entered show. Both are sent again after each tap."""
    return {
        "section": section,
        "entered": entered_list(current_club(), section),
        "present_count": len([entry for entry in section.entries if not entry.withdrawn]),
        "warning": rules_of(section).set_up_warning(section),
    }
