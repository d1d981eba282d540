from wtforms import BooleanField, SelectField
from wtforms.validators import Length

from rookready.base.web.forms import Form, TextField
from rookready.core.events.plan_fields import DescriptionField
from rookready.features.notices.service import NoticeDetails
from rookready.sdk import DayField, lazy_gettext, lazy_pgettext

MAX_TITLE = 100
MAX_TEXT = 4000


class NoticeForm(Form):
    title = TextField(
        lazy_pgettext("of a notice", "Title"), MAX_TITLE, lazy_gettext("Give the notice a title.")
    )
    text = DescriptionField(
        lazy_gettext("Text"),
        [Length(max=MAX_TEXT, message=lazy_gettext("Keep this to %(max)d characters or fewer."))],
        description=lazy_gettext("You can use **bold**, lists that begin with a dash, and <https://links>."),
        render_kw={"rows": 7},
    )
    last_day = DayField(
        lazy_gettext("Show until"),
        required=True,
        description=lazy_gettext("It leaves the home page at the end of this day."),
    )
    is_public = BooleanField(
        lazy_gettext("Public"),
        description=lazy_gettext(
            "Anyone can read it, while the public site shows notices. A notice for a group can't be public."
        ),
    )

    def details(self) -> NoticeDetails:
        data = self.data
        return NoticeDetails(data["title"], data["text"], data["last_day"], data["is_public"])


class NewNoticeForm(NoticeForm):
    #: The service checks the choice, under the club's lock.
    group = SelectField(
        lazy_pgettext("whom a notice is for", "For"),
        validate_choice=False,
        description=lazy_gettext("A child's notice goes to their guardians."),
    )
    by_mail = BooleanField(lazy_gettext("Also send it by mail, now"))
