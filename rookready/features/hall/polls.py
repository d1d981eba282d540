"""A hall full of phones asks for the same thing at once, so it is rendered once for them all."""

import threading
from collections.abc import Callable, Hashable

from cachetools import TTLCache
from flask import current_app

#: How long an answer is kept. It is less than one poll.
_SECONDS = 2
_ANSWERS_KEPT = 32
_rendering = threading.Lock()


def shared_answer(key: Hashable, render: Callable[[], str]) -> str:
    """The answer that was just rendered for this key, or a new one. It must be the same whoever asks."""
    with _rendering:
        answers: TTLCache[Hashable, str] = current_app.extensions.setdefault(
            "rookready.polls", TTLCache(_ANSWERS_KEPT, _SECONDS)
        )
        if (answer := answers.get(key)) is None:
            answer = answers[key] = render()
        return answer
