"""The public site's front page."""

from flask import Blueprint, render_template
from flask.typing import ResponseReturnValue

from rookready.features.public.pages import SITE_PREFIX, layout_context, public_page

pages = Blueprint("public", __name__, url_prefix=SITE_PREFIX)
pages.app_context_processor(layout_context)


@pages.get("/")
@public_page()
def front() -> ResponseReturnValue:
    return render_template("features/public/front.html")
