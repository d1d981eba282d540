"""An admin's pages: choose a source, answer what a file leaves open, watch the job, review and apply."""

from collections.abc import Mapping
from datetime import date
from pathlib import PureWindowsPath

from wtforms import FileField, Form

from rookready.sdk import (
    ChoiceField,
    ClubContext,
    DayField,
    Page,
    Partial,
    Redirect,
    Refusal,
    Request,
    gettext,
    lazy_gettext,
)
from rookready_federation.federations import FEDERATIONS, FIDE, Kind, check_in_use, in_use
from rookready_federation.files.lists import Described, check_day, describe
from rookready_federation.findings import Findings
from rookready_federation.reports.plans import latest_marked
from rookready_federation.review import Review, apply, review
from rookready_federation.sources import lazy_source_text
from rookready_federation.store import Store


class FileForm(Form):
    file = FileField(
        lazy_gettext("Rating list"),
        description=lazy_gettext(
            "As the federation publishes it, zipped or not. Up to 100 MB, so leave a large one zipped."
        ),
    )


class DetailsForm(Form):
    day = DayField(
        lazy_gettext("The list's date"),
        required=True,
        description=lazy_gettext("For a monthly list, the first of its month."),
    )
    kind = ChoiceField(
        lazy_gettext("Its ratings are"),
        {"": lazy_gettext("Choose…")} | {kind.value: name for kind, name in FIDE.kinds.items()},
    )


def overview(club: ClubContext, request: Request) -> Partial | Redirect:
    form = FileForm()
    try:
        if request.form is not None and "sync" in request.form:
            return _start_sync(club)
        if request.form is not None and "remove" in request.form:
            return _remove_list(club, request.form["remove"])
    except Refusal as refusal:
        form.form_errors.append(str(refusal))
    if request.form is not None and not form.form_errors:
        try:
            return _take_file(club, request)
        except Refusal as refusal:
            form.file.errors = [str(refusal)]
    stores = [Store(club, federation) for federation in in_use(club.settings)]
    members = {member.id for member in club.members().values() if not member.archived}
    with_ids = {store.federation.key: len(members & set(store.numbers())) for store in stores}
    context = {"form": form, "stores": stores, "with_ids": with_ids, "members": len(members)}
    return Partial("overview.html", context | {"marked_events": latest_marked(club)})


def _start_sync(club: ClubContext) -> Redirect:
    job = club.start_job("sync", gettext("Updating from the federations"))
    return Redirect(club.url("review", job=job))


def _take_file(club: ClubContext, request: Request) -> Redirect:
    upload = request.files.get("file")
    if upload is None or not upload.filename:
        raise Refusal(gettext("Choose a file."))
    token = club.keep_upload(upload.stream)
    name = _plain_name(upload.filename)
    try:
        described = _described(club, token, name)
        if described.day is None or described.kind is None:
            return Redirect(club.url("details", token=token, file=name))
        return _start_reading(club, token, name, described.day, described.kind)
    except Refusal:
        club.upload(token).unlink()
        raise


def _plain_name(name: str) -> str:
    return "".join(filter(str.isprintable, PureWindowsPath(name).name))[-100:]


def _described(club: ClubContext, token: str, name: str) -> Described:
    described = describe(club.upload(token), name)
    check_in_use(described.layout.federation, club.settings)
    return described


def _start_reading(club: ClubContext, token: str, name: str, day: date, kind: Kind) -> Redirect:
    check_day(day, club.today)
    job = club.start_job(
        "read_file",
        gettext("Reading %(file)s", file=name),
        token=token,
        file_name=name,
        day=day.isoformat(),
        kind=kind.value,
    )
    return Redirect(club.url("review", job=job))


def _remove_list(club: ClubContext, source: str) -> Redirect:
    for federation in FEDERATIONS.values():
        store = Store(club, federation)
        if source in (each.source for each in store.lists()):
            with club.change():
                store.remove_list(source)
                club.log(lazy_gettext("Removed the ratings from %(source)s", source=lazy_source_text(source)))
    return Redirect(club.url("overview"), gettext("Those ratings are removed."))


def details(club: ClubContext, request: Request) -> Partial | Redirect:
    token = request.query.get("token", "")
    name = _plain_name(request.query.get("file", ""))
    described = _described(club, token, name)
    form = DetailsForm(request.form)
    if described.day:
        del form["day"]
    if described.kind:
        del form["kind"]
    if request.form is not None and form.validate():
        day = described.day or form.data["day"]
        kind = described.kind or Kind(form.data["kind"])
        try:
            return _start_reading(club, token, name, day, kind)
        except Refusal as refusal:
            form.form_errors.append(str(refusal))
    return Partial("details.html", {"form": form, "name": name, "federation": described.layout.federation})


def review_job(club: ClubContext, request: Request) -> Partial | Redirect:
    job = next((job for job in club.jobs() if str(job.id) == request.query.get("job")), None)
    if job is None:
        return Redirect(club.url("overview"), gettext("That update has already been applied or discarded."))
    refusal = None
    if request.form is not None and job.status in ("done", "failed"):
        try:
            with club.change():
                summaries = []
                if "discard" not in request.form:
                    summaries = _apply_all(club, _reviews(club, job.result), request.form)
                club.forget_job(job.id)
            return Redirect(club.url("overview"), " ".join(summaries) or gettext("Nothing was changed."))
        except Refusal as error:
            refusal = error
    reviews = _reviews(club, job.result)
    values = {
        "job": job,
        "reviews": reviews,
        "can_apply": any(each.findings.listings for each in reviews),
        "refusal": refusal,
        "chosen": request.form or {},
    }
    return Partial("review.html", values)


def _reviews(club: ClubContext, job_result: list[dict[str, object]] | None) -> list[Review]:
    if job_result is None:
        return []
    return [review(club, Findings.from_json(each)) for each in job_result]


def _apply_all(club: ClubContext, reviews: list[Review], answers: Mapping[str, str]) -> list[str]:
    summaries = []
    for result in reviews:
        if not result.findings.listings:
            continue
        confirmed = [
            match.member.id
            for match in [*result.doubtful, *result.flagged]
            if answers.get(result.field_name(match.member)) == match.listing.number
        ]
        links = {member.id: answers.get(result.field_name(member), "") for member, _ in result.likely}
        summaries.append(apply(club, result, confirmed, links))
    return summaries


PAGES = (
    Page("overview", lazy_gettext("Official ratings"), overview),
    Page("details", lazy_gettext("About this list"), details),
    Page("review", lazy_gettext("Review the update"), review_job),
)
