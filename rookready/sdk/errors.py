"""The one exception that is meant for the user's eyes."""


class Refusal(Exception):
    """An action that can't be done. The message names the cause; `field` is the form field it concerns."""

    def __init__(self, message: str, field: str | None = None) -> None:
        super().__init__(message)
        self.field = field
