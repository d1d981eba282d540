"""Each layout's stylesheets, sent as one file. A phone would otherwise ask for over twenty before it shows a page."""

from pathlib import Path

from flask import Response, current_app, request

#: The sheets of `static/css/` that each joined file holds. A later sheet overrides an earlier one.
JOINED_SHEETS = {
    "css/app.css": (
        "tokens layout components tables roster forms ratings insights hall events grid season report prizes "
        "groups casual calendar answers register joining notices home"
    ),
    "css/site.css": "tokens layout components tables forms ratings events grid season calendar notices public",
    "css/embed.css": "tokens layout components tables ratings events grid season public",
}


def send_joined_sheets(filename: str) -> Response:
    """Send the joined file, which browsers may keep as they keep any static file."""
    folder = Path(current_app.static_folder or "", "css")
    sheets = [(folder / f"{name}.css").read_bytes() for name in JOINED_SHEETS[filename].split()]
    response = Response(b"\n".join(sheets), mimetype="text/css")
    response.cache_control.public = True
    response.cache_control.max_age = current_app.get_send_file_max_age(filename)
    response.add_etag()
    response.make_conditional(request)
    return response
