"""The rating systems that a club has on."""

from rookready.clubs.models import Club
from rookready.clubs.plugins import ClubHooks, enabled_plugins, usable_plugin
from rookready.errors import Refusal


def rating_systems(club: Club) -> list[ClubHooks]:
    return [hooks for hooks in enabled_plugins(club) if hooks.plugin.is_rating_system]


def find_system(club: Club, name: str) -> ClubHooks | None:
    return next((system for system in rating_systems(club) if system.plugin.name == name), None)


def required_system(club: Club, name: str) -> ClubHooks:
    plugin = usable_plugin(name)
    if not plugin.is_rating_system:
        raise Refusal(f"{plugin.title} is not a rating system.")
    if system := find_system(club, name):
        return system
    raise Refusal(
        f"{plugin.title} is off for {club.name}. Turn it on with: rookready plugin enable {name} --club {club.slug}"
    )
