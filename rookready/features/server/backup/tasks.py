from datetime import timedelta

from rookready.core.jobs.declaring import periodic_task
from rookready.features.server.backup.automatic import back_up_if_due


@periodic_task("back_up", every=timedelta(minutes=1), at_start=True)
def back_up() -> None:
    """It looks every minute, since a laptop may wake, get its first club or have its stick put back at any time."""
    back_up_if_due()
