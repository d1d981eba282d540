from collections.abc import Sequence

from flask import request
from wtforms import HiddenField

from rookready.base.web.forms import Form, TextField, TickListField
from rookready.core.identity.mentions import Mention
from rookready.core.members.names import MAX_NAME
from rookready.sdk import ChoiceField, lazy_gettext

NEW_MEMBER = "new"


class LinkGuestForm(Form):
    member = ChoiceField(lazy_gettext("Whose games are they?"))
    entries = TickListField(
        lazy_gettext("Their events"),
        description=lazy_gettext("Untick any where this was someone else of that name."),
    )


class MentionsForm(Form):
    mentions = TickListField(
        lazy_gettext("Also clear"),
        description=lazy_gettext("These may be the same person. Tick those that are."),
    )
    #: A script that never saw the list doesn't send this, and so hasn't unticked anything.
    saw_mentions = HiddenField()

    def chosen_mentions(self) -> list[str] | None:
        if self.mentions.data or self.saw_mentions.data:
            return list(self.mentions.data or ())
        return None

    def offer_mentions(self, mentions: Sequence[Mention]) -> None:
        self.mentions.offer({mention.key: mention.text for mention in mentions})
        self.saw_mentions.render_kw = {"value": "yes"}
        if request.method == "GET":
            self.mentions.data = [mention.key for mention in mentions if mention.is_likely]


class EraseForm(MentionsForm):
    as_guest = TickListField(
        lazy_gettext("Also erase the guest of this name"),
        description=lazy_gettext("Untick any where it was someone else."),
    )
    name = TextField(
        lazy_gettext("Type their name to confirm"),
        MAX_NAME,
        lazy_gettext("Type their name."),
        render_kw={"autocomplete": "off"},
    )
