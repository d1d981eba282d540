"""What a new club starts with, by its kind. Each plugin names the kinds that it suits."""

from dataclasses import dataclass

from rookready.core.clubs.actions import Actor, user_action
from rookready.core.clubs.extras import CALENDAR, CASUAL_GAMES, NOTICES, REGISTER, Extra, switch_extra
from rookready.core.plugins.registry import Plugin, installed_plugins
from rookready.core.plugins.service import enable_plugin
from rookready.sdk import ClubKind, gettext, lazy_gettext, listed


@dataclass(frozen=True)
class Start:
    label: str
    #: Never one that a stranger can reach: an admin must choose the public site and the joining link.
    extras: tuple[Extra, ...] = ()


STARTS = {
    ClubKind.ADULTS: Start(lazy_gettext("Mostly adults"), (CALENDAR, NOTICES, CASUAL_GAMES)),
    ClubKind.JUNIORS: Start(lazy_gettext("Juniors or a school"), (CALENDAR, NOTICES, REGISTER)),
    ClubKind.MIXED: Start(lazy_gettext("Adults and juniors"), (CALENDAR, NOTICES, REGISTER)),
    ClubKind.RATINGS_ONLY: Start(lazy_gettext("We only want ratings")),
}


def _plugins_for(kind: ClubKind) -> list[Plugin]:
    return [plugin for plugin in installed_plugins().values() if kind in plugin.suits]


def what_it_turns_on(kind: ClubKind) -> str:
    """It names each part as Settings does, so that the reader finds it there."""
    plugins = _plugins_for(kind)
    titles = [plugin.title for plugin in plugins if plugin.is_rating_system]
    titles += [str(extra.title) for extra in STARTS[kind].extras]
    titles += [plugin.title for plugin in plugins if not plugin.is_rating_system]
    return gettext("Turns on %(parts)s.", parts=listed(titles)) if titles else ""


@user_action
def start_as(actor: Actor, kind: ClubKind) -> None:
    actor.club.kind = kind
    for plugin in _plugins_for(kind):
        enable_plugin(actor, plugin)
    for extra in STARTS[kind].extras:
        switch_extra(actor, extra, on=True)
