"""The database connection, the base of every model, and transactions."""

import enum
import sqlite3
import time
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager, suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, cast

from flask import Flask, has_app_context
from flask_sqlalchemy import SQLAlchemy
from flask_sqlalchemy.session import Session
from sqlalchemy import URL, Connection, Engine, Enum, Executable, MetaData, NullPool, create_engine, event
from sqlalchemy.exc import OperationalError
from sqlalchemy.orm import DeclarativeBase

from rookready.sdk import Refusal

MAX_ID = 2**31 - 1
_IDS_AT_ONCE = 5000
#: How long a write waits for someone else's to end.
LOCK_WAIT_SECONDS = 30.0
_LARGE_CACHE_KB = 64_000
# Without this SQLite gives a deleted row's id, and so its URL, to the next row.
NEVER_REUSE_IDS = {"sqlite_autoincrement": True}

#: The key in `Session.info` that marks a transaction as something that a person asked for.
IS_AN_ACTION = "is_an_action"

#: The content of a JSON column that remembers how to undo something.
Memo = dict[str, Any]


class Base(DeclarativeBase):
    metadata = MetaData(
        naming_convention={
            "ix": "ix_%(table_name)s_%(column_0_N_name)s",
            "uq": "uq_%(table_name)s_%(column_0_N_name)s",
            "ck": "ck_%(table_name)s_%(constraint_name)s",
            "fk": "fk_%(table_name)s_%(column_0_name)s",
            "pk": "pk_%(table_name)s",
        }
    )


class _Session(Session):
    #: While this is set, every transaction of the session uses it.
    held_connection: Connection | None = None
    has_saved_an_action = False

    def get_bind(self, *args: Any, **kwargs: Any) -> Engine | Connection:
        return self.held_connection or super().get_bind(*args, **kwargs)


db = SQLAlchemy(metadata=Base.metadata, session_options={"class_": _Session})


def connect(app: Flask, url: URL) -> None:
    app.config["SQLALCHEMY_DATABASE_URI"] = url
    app.config["SQLALCHEMY_ENGINE_OPTIONS"] = {
        # A request can hold two connections: its own, and a snapshot for the ledger.
        "pool_size": 10,
        "max_overflow": 30,
        # A server may have been restarted since a connection was last used.
        "pool_pre_ping": url.get_backend_name() != "sqlite",
        "hide_parameters": True,
    }
    try:
        db.init_app(app)
    except ModuleNotFoundError:
        raise Refusal(
            "PostgreSQL needs the extra of that name, as in: uv tool install '.[postgresql]'"
        ) from None
    with app.app_context():
        if db.engine.dialect.name == "sqlite":
            with suppress(OSError):  # only its owner may read the file; SQLite gives its log the same mode
                Path(url.database or "").touch(mode=0o600, exist_ok=False)
            event.listen(db.engine, "connect", _configure_sqlite)
        else:
            event.listen(db.engine, "connect", _check_encoding, insert=True)
            event.listen(db.engine, "connect", _configure_postgresql)


def _check_encoding(connection: Any, _record: object) -> None:
    if (encoding := connection.info.parameter_status("server_encoding")) != "UTF8":
        connection.close()
        raise Refusal(
            f"The database is in {encoding}, which can't hold every name. Create it with the encoding UTF8."
        )


def _configure_postgresql(connection: Any, _record: object) -> None:
    connection.execute(f"SET lock_timeout = {LOCK_WAIT_SECONDS * 1000:.0f}")
    connection.commit()


def _configure_sqlite(connection: sqlite3.Connection, _record: object) -> None:
    for pragma in (f"busy_timeout={LOCK_WAIT_SECONDS * 1000:.0f}", "synchronous=FULL", "foreign_keys=ON"):
        connection.execute(f"PRAGMA {pragma}")
    for _ in range(100):  # switching a new file over doesn't wait for another process that is doing the same
        with suppress(sqlite3.OperationalError):
            connection.execute("PRAGMA journal_mode=WAL")
            return
        time.sleep(0.05)
    connection.execute("PRAGMA journal_mode=WAL")


def stored_enum(values: type[enum.Enum]) -> Enum:
    """A column type that stores an enum as plain text, so that a new value needs no migration."""
    return Enum(values, native_enum=False, length=20, values_callable=lambda kind: [v.value for v in kind])


def utc_now() -> datetime:
    """Stored times are UTC without a zone, which both databases keep alike."""
    return datetime.now(UTC).replace(tzinfo=None)


def in_batches(ids: Collection[int], size: int = _IDS_AT_ONCE) -> list[list[int]]:
    """The ids in lists that are short enough to be one statement's parameters."""
    ordered = sorted(ids)
    return [ordered[start : start + size] for start in range(0, len(ordered), size)]


def has_saved_an_action() -> bool:
    """Whether this request, job or command has committed a user action."""
    return has_app_context() and _session().has_saved_an_action


def _session() -> _Session:
    return cast(_Session, db.session())


def write_if_free(statement: Executable) -> None:
    """Save something that can be done without. If the database is busy or full, it is left out at once."""
    is_sqlite = db.engine.dialect.name == "sqlite"
    with suppress(OperationalError), db.engine.connect() as connection:
        connection.exec_driver_sql("PRAGMA busy_timeout=0" if is_sqlite else "SET LOCAL lock_timeout = 1")
        try:
            connection.execute(statement)
            connection.commit()
        finally:
            if is_sqlite:
                connection.rollback()
                connection.exec_driver_sql(f"PRAGMA busy_timeout={LOCK_WAIT_SECONDS * 1000:.0f}")


def in_transaction() -> bool:
    return bool(db.session.info.get("in_transaction"))


@contextmanager
def transaction() -> Iterator[None]:
    """Commit everything inside, or nothing. Inside another transaction it joins that one."""
    if in_transaction():
        yield
        db.session.flush()
        return
    db.session.info["in_transaction"] = True
    try:
        yield
        run_before_commit()
        db.session.commit()
        if db.session.info.get(IS_AN_ACTION):
            _session().has_saved_an_action = True
    except BaseException:
        db.session.rollback()
        raise
    finally:
        db.session.info.clear()


@contextmanager
def rehearsal() -> Iterator[None]:
    """A dry run is the real thing, rolled back, so the two can't disagree."""
    with transaction():
        try:
            yield
        finally:
            db.session.rollback()
            db.session.info.pop("before_commit", None)
            db.session.info.pop(IS_AN_ACTION, None)


@contextmanager
def rehearsal_aside() -> Iterator[None]:
    """A rehearsal that may be long. SQLite has one lock for all clubs, so there it runs on a private copy."""
    if db.engine.dialect.name != "sqlite" or in_transaction():
        with rehearsal():
            yield
        return
    # Without a name, SQLite makes a temporary file that is gone with its connection.
    engine = create_engine(
        "sqlite://", creator=lambda: sqlite3.connect(""), poolclass=NullPool, hide_parameters=True
    )
    with engine.connect() as copy:
        with db.engine.connect() as original:
            source: Any = original.connection.driver_connection
            source.backup(copy.connection.driver_connection)
        with _session_on(copy), rehearsal():
            yield


@contextmanager
def on_one_connection() -> Iterator[None]:
    """Keep the session on one connection across transactions, and close that afterwards with its temporary tables."""
    if in_transaction():
        yield
        return
    with db.engine.connect() as connection:
        try:
            with _session_on(connection):
                yield
        finally:
            connection.invalidate()


@contextmanager
def _session_on(connection: Connection) -> Iterator[None]:
    if connection.dialect.name == "sqlite":
        connection.exec_driver_sql("PRAGMA foreign_keys=ON")
        connection.exec_driver_sql(f"PRAGMA cache_size=-{_LARGE_CACHE_KB}")  # so that indexes stay in memory
        connection.commit()
    session = _session()
    session.rollback()
    session.held_connection = connection
    try:
        yield
    finally:
        session.rollback()
        session.held_connection = None


def before_commit(key: object, finish: Callable[[], None]) -> None:
    """Run `finish` at the end of the open transaction, once however often this key is given."""
    db.session.info.setdefault("before_commit", {})[key] = finish


def run_before_commit() -> None:
    for finish in db.session.info.pop("before_commit", {}).values():
        finish()


@contextmanager
def snapshot() -> Iterator[Connection]:
    """A connection of its own whose reads all see one committed state."""
    with db.engine.connect() as connection:
        if connection.dialect.name == "sqlite":
            connection.exec_driver_sql("BEGIN")  # the driver begins only before a write
        else:
            connection.execution_options(isolation_level="REPEATABLE READ")
        yield connection
