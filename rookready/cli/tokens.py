import json
from typing import Any

import click

from rookready.cli.options import acting_in, club_option, existing_account, print_table, tell
from rookready.features.api.tokens import make_token, revoke_token, tokens_in
from rookready.sdk.text import tidy


@click.group()
def token() -> None:
    """Make, list and revoke tokens for the API."""


@token.command()
@click.argument("email")
@club_option
@click.option("--name", default="Command line", show_default=True, help="What the token is for.")
def create(email: str, slug: str, name: str) -> None:
    """Print a new token, which sees what the account sees in the club. It can't be shown again."""
    with acting_in(slug) as actor:
        click.echo(make_token(actor, existing_account(email), tidy(name)))


@token.command("list")
@click.argument("email", required=False)
@club_option
@click.option("--format", "output", type=click.Choice(["table", "json"]), default="table")
def list_(email: str | None, slug: str, output: str) -> None:
    """List the club's tokens, or one account's."""
    with acting_in(slug) as actor:
        rows = [
            {
                "id": each.id,
                "email": each.account.email,
                "name": each.name,
                "made_on": each.made_on,
                "last_used_on": each.last_used_on,
                "stopped": each.is_stopped,
            }
            for each in tokens_in(actor.club, existing_account(email) if email else None)
        ]
    if output == "json":
        click.echo(json.dumps(rows, indent=2, default=str))
    elif rows:
        _print_table(rows)
    else:
        tell("There are no tokens.")


@token.command()
@click.argument("token_id", metavar="ID", type=int)
@club_option
def revoke(token_id: int, slug: str) -> None:
    """Stop a token at once. `token list` gives its ID."""
    with acting_in(slug) as actor:
        revoke_token(actor, token_id)
        tell("The token is revoked.")


def _print_table(rows: list[dict[str, Any]]) -> None:
    lines = []
    for row in rows:
        name = f"{row['name']} (stopped by a new password)" if row["stopped"] else row["name"]
        lines.append((row["id"], row["email"], name, row["made_on"], row["last_used_on"] or "never"))
    print_table(("ID", "Account", "Name", "Made", "Last used"), lines)
