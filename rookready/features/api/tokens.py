"""Making, finding and revoking the API's tokens."""

from sqlalchemy import select, update

from rookready.base.database import db, write_if_free
from rookready.core.accounts.models import Account
from rookready.core.accounts.tokens import hash_token, new_token
from rookready.core.clubs import audit
from rookready.core.clubs.actions import Actor, user_action
from rookready.core.clubs.models import Club, Topic
from rookready.core.members.roster import viewer_for
from rookready.features.api.models import MAX_TOKEN_NAME, ApiToken, password_mark_of
from rookready.sdk import Refusal, gettext, lazy_gettext

MAX_TOKENS = 20
#: It tells what a stray token is, and keeps one from starting with a dash.
_PREFIX = "rr_"

_MADE = audit.Action("api_token.made", Topic.ROLE, lazy_gettext("Made API token no. %(number)s"))
_REVOKED = audit.Action("api_token.revoked", Topic.ROLE, lazy_gettext("Revoked API token no. %(number)s"))


def tokens_in(club: Club, account: Account | None = None) -> list[ApiToken]:
    """The club's tokens, or one account's, with the oldest first."""
    query = select(ApiToken).where(ApiToken.club_id == club.id).order_by(ApiToken.id)
    if account:
        query = query.where(ApiToken.account_id == account.id)
    return list(db.session.scalars(query))


def make_token(actor: Actor, account: Account, name: str) -> str:
    """Returns the secret, which can't be had again."""
    if not 0 < len(name) <= MAX_TOKEN_NAME:
        raise Refusal(gettext("A token's name has 1 to %(most)s characters.", most=MAX_TOKEN_NAME), "name")
    # The mark is taken before the lock, so that a password changed meanwhile stops this token too.
    return _save_token(actor, account, name, password_mark_of(account))


@user_action
def _save_token(actor: Actor, account: Account, name: str, password_mark: str) -> str:
    club = actor.club
    if viewer_for(club, account.id) is None:
        raise Refusal(gettext("%(email)s has no role in %(club)s.", email=account.email, club=club.name))
    if len(tokens_in(club, account)) >= MAX_TOKENS:
        raise Refusal(
            gettext("An account can have %(most)s tokens in a club. Revoke one first.", most=MAX_TOKENS)
        )
    secret = _PREFIX + new_token()
    token = ApiToken(
        club_id=club.id,
        account=account,
        name=name,
        token_hash=hash_token(secret),
        password_mark=password_mark,
        made_on=club.today(),
    )
    db.session.add(token)
    db.session.flush()
    audit.record(actor, _MADE(number=token.id))
    return secret


@user_action
def revoke_token(actor: Actor, token_id: int | None, account: Account | None = None) -> None:
    """With `account`, only a token of that account can be revoked."""
    token = next((each for each in tokens_in(actor.club, account) if each.id == token_id), None)
    if token is None:
        raise Refusal(gettext("There is no such token. It may have been revoked already."))
    audit.record(actor, _REVOKED(number=token.id))
    db.session.delete(token)


def find_token(secret: str) -> ApiToken | None:
    return db.session.scalar(select(ApiToken).where(ApiToken.token_hash == hash_token(secret)))


def note_use(token: ApiToken) -> None:
    """No request waits for this note, or fails because of it."""
    today = token.club.today()
    if token.last_used_on != today:
        write_if_free(update(ApiToken).where(ApiToken.id == token.id).values(last_used_on=today))
