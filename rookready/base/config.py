"""The operator's configuration, and where files are."""

import ipaddress
import os
import re
import secrets
import tempfile
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Self
from urllib.parse import urlsplit

import platformdirs
from sqlalchemy import URL, make_url
from sqlalchemy.exc import ArgumentError

from rookready.base.mail import Mailer
from rookready.sdk import Refusal

DEFAULT_CACHED_GAMES = 300_000
_POSTGRESQL = ("postgres", "postgresql", "postgresql+psycopg")


@dataclass(frozen=True)
class Config:
    data_dir: Path
    database_url: str | None = None
    base_url: str | None = None
    mailer: Mailer | None = None
    #: How many proxies stand in front. Only their `X-Forwarded-For` and `-Proto` are believed.
    proxies: int = 0
    #: How many games, of all clubs together, each process keeps in memory with their ratings.
    cached_games: int = DEFAULT_CACHED_GAMES
    #: The one address that Connect phones offers, in place of those that it finds.
    phones_address: str | None = None

    @classmethod
    def from_environment(cls) -> Self:
        data_dir = os.environ.get("ROOKREADY_DATA_DIR") or platformdirs.user_data_dir("rookready", False)
        base_url = _checked_base_url(_setting("BASE_URL")) if _setting("BASE_URL") else None
        database_url = _setting("DATABASE_URL") or None
        smtp_url = _setting("SMTP_URL")
        proxies = _setting("PROXIES") or "0"
        cached_games = _setting("CACHED_GAMES") or str(DEFAULT_CACHED_GAMES)
        if smtp_url and not base_url:
            raise Refusal("Mail needs ROOKREADY_BASE_URL, the address that its links lead to.")
        if not re.fullmatch(r"[0-9]", proxies):
            raise Refusal("ROOKREADY_PROXIES says how many proxies stand in front of the server, such as 1.")
        if not re.fullmatch(r"[1-9][0-9]{0,9}", cached_games):
            raise Refusal("ROOKREADY_CACHED_GAMES says how many games to keep in memory, such as 300000.")
        smtp_password = os.environ.get("ROOKREADY_SMTP_PASSWORD", "")
        mailer = Mailer.from_url(smtp_url, _setting("MAIL_FROM"), smtp_password) if smtp_url else None
        folder = Path(data_dir).expanduser().absolute()
        return cls(folder, database_url, base_url, mailer, int(proxies), int(cached_games), _phones_address())

    @property
    def uses_https(self) -> bool:
        return (self.base_url or "").startswith("https:")

    def database(self) -> URL:
        if not self.database_url:
            return URL.create("sqlite", database=str(self.data_dir / "rookready.sqlite3"))
        try:
            url = make_url(self.database_url)
            is_sqlite_file = url.drivername == "sqlite" and url.database
            if url.drivername not in _POSTGRESQL and not is_sqlite_file:
                raise ValueError
            if "@" in (url.host or ""):  # the end of a password, which an error about the host would print
                raise ValueError
        except (ArgumentError, ValueError):
            raise Refusal(
                "ROOKREADY_DATABASE_URL should look like postgresql://user@host/name. "
                "Percent-encode a password in it, or give the password in PGPASSWORD."
            ) from None
        return url.set(drivername="postgresql+psycopg") if url.drivername in _POSTGRESQL else url

    def database_place(self) -> str:
        """Where the data is, in words for a message, which must not hold the password."""
        url = self.database()
        return str(url.database) if url.drivername == "sqlite" else f"the PostgreSQL database {url.database}"

    def secret_key(self) -> str:
        """The key that signs cookies. The first call makes the data directory and the key."""
        path = self.data_dir / "secret_key"
        try:
            self.data_dir.mkdir(mode=0o700, parents=True, exist_ok=True)
            if not path.exists():
                _write_once(path, secrets.token_hex(32))
            return path.read_text()
        except OSError as error:
            raise Refusal(f"The data directory {self.data_dir} can't be used: {error.strerror}.") from None


def _setting(name: str) -> str:
    return os.environ.get(f"ROOKREADY_{name}", "").strip()


def _phones_address() -> str | None:
    text = _setting("PHONES_ADDRESS")
    if not text:
        return None
    with suppress(ValueError):
        if not ipaddress.IPv4Address(text).is_unspecified:
            return text
    raise Refusal("ROOKREADY_PHONES_ADDRESS should be one of this computer's addresses, like 192.168.1.20.")


def _checked_base_url(text: str) -> str:
    with suppress(ValueError):
        parts = urlsplit(text.rstrip("/").lower())
        is_bare = not (parts.path or parts.query or parts.fragment or parts.username)
        if parts.scheme in ("http", "https") and parts.hostname and parts.port != 0 and is_bare:
            return parts.geturl()
    raise Refusal(
        "ROOKREADY_BASE_URL should look like https://chess.example.org, with no path after the host."
    )


def _write_once(path: Path, text: str) -> None:
    """Linking a finished file means that processes starting together all read the same, whole key."""
    with tempfile.NamedTemporaryFile("w", dir=path.parent, delete=False) as draft:
        draft.write(text)
    try:
        with suppress(FileExistsError):
            os.link(draft.name, path)
    except OSError:  # a file system without links
        Path(draft.name).replace(path)
    Path(draft.name).unlink(missing_ok=True)


def source_folder(name: str) -> Path:
    """`templates` and `migrations` lie inside the package once installed, and beside it in a checkout."""
    package = Path(__file__).parents[1]
    return package / name if (package / name).is_dir() else package.parent / name
