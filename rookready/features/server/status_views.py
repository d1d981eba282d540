from importlib.metadata import version

from babel.units import format_unit
from flask import Blueprint, flash, render_template
from flask.typing import ResponseReturnValue
from flask_babel import format_timedelta

from rookready.base.access.permissions import Permission, requires
from rookready.base.database import db, utc_now
from rookready.base.web.addresses import reach_of
from rookready.base.web.forms import refusal_flashed
from rookready.base.web.mailing import mail_is_on, send_mail
from rookready.base.web.navigation import see_other, shareable_url
from rookready.core.accounts.logins import current_account
from rookready.features.server import status
from rookready.features.server.backup.overview import overview_for
from rookready.sdk import Refusal, gettext
from rookready.sdk.translation import reader_locale

pages = Blueprint("server_status", __name__, url_prefix="/server")


@pages.app_template_filter()
def file_size(size: int) -> str:
    """A number of bytes as the reader writes it: 1.5 MB, or 1,5 Mo."""
    amount = size / 1000
    for unit in ("kilobyte", "megabyte", "gigabyte", "terabyte"):
        if amount < 1000 or unit == "terabyte":
            break
        amount /= 1000
    return format_unit(amount, f"digital-{unit}", "short", "0.0", reader_locale())


@pages.get("")
@requires(Permission.RUN_SERVER)
def show() -> str:
    link = shareable_url("home.start")
    return render_template(
        "features/server/status.html",
        version=version("rookready"),
        database="SQLite" if db.engine.dialect.name == "sqlite" else "PostgreSQL",
        link=link,
        reach=reach_of(link),
        backups=overview_for(current_account()),
        disk=status.disk_space(),
        jobs=status.job_status(current_account()),
        failed_job_days=status.FAILED_JOB_DAYS,
        plugin_failures=status.plugin_failures(current_account()),
        time_ago=lambda moment: format_timedelta(moment - utc_now(), add_direction=True),
    )


@pages.post("/test-mail")
@requires(Permission.RUN_SERVER)
def send_test_mail() -> ResponseReturnValue:
    address = current_account().email
    with refusal_flashed():
        if not mail_is_on():
            raise Refusal(gettext("This server sends no mail."))
        send_mail(address, "test", link=shareable_url("home.start"))
        flash(
            gettext(
                "The mail server took a message for %(address)s. "
                "If it hasn't come in a few minutes, look in your spam folder.",
                address=address,
            )
        )
    return see_other(".show")
