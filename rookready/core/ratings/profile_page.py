"""A member's profile page, and the tabs in it that several features fill."""

from typing import Any

from flask import render_template, url_for
from markupsafe import Markup

from rookready.base.access.permissions import Role
from rookready.base.web.navigation import htmx
from rookready.core.clubs.current import current_club, current_viewer
from rookready.core.custom_fields.values import values_of
from rookready.core.members.models import Member
from rookready.core.plugins.hooks import ClubHooks, enabled_plugins
from rookready.core.ratings.headline import headline_first
from rookready.sdk import gettext, lazy_gettext

ROLE_TITLES = {
    Role.ADMIN: lazy_gettext("Admin"),
    Role.COACH: lazy_gettext("Coach"),
    Role.DIRECTOR: lazy_gettext("Director"),
}


def render_profile(member: Member, history: Markup | None = None) -> str:
    """The whole page. Without `history`, the page loads its first tab afterwards."""
    viewer = current_viewer()
    values = values_of(member)
    return render_template(
        "core/ratings/profile.html",
        member=member,
        lead=_number_and_roles(member),
        history=history,
        history_url=url_for("history.first_tab", member_id=member.id),
        custom={field: text for field, text in values.items() if text and member.id in field.readers(viewer)},
        edits_custom=any(member.id in field.editors(viewer) for field in values),
    )


def _number_and_roles(member: Member) -> str:
    roles = [str(ROLE_TITLES[role]) for role in member.staff_roles]
    return " · ".join([gettext("Member no. %(number)s", number=member.id), *roles])


def plugins_with_panels() -> list[ClubHooks]:
    """The plugins that have a tab on a profile: the rating systems, and then those with a panel of their own."""
    with_panels = enabled_plugins(current_club(), "rookready_member_panel")
    others = [hooks for hooks in with_panels if not hooks.plugin.is_rating_system]
    return headline_first(current_club()) + others


def render_tab(member: Member, hooks: ClubHooks | None, **context: Any) -> str:
    """One tab for HTMX, or else the whole profile with that tab open."""
    html = render_template(
        "core/ratings/_history.html",
        member=member,
        plugins=[system.plugin for system in plugins_with_panels()],
        plugin=hooks.plugin if hooks else None,
        **context,
    )
    return html if htmx else render_profile(member, Markup(html))
