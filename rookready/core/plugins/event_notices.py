"""What the club's plugins have to tell its staff about an event."""

from typing import NamedTuple

from rookready.base.access.viewer import Viewer
from rookready.core.clubs.actions import Actor
from rookready.core.plugins.context import context_for
from rookready.core.plugins.hooks import PluginFailure, enabled_plugins
from rookready.core.plugins.registry import Plugin
from rookready.sdk import Notice


class PluginNotices(NamedTuple):
    plugin: Plugin
    notices: list[Notice]
    failure: PluginFailure | None = None


def event_notices(actor: Actor, viewer: Viewer, event_id: int) -> list[PluginNotices]:
    """A plugin that fails costs only its own notices."""
    found = []
    for hooks in enabled_plugins(actor.club, "rookready_event_notices"):
        try:
            with hooks.guard("event notices"):
                given = hooks.call(
                    "rookready_event_notices",
                    club=context_for(actor, hooks),
                    event_id=event_id,
                    private=viewer.private_details.everyone,
                )
                notices = [_in_words(notice) for notice in given or ()]
        except PluginFailure as failure:
            found.append(PluginNotices(hooks.plugin, [], failure))
        else:
            if notices:
                found.append(PluginNotices(hooks.plugin, notices))
    return found


def _in_words(notice: Notice) -> Notice:
    """Whatever can fail in a notice does so here, and not in the core's template."""
    return Notice(str(notice.title), [str(line) for line in notice.lines], bool(notice.is_warning))
