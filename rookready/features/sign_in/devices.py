"""A sign-in as its owner would describe it."""

from dataclasses import dataclass
from datetime import datetime

from flask_babel import format_timedelta

from rookready.base.database import utc_now
from rookready.core.accounts.logins import LOGIN_LIFETIME, USE_NOTED_EVERY
from rookready.core.accounts.models import Login
from rookready.sdk import gettext

#: The parser's names that nobody would use themselves.
_PLAIN_NAMES = {
    "Chrome Mobile": "Chrome",
    "Chrome Mobile iOS": "Chrome",
    "Edge Mobile": "Edge",
    "Firefox iOS": "Firefox",
    "Firefox Mobile": "Firefox",
    "Mac OS X": "Mac",
    "Mobile Safari": "Safari",
    "Mobile Safari UI/WKWebView": "Safari",
}


@dataclass(frozen=True)
class Device:
    key: str
    name: str
    signed_in: str
    last_used: str | None
    is_this_one: bool


def describe(login: Login, this_one: Login) -> Device:
    """Times are told as "3 days ago", since an account has no time zone."""
    last_used = None
    if login.last_used_at and login.last_used_at > utc_now() - USE_NOTED_EVERY:
        last_used = gettext("Used in the last hour.")
    elif login.last_used_at:
        last_used = gettext("Last used about %(ago)s.", ago=_ago(login.last_used_at))
    return Device(
        key=login.token_hash,
        name=device_name(login.user_agent),
        signed_in=gettext("Signed in %(ago)s.", ago=_ago(login.expires_at - LOGIN_LIFETIME)),
        last_used=last_used,
        is_this_one=login is this_one,
    )


def device_name(user_agent: str) -> str:
    import ua_parser  # large, and seldom needed

    browser, system = ua_parser.parse_user_agent(user_agent), ua_parser.parse_os(user_agent)
    if browser is None or system is None:
        return gettext("Unknown device")
    device = _PLAIN_NAMES.get(system.family, system.family)
    if device == "iOS":
        device = "iPad" if "iPad" in user_agent else "iPhone"
    browser_name = _PLAIN_NAMES.get(browser.family, browser.family)
    return gettext("%(browser)s on %(device)s", browser=browser_name, device=device)


def _ago(moment: datetime) -> str:
    return str(format_timedelta(moment - utc_now(), granularity="minute", add_direction=True))
