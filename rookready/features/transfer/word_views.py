"""The club's own words that imports have remembered."""

from flask import Blueprint, flash, render_template, request
from flask.typing import ResponseReturnValue

from rookready.base.access.permissions import Permission, requires
from rookready.base.web.forms import refusal_flashed
from rookready.base.web.navigation import CLUB_PREFIX, see_other
from rookready.core.clubs.current import current_actor, current_club
from rookready.features.transfer.importing.remembered_words import forget_word, remembered_words
from rookready.features.transfer.reading.game_tables.columns import Sides
from rookready.features.transfer.words_form import meaning_labels
from rookready.sdk import gettext

pages = Blueprint("import_words", __name__, url_prefix=f"{CLUB_PREFIX}/imports/words")


@pages.get("")
@requires(Permission.MANAGE_CLUB)
def index() -> str:
    return render_template(
        "features/transfer/words.html",
        words=remembered_words(current_club()),
        labels=meaning_labels(Sides.COLOURS),
    )


@pages.post("/forget")
@requires(Permission.MANAGE_CLUB)
def forget() -> ResponseReturnValue:
    with refusal_flashed():
        forget_word(current_actor(), request.form.get("word", ""))
        flash(gettext("The word is forgotten. Games that were imported with it stay as they are."))
    return see_other(".index")
