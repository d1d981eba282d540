"""Files that wait on disk for a job, or for an answer about them."""

import io
import re
import secrets
import shutil
import time
from contextlib import suppress
from pathlib import Path
from typing import IO

from flask import current_app

from rookready.core.clubs.models import Club
from rookready.core.clubs.scratch import drop_abandoned_scratch, drop_scratch_of
from rookready.sdk import Refusal, gettext

MAX_UPLOAD_BYTES = 100_000_000
_KEPT_SECONDS = 24 * 3600


def _folder() -> Path:
    folder: Path = current_app.config["DATA_DIR"] / "uploads"
    folder.mkdir(mode=0o700, exist_ok=True)
    return folder


def drop_old_uploads() -> None:
    drop_abandoned_scratch()
    for path in _folder().iterdir():
        with suppress(FileNotFoundError):  # another worker was quicker
            if path.stat().st_mtime < time.time() - _KEPT_SECONDS:
                path.unlink()


def drop_uploads_of(club: Club) -> None:
    drop_scratch_of(club)
    for path in _folder().glob(f"{club.id}-*"):
        path.unlink(missing_ok=True)


def keep_upload(club: Club, stream: IO[bytes]) -> str:
    token = secrets.token_hex(16)
    path = _folder() / f"{club.id}-{token}"
    try:
        with path.open("wb") as file:
            shutil.copyfileobj(stream, file)
    except OSError:
        path.unlink(missing_ok=True)  # half a file would only keep a full disk full
        raise
    return token


def rewrite_upload(club: Club, token: str, content: bytes) -> None:
    """Replace a kept file in one step, so that another request never reads half of it."""
    path = find_upload(club, token)
    find_upload(club, keep_upload(club, io.BytesIO(content))).replace(path)


def drop_upload(club: Club, token: str) -> None:
    with suppress(Refusal):
        find_upload(club, token).unlink(missing_ok=True)


def find_upload(club: Club, token: str) -> Path:
    path = _folder() / f"{club.id}-{token}"
    if not re.fullmatch(r"[0-9a-f]{32}", token) or not path.is_file():
        raise Refusal(gettext("The uploaded file is no longer here. Choose it again."))
    return path
