"""huey's workers and scheduler, inside a process that has other work too."""

from huey.consumer import Consumer


class EmbeddedConsumer(Consumer):
    def _set_signal_handlers(self) -> None:
        """Signals are left to the command, which may be running a web server as well."""
