"""The read-only JSON API, and the tokens that open it."""
