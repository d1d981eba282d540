"""The club's headline rating: the system that its pages lead with, and that its events are paired by."""

from blinker import Signal

from rookready.base.terms import Term
from rookready.core.clubs import audit
from rookready.core.clubs.actions import Actor, user_action
from rookready.core.clubs.models import Club, Topic
from rookready.core.plugins.changes import announce
from rookready.core.plugins.hooks import ClubHooks, PluginFailure
from rookready.core.plugins.registry import Plugin
from rookready.core.plugins.service import enable_plugin
from rookready.core.ratings.cache import replay_of
from rookready.core.ratings.systems import find_system, rating_systems
from rookready.sdk import Refusal, gettext, lazy_gettext

HEADLINE = Term("club.headline_system", lazy_gettext("Headline rating"))
_CHOSEN = audit.Action("club.headline_changed", Topic.SETTING, lazy_gettext("Changed the headline rating"))

#: The club has chosen another headline rating. It is sent with the actor, just before the commit.
headline_changed = Signal()


def headline_first(club: Club) -> list[ClubHooks]:
    """The systems that are on, with the club's choice first. Without one that is on, the first by name leads."""
    by_name = sorted(rating_systems(club), key=lambda system: system.plugin.name)
    return sorted(by_name, key=lambda system: system.plugin.name != club.headline_system)


def headline_system(club: Club) -> ClubHooks | None:
    return next(iter(headline_first(club)), None)


def leading_system(club: Club) -> ClubHooks | None:
    """The system to open a page on: the headline one, or while that is failing, the next that works."""
    for system in headline_first(club):
        try:
            replay_of(system)
        except PluginFailure:
            continue
        return system
    return headline_system(club)


@user_action
def choose_headline(actor: Actor, name: str) -> None:
    chosen = find_system(actor.club, name)
    before = headline_system(actor.club)
    if chosen is None or before is None:
        raise Refusal(gettext("Only a rating system that is on can be the headline."), "headline_system")
    actor.club.headline_system = name
    audit.record(
        actor, _CHOSEN(), {HEADLINE: before.plugin.logged_title}, {HEADLINE: chosen.plugin.logged_title}
    )
    announce(headline_changed, actor)


@user_action
def turn_on_beside_headline(actor: Actor, plugin: Plugin) -> None:
    """Turn on a rating system, which leads only if the club has no other."""
    if headline := headline_system(actor.club):
        actor.club.headline_system = headline.plugin.name
    enable_plugin(actor, plugin)
