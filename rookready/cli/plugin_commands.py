"""The commands that plugins add, as `rookready PLUGIN COMMAND --club SLUG`."""

from typing import Any

import click

from rookready.cli.options import acting_in, club_option
from rookready.core.plugins.context import context_for
from rookready.core.plugins.hooks import required_plugin
from rookready.core.plugins.registry import Plugin, PluginRegistry


def plugin_groups() -> dict[str, click.Group]:
    groups = {}
    for name, plugin in PluginRegistry().plugins.items():
        if plugin.actions.commands:
            commands = [_for_a_club(plugin, command) for command in plugin.actions.commands]
            groups[name] = click.Group(name, commands, help=plugin.summary)
    return groups


def _for_a_club(plugin: Plugin, command: click.Command) -> click.Command:
    def run(slug: str, **values: Any) -> None:
        from rich.console import Console  # slow to import
        from rich.markup import escape
        from rich.progress import Progress

        console = Console(stderr=True)
        bar = Progress(
            console=console, transient=True, redirect_stdout=False, disable=not console.is_terminal
        )
        with acting_in(slug) as actor:
            hooks = required_plugin(actor.club, plugin.name)
            task = bar.add_task("", total=1)

            def show(fraction: float, message: str) -> None:
                bar.update(task, completed=fraction, description=escape(message))
                if bar.disable:
                    return
                if fraction < 1:
                    bar.start()
                else:
                    bar.stop()

            try:
                with hooks.guard("command", refusals_pass=True):
                    assert command.callback
                    command.callback(context_for(actor, hooks, show), **values)
            finally:
                if bar.live.is_started:
                    bar.stop()

    return club_option(
        click.Command(command.name, callback=run, params=list(command.params), help=command.help)
    )
