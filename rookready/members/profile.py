"""A member's profile page. The history in it comes from above: as a partial, or already rendered."""

from flask import render_template, url_for
from markupsafe import Markup

from rookready.members.models import Member


def render_profile(member: Member, history: Markup | None = None) -> str:
    history_url = url_for("history.first_tab", member_id=member.id)
    return render_template("members/profile.html", member=member, history=history, history_url=history_url)
