"""Choosing one's own language."""

from flask import Blueprint, flash
from flask.typing import ResponseReturnValue

from rookready.base.access.permissions import Permission, requires
from rookready.base.translation import language_names
from rookready.base.web.forms import Form, OptionalChoiceField, render_form
from rookready.base.web.navigation import see_other
from rookready.core.accounts.logins import current_account
from rookready.core.languages import choose_language, settle_language
from rookready.sdk import gettext, lazy_gettext

pages = Blueprint("own_language", __name__, url_prefix="/account/language")


class LanguageForm(Form):
    language = OptionalChoiceField(
        lazy_gettext("Language"),
        description=lazy_gettext(
            "It is for your pages and your mail. Paper and the projector are in the club's language."
        ),
    )


@pages.route("", methods=["GET", "POST"])
@requires(Permission.SIGNED_IN)
def choose() -> ResponseReturnValue:
    account = current_account()
    form = LanguageForm(language=account.language or "")
    form.language.offer({"": gettext("The same as my browser")} | language_names())
    if form.validate_on_submit():
        choose_language(account, form.data["language"] or None)
        settle_language()
        flash(gettext("Your language is saved."))
        return see_other(".choose")
    return render_form("features/sign_in/language.html", form)
