"""One app for many tests. Making an app, and compiling its templates and queries, costs more than most tests do."""

import contextvars
from contextlib import contextmanager

from sqlalchemy import event

from rookready.app import create_app, set_up_memory, settings_for
from rookready.base.database import db


@contextmanager
def opened(app):
    """Opens a context for calling services, and closes the database afterwards."""
    with app.app_context():
        try:
            yield app
        finally:
            db.session.remove()
            db.engine.dispose()


class SharedApp:
    def __init__(self, config, compiled_templates):
        self._app = app = create_app(config)
        app.jinja_env.bytecode_cache = compiled_templates
        # Once it has answered a request, Flask refuses new routes and hooks, which would outlast a test.
        contextvars.Context().run(app.test_client().get, "/healthz")
        self._settings, self._extensions = dict(app.config), dict(app.extensions)
        self._plugins = dict(app.extensions["rookready.plugins"].plugins)
        with opened(app):
            self._engine = db.engine
        self._engine._compiled_cache.capacity = 5000  # the sweeps go through more queries than it keeps
        event.listen(self._engine, "do_connect", self._connect)
        if self._engine.dialect.name == "sqlite":
            event.listen(self._engine, "connect", _do_not_wait_for_the_disk)

    def moved_to(self, config):
        """The app as if it had just been made, with other settings, data folder and migrated database."""
        app = self._app
        self._engine.dispose()
        self._engine.url = config.database()
        self._engine.dispatch._clear()  # the listeners with which a test watched the queries
        app.config.clear()
        app.config.update(self._settings | settings_for(config), SQLALCHEMY_DATABASE_URI=config.database())
        app.extensions = dict(self._extensions)
        app.extensions["rookready.plugins"].plugins = dict(self._plugins)
        set_up_memory(app, config)
        return app

    def lend_what_is_compiled(self, app):
        """Saves another app, on the same kind of database, from compiling each template and query again."""
        app.jinja_env.bytecode_cache = self._app.jinja_env.bytecode_cache
        with app.app_context():
            db.engine.dialect = self._engine.dialect  # a compiled query is found by its dialect
            db.engine._compiled_cache = self._engine._compiled_cache

    def _connect(self, dialect, *_):
        arguments, options = dialect.create_connect_args(self._engine.url)
        return dialect.connect(*arguments, **options)


def _do_not_wait_for_the_disk(connection, _record):
    connection.execute("PRAGMA synchronous=OFF")
