"""The page on which a person makes and revokes their own tokens. An admin can revoke anyone's."""

from flask import Blueprint, flash, request, session
from flask.typing import ResponseReturnValue

from rookready.base.access.permissions import Permission, requires
from rookready.base.web.forms import Form, TextField, refusal_flashed, refusal_shown_on, render_form
from rookready.base.web.navigation import CLUB_PREFIX, see_other, shareable_url
from rookready.core.accounts.logins import current_account
from rookready.core.accounts.models import Account
from rookready.core.clubs.current import current_actor, current_club, current_viewer
from rookready.features.api.models import MAX_TOKEN_NAME
from rookready.features.api.rate_limit import REQUESTS_A_MINUTE
from rookready.features.api.tokens import make_token, revoke_token, tokens_in
from rookready.sdk import gettext, lazy_gettext

pages = Blueprint("api_tokens", __name__, url_prefix=f"{CLUB_PREFIX}/api-tokens")


class TokenForm(Form):
    name = TextField(
        lazy_gettext("What will use it?"),
        MAX_TOKEN_NAME,
        lazy_gettext("Give the token a name."),
        description=lazy_gettext("A name that you will know it by, such as “Ratings spreadsheet”."),
    )


@pages.route("", methods=["GET", "POST"])
@requires(Permission.VIEW_CLUB)
def index() -> ResponseReturnValue:
    club, account = current_club(), current_account()
    # The secret crosses the redirect in the browser's own cookie, so that reloading makes no second token.
    waiting_key = f"new_api_token.{club.id}"
    form = TokenForm()
    if form.validate_on_submit():
        with refusal_shown_on(form):
            session[waiting_key] = make_token(current_actor(), account, form.name.data or "")
            return see_other(".index")
    tokens = tokens_in(club, _only_account())
    return render_form(
        "features/api/tokens.html",
        form,
        secret=session.pop(waiting_key, None),
        own=[token for token in tokens if token.account_id == account.id],
        others=[token for token in tokens if token.account_id != account.id],
        address=shareable_url("api.club"),
        limit=REQUESTS_A_MINUTE,
    )


@pages.post("/revoke")
@requires(Permission.VIEW_CLUB)
def revoke() -> ResponseReturnValue:
    with refusal_flashed():
        revoke_token(current_actor(), request.form.get("number", type=int), _only_account())
        flash(gettext("The token is revoked."))
    return see_other(".index")


def _only_account() -> Account | None:
    """The account whose tokens the viewer may list and revoke, or None if they may do so with everyone's."""
    return None if current_viewer().can(Permission.MANAGE_CLUB) else current_account()
