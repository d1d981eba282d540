"""The rating systems that a club has on."""

from rookready.core.clubs.models import Club
from rookready.core.plugins.hooks import ClubHooks, enabled_plugins, required_plugin, usable_plugin
from rookready.sdk import Refusal, gettext


def rating_systems(club: Club) -> list[ClubHooks]:
    return enabled_plugins(club, "rookready_calculator")


def find_system(club: Club, name: str) -> ClubHooks | None:
    return next((system for system in rating_systems(club) if system.plugin.name == name), None)


def required_system(club: Club, name: str) -> ClubHooks:
    plugin = usable_plugin(name)
    if not plugin.is_rating_system:
        raise Refusal(gettext("%(plugin)s is not a rating system.", plugin=plugin.title))
    return required_plugin(club, name)
