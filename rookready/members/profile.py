"""A member's profile page. The history in it comes from above: as a partial, or already rendered."""

from flask import render_template, url_for
from markupsafe import Markup

from rookready.clubs.current import current_viewer
from rookready.members.custom_fields import values_of
from rookready.members.models import Member


def render_profile(member: Member, history: Markup | None = None) -> str:
    history_url = url_for("history.first_tab", member_id=member.id)
    viewer, values = current_viewer(), values_of(member)
    return render_template(
        "members/profile.html",
        member=member,
        history=history,
        history_url=history_url,
        custom={field: text for field, text in values.items() if text and member.id in field.readers(viewer)},
        edits_custom=any(member.id in field.editors(viewer) for field in values),
    )
