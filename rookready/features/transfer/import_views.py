"""The import pages: upload, check the reading, say who is who, confirm. And the list of imports, with undo."""

from flask import Blueprint, abort, flash, make_response, render_template, request
from flask.typing import ResponseReturnValue

from rookready.base.access.permissions import Permission, requires
from rookready.base.database import db, rehearsal_aside
from rookready.base.web.error_pages import error_page
from rookready.base.web.forms import refusal_flashed, render_form
from rookready.base.web.navigation import CLUB_PREFIX, see_other
from rookready.base.web.paging import page_of, page_of_query, requested_page
from rookready.base.web.size_limits import takes_uploads
from rookready.core.clubs.current import current_actor, current_club, in_club_or_404
from rookready.core.identity.models import ImportRecord
from rookready.core.jobs.service import has_gone_silent
from rookready.features.transfer import names_form, saving
from rookready.features.transfer.drafts import Draft, Subject, find_draft, start_draft
from rookready.features.transfer.importing.games import GamesReview
from rookready.features.transfer.importing.members import RosterReview
from rookready.features.transfer.importing.remembered_words import remembered_words
from rookready.features.transfer.importing.summaries import reworded, title_text
from rookready.features.transfer.importing.undo import imports_query, undo_import
from rookready.features.transfer.questions_step import questions_step
from rookready.features.transfer.reading import limits
from rookready.features.transfer.reading_form import ReadingStep
from rookready.features.transfer.reading_page import ReadingPage
from rookready.features.transfer.upload_form import UploadForm
from rookready.sdk import Refusal, gettext

pages = Blueprint("imports", __name__, url_prefix=f"{CLUB_PREFIX}/imports")
pages.context_processor(lambda: {"reworded": reworded, "title_text": title_text})

_FORM_OVERHEAD = 500_000
#: After a change to any other choice, the new reading is shown before going on.
_NEED_NO_SECOND_LOOK = {"add_members", "time_control", "replace_clocks"}


@pages.route("", methods=["GET", "POST"])
@requires(Permission.MANAGE_CLUB)
@takes_uploads(limits.MAX_BYTES + _FORM_OVERHEAD)
def index() -> ResponseReturnValue:
    form = UploadForm(subject="games" if request.args.get("subject") == "games" else "members")
    if form.validate_on_submit():
        try:
            draft = start_draft(current_actor(), form.data["subject"], form.uploads())
            return see_other(".reading", draft=draft.token)
        except Refusal as refusal:
            form.show(refusal)
    job = saving.latest_job(current_club())
    failed_draft = saving.draft_of_job(current_actor(), job) if job and job.status == "failed" else None
    page = page_of_query(imports_query(current_club()), requested_page(), 20)
    return render_form(
        "features/transfer/index.html",
        form,
        page=page,
        has_words=bool(remembered_words(current_club())),
        job=job,
        failed_draft=failed_draft,
        is_silent=job and has_gone_silent(job),
        awaits_upload=job and saving.awaits_a_new_upload(current_club(), job),
    )


@pages.route("/drafts/<draft>", methods=["GET", "POST"])
@requires(Permission.MANAGE_CLUB)
def reading(draft: str) -> ResponseReturnValue:
    found = _draft_or_404(draft)
    if (subject := request.form.get("subject")) in ("members", "games"):
        found.read_as("games" if subject == "games" else "members")
        return see_other(".reading", draft=draft)
    step = ReadingStep(found)
    if step.form.validate_on_submit():
        changes = step.changes()
        if changes:
            found.choose(**changes, answers={})
        goes_on = "next" in request.form and changes.keys() <= _NEED_NO_SECOND_LOOK
        return see_other(".names" if goes_on else ".reading", draft=draft)
    try:
        shown = ReadingPage(found, step, _review(found))
    except Refusal as refusal:
        shown = ReadingPage(found, step, refusal)
    page = render_template("features/transfer/reading.html", draft=found, step=step, shown=shown)
    return page, 422 if request.method == "POST" else 200


@pages.route("/drafts/<draft>/names", methods=["GET", "POST"])
@requires(Permission.MANAGE_CLUB)
def names(draft: str) -> ResponseReturnValue:
    found = _draft_or_404(draft)
    try:
        review = _review(found)
    except Refusal:
        return see_other(".reading", draft=draft)
    page = page_of(names_form.in_order_of_doubt(review.matches), requested_page())
    choices = [names_form.name_choice(match, review.roster) for match in page.items]
    members = names_form.member_options(review.roster)
    if request.method == "POST":
        earlier_answers = found.choices.answers
        names_form.save_answers(found, choices, members)
        if wanted_page := request.form.get("page", type=int):
            return see_other(".names", draft=draft, page=wanted_page)
        if found.subject == "games" and found.choices.answers != earlier_answers:
            return see_other(".questions", draft=draft)  # other players may mean other questions
        return see_other(".questions" if _has_questions(review) else ".confirm", draft=draft)
    return render_template(
        "features/transfer/names.html",
        draft=found,
        page=page,
        groups=names_form.groups(choices, review.matches),
        totals=names_form.totals(review.matches),
        members=members,
        has_questions=_has_questions(review),
    )


@pages.route("/drafts/<draft>/questions", methods=["GET", "POST"])
@requires(Permission.MANAGE_CLUB)
def questions(draft: str) -> ResponseReturnValue:
    found = _draft_or_404(draft)
    try:
        review = _review(found)
    except Refusal:
        return see_other(".reading", draft=draft)
    if isinstance(review, GamesReview) and review.has_questions:
        return questions_step(found, review)
    return see_other(".confirm", draft=draft)


@pages.get("/drafts/<draft>/confirm")
@requires(Permission.MANAGE_CLUB)
def confirm(draft: str) -> ResponseReturnValue:
    found = _draft_or_404(draft)
    try:
        report = found.rehearse()
    except Refusal as refusal:
        return render_template("features/transfer/confirm.html", draft=found, problem=refusal)
    return render_template(
        "features/transfer/confirm.html",
        draft=found,
        report=report,
        digest=found.digest(report),
        problem=None,
    )


@pages.post("/drafts/<draft>/save")
@requires(Permission.MANAGE_CLUB)
def save(draft: str) -> ResponseReturnValue:
    found = _draft_or_404(draft)
    confirmed = request.form.get("digest") or found.last_shown
    try:
        if found.size > saving.MOST_BYTES_SAVED_AT_ONCE:
            saving.start_saving(found, confirmed)
            return see_other(".progress", draft=draft)
        report = saving.save_draft(found, confirmed)
    except Refusal as refusal:
        _leave_if_being_saved(draft)  # by a second click
        flash(gettext("Nothing was imported. %(reason)s", reason=str(refusal)), "error")
        if find_draft(current_actor(), draft) is None:
            return see_other(".index")
        return see_other(".confirm", draft=draft)
    return _imported(report.title, report.outcome, found.subject)


@pages.get("/drafts/<draft>/progress")
@requires(Permission.MANAGE_CLUB)
def progress(draft: str) -> ResponseReturnValue:
    job = saving.job_of_draft(current_club(), draft)
    if job is None or (job.status == "failed" and saving.is_saved(current_club(), draft)):
        return see_other(".confirm", draft=_draft_or_404(draft).token)
    found = find_draft(current_actor(), draft)
    if job.status != "done":
        return render_template(
            "features/transfer/saving.html",
            job=job,
            draft=found,
            is_silent=has_gone_silent(job),
            awaits_upload=saving.awaits_a_new_upload(current_club(), job),
        )
    if found:
        found.discard()  # the server may have stopped just after saving
    import_id = job.result["import_id"]
    record = db.session.get(ImportRecord, import_id) if import_id else None
    if record is None or record.undone_at:
        return see_other(".index")
    return _imported(record.title, reworded(record.summary), job.result["subject"])


@pages.post("/drafts/<draft>/cancel")
@requires(Permission.MANAGE_CLUB)
def cancel(draft: str) -> ResponseReturnValue:
    _draft_or_404(draft).discard()
    flash(gettext("Nothing was imported, and the files are deleted."))
    return see_other(".index")


@pages.get("/<id:import_id>")
@requires(Permission.MANAGE_CLUB)
def show(import_id: int) -> ResponseReturnValue:
    record = in_club_or_404(ImportRecord, import_id)
    try:
        with rehearsal_aside():
            report = undo_import(current_actor(), record)
    except Refusal as refusal:
        return render_template("features/transfer/undo.html", record=record, problem=refusal)
    return render_template("features/transfer/undo.html", record=record, report=report, problem=None)


@pages.post("/<id:import_id>/undo")
@requires(Permission.MANAGE_CLUB)
def undo(import_id: int) -> ResponseReturnValue:
    record = in_club_or_404(ImportRecord, import_id)
    with refusal_flashed():
        report = undo_import(current_actor(), record)
        flash(
            gettext(
                "Undid the import of %(title)s: %(summary)s", title=report.title, summary=f"{report.outcome}."
            )
        )
    return see_other(".index")


def _has_questions(review: RosterReview | GamesReview) -> bool:
    return isinstance(review, GamesReview) and review.has_questions


def _imported(title: str, outcome: str, subject: Subject) -> ResponseReturnValue:
    flash(gettext("Imported %(files)s: %(summary)s", files=title_text(title), summary=f"{outcome}."))
    return see_other(".index", subject="games", done=subject)


def _leave_if_being_saved(token: str) -> None:
    """Once a job has a draft, all of its pages lead to the job's, unless that fails. A saved one's lead to the list."""
    job = saving.job_of_draft(current_club(), token)
    if job and job.status != "failed":
        abort(make_response(see_other(".progress", draft=token)))
    if saving.is_saved(current_club(), token):
        if left_over := find_draft(current_actor(), token):
            left_over.discard()  # the server may have stopped just after saving
        flash(gettext("This import was already saved."))
        abort(make_response(see_other(".index")))


def _draft_or_404(token: str) -> Draft:
    draft = find_draft(current_actor(), token)
    _leave_if_being_saved(token)  # asked second, since saving removes the draft
    if draft is None:
        advice = gettext(
            "It was cancelled or is over a day old, or someone was erased from the club, "
            "which also removes waiting uploads. To import the files, upload them again."
        )
        abort(make_response(error_page(404, gettext("This import is no longer open"), advice)))
    return draft


def _review(draft: Draft) -> RosterReview | GamesReview:
    try:
        return draft.review()
    except Refusal as refusal:
        if refusal.field != "answers":
            raise
        draft.choose(answers={})  # the roster has changed under them
        return draft.review()
