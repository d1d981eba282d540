"""The `rookready` command. Data goes to standard output; progress and refusals go to standard error."""

from typing import Any

import click
from sqlalchemy.exc import DBAPIError, SQLAlchemyError

from rookready.base.storage_trouble import trouble_message
from rookready.cli import (
    accounts,
    backups,
    clubs,
    compare,
    competitions,
    events,
    exports,
    imports,
    plugins,
    ratings,
    server,
    tokens,
)
from rookready.cli.plugin_commands import plugin_groups
from rookready.sdk import Refusal


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return sorted({*self.commands, *plugin_groups()})

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        return self.commands.get(cmd_name) or plugin_groups().get(cmd_name)

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except Refusal as refusal:
            raise click.ClickException(str(refusal)) from None
        except (SQLAlchemyError, OSError) as error:
            if message := trouble_message(error):
                raise click.ClickException(message) from None
            if isinstance(error, DBAPIError):
                raise click.ClickException(f"The database can't be used: {error.orig}") from None
            raise


@click.group(
    cls=_Commands,
    commands=[
        server.serve,
        server.demo,
        server.worker,
        clubs.club,
        accounts.account,
        tokens.token,
        plugins.plugin,
        imports.import_,
        exports.export,
        events.event,
        ratings.ratings,
        compare.compare,
        competitions.competition,
        backups.backup,
        backups.restore,
    ],
)
@click.version_option(package_name="rookready")
def main() -> None:
    """Rook Ready: members, events and ratings for chess clubs.

    Data is kept in the folder that ROOKREADY_DATA_DIR names, or else in your user data folder.
    """
