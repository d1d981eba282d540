"""Throwaway databases on a PostgreSQL server, and putting either kind back as it was."""

import secrets
import shutil
import sqlite3
from contextlib import closing, contextmanager

import psycopg
from sqlalchemy import inspect, make_url

from rookready.base.config import Config
from rookready.base.database import db


@contextmanager
def new_database(server_url, like=None, options=""):
    """Gives its URL. `like` is the URL of a database to copy."""
    name, template = f"test_{secrets.token_hex(6)}", make_url(like).database if like else "template0"
    with psycopg.connect(server_url, autocommit=True) as server:
        if server.info.server_version >= 15_00_00:  # its usual way copies through the log, which is slower
            options += " STRATEGY FILE_COPY"
        server.execute(f"CREATE DATABASE {name} TEMPLATE {template} {options}")
        try:
            yield make_url(server_url).set(database=name).render_as_string(hide_password=False)
        finally:
            server.execute(f"DROP DATABASE {name} WITH (FORCE)")


@contextmanager
def new_installation(folder, server_url, like=None):
    """Gives its `Config`. Without a server it is on SQLite. `like` is the `Config` of one to copy."""
    if like:
        shutil.copytree(like.data_dir, folder)
    if server_url is None:
        yield Config(folder)
        return
    with new_database(server_url, like.database_url if like else None) as url:
        yield Config(folder, url)


def every_row():
    db.session.rollback()
    connection = db.session.connection()
    names = (name for name in inspect(connection).get_table_names() if not name.startswith("huey"))
    return {
        name: sorted(map(_as_text, connection.exec_driver_sql(f"SELECT * FROM {name}").mappings()))
        for name in names
    }


def _as_text(row):
    """As text, PostgreSQL's dates read as SQLite's do. Even an action that changes nothing renews the change stamp."""
    return " | ".join(str(value) for column, value in row.items() if column != "change_stamp")


class Checkpoint:
    def __init__(self):
        if db.engine.dialect.name == "sqlite":
            self._saved = sqlite3.connect(":memory:")
            with closing(sqlite3.connect(db.engine.url.database)) as live:
                live.backup(self._saved)
        else:
            self._tables = inspect(db.engine).get_table_names()
            self._run("CREATE SCHEMA saved", "CREATE TABLE saved.{0} AS TABLE public.{0}")

    def go_back(self):
        if db.engine.dialect.name == "sqlite":
            with closing(sqlite3.connect(db.engine.url.database)) as live:
                live.execute("PRAGMA synchronous=OFF")
                self._saved.backup(live)
        else:
            self._run(
                "SET LOCAL session_replication_role = replica",
                "DELETE FROM public.{0}; INSERT INTO public.{0} TABLE saved.{0}",
            )

    def _run(self, first, for_each_table):
        with db.engine.begin() as connection:
            connection.exec_driver_sql("; ".join([first, *map(for_each_table.format, self._tables)]))


class PostgresqlRows:
    """Every row and sequence, kept in memory. Unlike a `Checkpoint`, it can go into another PostgreSQL database."""

    def __init__(self):
        self._tables = {}
        names = [name for name in inspect(db.engine).get_table_names() if not name.startswith("huey")]
        with self._cursor() as cursor:
            for name in names:
                with cursor.copy(f"COPY {name} TO STDOUT") as rows:
                    self._tables[name] = b"".join(rows)
            self._sequences = cursor.execute(
                "SELECT sequencename, last_value FROM pg_sequences"
                " WHERE last_value IS NOT NULL AND sequencename NOT LIKE 'huey%'"
            ).fetchall()

    def go_back(self):
        with self._cursor() as cursor:
            cursor.execute("SET LOCAL session_replication_role = replica")  # foreign keys aren't checked
            cursor.execute("; ".join(f"DELETE FROM {name}" for name in self._tables))
            for name, data in self._tables.items():
                if data:
                    with cursor.copy(f"COPY {name} FROM STDIN") as rows:
                        rows.write(data)
            cursor.executemany("SELECT setval(%s, %s)", self._sequences)

    @contextmanager
    def _cursor(self):
        with db.engine.begin() as connection, connection.connection.driver_connection.cursor() as cursor:
            yield cursor
