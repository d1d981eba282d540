"""The demo admin's API tokens. Nobody is told their secrets, so they only fill the page."""

from datetime import timedelta

from rookready.base.database import db
from rookready.core.accounts.models import Account
from rookready.core.clubs.actions import Actor, user_action
from rookready.features.api.tokens import make_token, tokens_in


@user_action
def add_tokens(admin: Actor) -> None:
    account = db.session.get_one(Account, admin.account_id)
    for name in ("Ratings spreadsheet", "Newsletter"):
        make_token(admin, account, name)
    in_use = tokens_in(admin.club, account)[0]
    in_use.made_on -= timedelta(days=90)
    in_use.last_used_on = admin.club.today() - timedelta(days=1)
