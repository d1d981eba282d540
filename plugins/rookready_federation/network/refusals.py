"""The ways in which a request to a federation can fail."""

from rookready.sdk import Refusal


class NotFound(Refusal):
    """The service has nothing at that address."""


class Unavailable(Refusal):
    """The service kept failing. The next request may work."""


class TurnedAway(Refusal):
    """No further request would work either."""
