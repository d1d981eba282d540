import sys

import click

from rookready.base.access.permissions import Role
from rookready.cli.options import acting_in, club_option, existing_account, opened, tell
from rookready.core.accounts.second_factor import has_second_factor
from rookready.core.accounts.service import find_account, set_password
from rookready.core.members.account_help import help_after_lost_phone
from rookready.features.onboarding.service import admit_account
from rookready.sdk import Refusal
from rookready.sdk.text import tidy

_password_option = click.option(
    "--password-stdin", is_flag=True, help="Read the password from standard input."
)


@click.group()
def account() -> None:
    """Create accounts, and help someone who can't sign in."""


@account.command()
@click.argument("email")
@club_option
@click.option("--role", required=True, type=click.Choice([role.value for role in Role]))
@click.option("--member", metavar="NAME", help="Their roster entry, or a guardian's child. Added if missing.")
@_password_option
def create(email: str, slug: str, role: str, member: str | None, password_stdin: bool) -> None:
    """Create an account with a role in a club. An existing account gets the role and keeps its password."""
    with acting_in(slug) as actor:
        exists = find_account(email) is not None
        password = None if exists else _read_password(password_stdin)
        entry = admit_account(actor, tidy(email), password, Role(role), tidy(member or "") or None)
        if role == Role.GUARDIAN:
            tell(f"{tidy(email)} is now a guardian of {entry.name} in {actor.club.name}.")
        else:
            tell(f"{tidy(email)} is now {entry.name}, with the role {role}, in {actor.club.name}.")
        if exists:
            tell("The account already existed, and keeps its password.")


@account.command()
@click.argument("email")
@_password_option
def password(email: str, password_stdin: bool) -> None:
    """Set a new password, and sign the account out everywhere."""
    with opened():
        found = existing_account(email)
        set_password(found, _read_password(password_stdin))
        tell("The password is changed.")
        if has_second_factor(found):
            tell("Signing in still needs a code. If the phone is lost, use `rookready account two-step-off`.")


@account.command("two-step-off")
@click.argument("email")
def two_step_off(email: str) -> None:
    """Turn off two-step sign-in after a lost phone, and sign the account out everywhere."""
    with opened():
        help_after_lost_phone(existing_account(email))
        tell("Two-step sign-in is off. The password alone signs the account in.")


def _read_password(from_stdin: bool) -> str:
    if from_stdin:
        return sys.stdin.readline().rstrip("\r\n")
    if not sys.stdin.isatty():
        raise Refusal("There is no terminal to ask for a password on. Pass it with --password-stdin.")
    return str(click.prompt("Password", hide_input=True, confirmation_prompt=True, err=True))
