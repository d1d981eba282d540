"""What stands in for a reply when its plugin has failed."""

from collections.abc import Iterator
from contextlib import contextmanager

from werkzeug.exceptions import ServiceUnavailable

from rookready.base.access.permissions import Permission
from rookready.core.clubs.current import current_viewer
from rookready.core.plugins.hooks import PluginFailure


@contextmanager
def plugin_failures_as_503() -> Iterator[None]:
    """As on the pages, only admins are told the cause: it may quote data that others may not see."""
    try:
        yield
    except PluginFailure as failure:
        message = f"{failure.plugin.title} can't be shown just now. The club's admins have been told."
        if current_viewer().can(Permission.MANAGE_CLUB):
            message = str(failure)
        raise ServiceUnavailable(message, retry_after=60) from failure
