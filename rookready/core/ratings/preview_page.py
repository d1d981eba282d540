"""Answering a form that is sent with `preview`.

The view puts its one service call in a function, and either calls it or hands it to `preview_page`.
"""

from collections.abc import Callable, Sequence

from flask import abort, current_app, render_template, request
from wtforms import Field, Form

from rookready.base.access.permissions import View
from rookready.base.web.navigation import htmx
from rookready.core.clubs.current import current_club, current_viewer
from rookready.core.ratings.previews import SystemPreview, preview
from rookready.sdk import Refusal, gettext


def previewable(view: View) -> View:
    """Declare that a view asks `wants_preview` before it saves. Any other view would save, so it is refused."""
    view.__dict__["previewable"] = True
    return view


def wants_preview() -> bool:
    return request.method == "POST" and "preview" in request.form


def check_preview_request() -> None:
    """Refuse a preview that the route doesn't offer, or that would show hidden ratings. Run it after the gate."""
    if request.endpoint is None or not wants_preview():
        return
    if not hasattr(current_app.view_functions[request.endpoint], "previewable"):
        abort(400)
    if not current_viewer().ratings.everyone:
        abort(403)


def preview_page(save: Callable[[], object], form: Form | None = None) -> str:
    """Whose rating `save` would move, or why it can't be done. `save` must change only the database."""
    if form is not None and (form.errors or not form.validate()):
        return refused_preview(*_form_problems(form))
    try:
        previews = preview(current_club(), save)
    except Refusal as refusal:
        if form is not None and refusal.field and refusal.field in form:
            return refused_preview(_labelled(form[refusal.field], str(refusal)))
        return refused_preview(str(refusal))
    return _render(previews=previews)


def refused_preview(*problems: str) -> str:
    return _render(problems=problems)


def _labelled(field: Field, problem: str) -> str:
    return gettext("%(label)s: %(problem)s", label=field.label.text, problem=problem)


def _form_problems(form: Form) -> list[str]:
    of_fields = [_labelled(field, next(iter(field.errors))) for field in form if field.errors]
    return [*form.form_errors, *of_fields]


def _render(problems: Sequence[str] = (), previews: Sequence[SystemPreview] = ()) -> str:
    template = "core/ratings/_preview.html" if htmx else "core/ratings/preview.html"
    return render_template(template, problems=problems, previews=previews)
