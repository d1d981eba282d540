"""An admin's pages: choose a source, answer what a file leaves open, watch the job, review and apply."""

from collections.abc import Mapping
from datetime import date
from pathlib import PureWindowsPath

from wtforms import FileField, Form

from rookready.sdk import ChoiceField, ClubContext, DayField, Page, Partial, Redirect, Refusal, Request
from rookready_federation.federations import FEDERATIONS, FIDE, Kind, check_in_use, in_use
from rookready_federation.files.lists import Described, check_day, describe
from rookready_federation.findings import Findings
from rookready_federation.review import Review, apply, review
from rookready_federation.store import Store


class FileForm(Form):
    file = FileField(
        "Rating list",
        description="As the federation publishes it, zipped or not. Up to 100 MB, so leave a large one zipped.",
    )


class DetailsForm(Form):
    day = DayField(
        "The list's date", required=True, description="For a monthly list, the first of its month."
    )
    kind = ChoiceField(
        "Its ratings are", {"": "Choose…"} | {kind.value: name for kind, name in FIDE.kinds.items()}
    )


def overview(club: ClubContext, request: Request) -> Partial | Redirect:
    form = FileForm()
    if request.form is not None:
        is_upload = "sync" not in request.form and "remove" not in request.form
        try:
            if is_upload:
                return _take_file(club, request)
            return _start_sync(club) if "sync" in request.form else _remove_list(club, request.form)
        except Refusal as refusal:
            if is_upload:
                form.file.errors = [str(refusal)]
            else:
                form.form_errors.append(str(refusal))
    stores = [Store(club, federation) for federation in in_use(club.settings)]
    members = {key for key, member in club.members().items() if not member.archived}
    with_ids = {store.federation.key: len(members & set(store.numbers())) for store in stores}
    return Partial(
        "overview.html", {"form": form, "stores": stores, "with_ids": with_ids, "members": len(members)}
    )


def _start_sync(club: ClubContext) -> Redirect:
    return Redirect(club.url("review", job=club.start_job("sync", "Updating from the federations")))


def _take_file(club: ClubContext, request: Request) -> Redirect:
    upload = request.files.get("file")
    if upload is None or not upload.filename:
        raise Refusal("Choose a file.")
    token, name = club.keep_upload(upload.stream), _plain_name(upload.filename)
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
        "read_file", f"Reading {name}", token=token, file_name=name, day=day.isoformat(), kind=kind.value
    )
    return Redirect(club.url("review", job=job))


def _remove_list(club: ClubContext, values: Mapping[str, str]) -> Redirect:
    for federation in FEDERATIONS.values():
        store = Store(club, federation)
        if values["remove"] in (each.source for each in store.lists()):
            with club.change():
                store.remove_list(values["remove"])
                club.log(f"Removed the ratings from {values['remove']}")
    return Redirect(club.url("overview"), "Those ratings are removed.")


def details(club: ClubContext, request: Request) -> Partial | Redirect:
    token, name = request.query.get("token", ""), _plain_name(request.query.get("file", ""))
    described, form = _described(club, token, name), DetailsForm(request.form)
    for field, known in (("day", described.day), ("kind", described.kind)):
        if known:
            del form[field]
    if request.form is not None and form.validate():
        try:
            return _start_reading(
                club,
                token,
                name,
                described.day or form.data["day"],
                described.kind or Kind(form.data["kind"]),
            )
        except Refusal as refusal:
            form.form_errors.append(str(refusal))
    return Partial("details.html", {"form": form, "name": name, "federation": described.layout.federation})


def review_job(club: ClubContext, request: Request) -> Partial | Redirect:
    job = next((job for job in club.jobs() if str(job.id) == request.query.get("job")), None)
    if job is None:
        return Redirect(club.url("overview"), "That update has already been applied or discarded.")
    refusal = None
    if request.form is not None and job.status in ("done", "failed"):
        try:
            with club.change():
                summaries = (
                    []
                    if "discard" in request.form
                    else _apply_all(club, _reviews(club, job.result), request.form)
                )
                club.forget_job(job.id)
            return Redirect(club.url("overview"), " ".join(summaries) or "Nothing was changed.")
        except Refusal as error:
            refusal = error
    return Partial(
        "review.html",
        {"job": job, "reviews": _reviews(club, job.result), "refusal": refusal, "chosen": request.form or {}},
    )


def _reviews(club: ClubContext, result: list[dict[str, object]] | None) -> list[Review]:
    return [review(club, Findings.from_json(each)) for each in result or ()]


def _apply_all(club: ClubContext, reviews: list[Review], answers: Mapping[str, str]) -> list[str]:
    summaries = []
    for each in (each for each in reviews if each.findings.records):
        key = each.federation.key
        confirmed = [
            member.id
            for member, record, _ in each.doubtful
            if answers.get(f"{key}-{member.id}") == record.number
        ]
        links = {member.id: answers.get(f"{key}-{member.id}", "") for member, _ in each.likely}
        summaries.append(apply(club, each, confirmed, links))
    return summaries


PAGES = (
    Page("overview", "Official ratings", overview),
    Page("details", "About this list", details),
    Page("review", "Review the update", review_job),
)
