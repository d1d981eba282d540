from collections.abc import Mapping

import click

from rookready.cli.options import acting_in, club_option, settings_option, split_pairs, tell
from rookready.core.plugins import service as plugins
from rookready.core.plugins.hooks import stored_settings, usable_plugin
from rookready.core.plugins.settings import typed_values
from rookready.sdk._forms import filled_form, stored_values


@click.group()
def plugin() -> None:
    """Turn a club's plugins on and off, and change their settings."""


@plugin.command("list")
@click.argument("name", required=False)
@club_option
def list_(name: str | None, slug: str) -> None:
    """Show each plugin, or just NAME: whether it is on, and its settings."""
    with acting_in(slug) as actor:
        statuses = plugins.plugin_statuses(actor.club)
        if name is not None:
            statuses = [status for status in statuses if status.plugin.name == name]
        if name and not statuses:
            usable_plugin(name)  # this refuses, and says why
        for status in statuses:
            found = status.plugin
            state = "on" if status.enabled else "off"
            settings = stored_values(filled_form(found.form, stored_settings(actor.club, found.name)))
            click.echo("\t".join((found.name, state, found.title, _as_typed(settings))))
            if status.problem:
                tell(status.problem)


@plugin.command()
@click.argument("name")
@club_option
@settings_option
def enable(name: str, slug: str, pairs: tuple[str, ...]) -> None:
    """Turn a plugin on. Run it again to change settings."""
    typed = split_pairs(pairs)
    with acting_in(slug) as actor:
        found = usable_plugin(name)
        plugins.enable_plugin(actor, found, typed_values(found, typed))
        tell(f"{found.title} is on for {actor.club.name}. {_as_typed(stored_settings(actor.club, name))}")


@plugin.command()
@click.argument("name")
@club_option
def disable(name: str, slug: str) -> None:
    """Turn a plugin off. Its settings and data are kept."""
    with acting_in(slug) as actor:
        plugins.disable_plugin(actor, name)
        tell(f"{name} is off for {actor.club.name}.")


def _as_typed(settings: Mapping[str, object]) -> str:
    """Settings as they would be typed after --set."""
    return " ".join(f"{key}={_value_as_typed(value)}" for key, value in settings.items())


def _value_as_typed(value: object) -> str:
    if value is None:
        return ""
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, list):
        return ",".join(map(str, value))
    return str(value)
