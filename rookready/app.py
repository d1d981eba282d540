"""The application factory."""

import sys
from functools import cache
from importlib import import_module
from typing import Any

from flask import Flask, Response, g, request
from flask_wtf.csrf import CSRFProtect
from jinja2 import ChoiceLoader, FileSystemLoader, StrictUndefined
from werkzeug.middleware.proxy_fix import ProxyFix
from werkzeug.utils import find_modules

from rookready.base.access.permissions import Permission
from rookready.base.config import Config, source_folder
from rookready.base.database import connect, db
from rookready.base.giving_way import let_writes_overtake
from rookready.base.schema import migrate
from rookready.base.translation import set_up_translation
from rookready.base.web import figures
from rookready.base.web.addresses import Reach, reach_of
from rookready.base.web.error_pages import register_error_pages
from rookready.base.web.headers import add_headers
from rookready.base.web.navigation import IdConverter, this_page
from rookready.base.web.size_limits import MAX_REQUEST_BYTES, allow_uploads
from rookready.base.web.static_types import pin_static_types
from rookready.base.web.stylesheets import JOINED_SHEETS, send_joined_sheets
from rookready.core.accounts.logins import LOGIN_LIFETIME, login_manager, signed_in_account
from rookready.core.clubs.extras import EXTRAS
from rookready.core.competitions.cache import CompetitionCache
from rookready.core.events.formats import rules_of
from rookready.core.gate import install_gate
from rookready.core.identity.rewrites import rewrite_if_owed
from rookready.core.jobs.queue import JobQueue
from rookready.core.languages import readers_language, recipients_language, settle_language
from rookready.core.plugins.job_runner import run_plugin_job
from rookready.core.plugins.registry import PluginRegistry
from rookready.core.ratings import chart
from rookready.core.ratings.cache import ReplayCache
from rookready.core.ratings.course import shown_change
from rookready.core.ratings.history import hides_an_opponent, newest_counted_entry
from rookready.core.ratings.preview_page import check_preview_request, wants_preview
from rookready.features.public.cache import PageCache
from rookready.features.server.backup.upgrades import backing_up_first
from rookready.sdk import rounded, text, whole_text

#: Beside a thread that computes, as a large import does, a request waits this long after each row that it reads.
_SECONDS_BETWEEN_THREAD_SWITCHES = 0.001


class _App(Flask):
    def log_exception(self, exc_info: Any) -> None:
        """Log an error by its route and not by its path, which may hold a token."""
        self.logger.error("Exception on %s [%s]", request.url_rule, request.method, exc_info=exc_info)

    def send_static_file(self, filename: str) -> Response:
        if filename in JOINED_SHEETS:
            return send_joined_sheets(filename)
        return super().send_static_file(filename)


def create_app(config: Config | None = None, plugins: PluginRegistry | None = None) -> Flask:
    """A ready app on an up-to-date database. The defaults are the environment and the installed plugins."""
    config = config or Config.from_environment()
    plugins = plugins or PluginRegistry()
    sys.setswitchinterval(_SECONDS_BETWEEN_THREAD_SWITCHES)
    app = _App("rookready")
    app.config.update(settings_for(config))
    app.extensions["rookready.plugins"] = plugins
    set_up_memory(app, config)
    connect(app, config.database())
    import_declarations()
    with app.app_context():
        with backing_up_first() as back_up:
            migrate(db.engine, before_upgrade=back_up)
            plugins.migrate(db.engine, before_upgrade=back_up)
        rewrite_if_owed()
    _set_up_templates(app, plugins)
    set_up_translation(app, plugins.catalogue_folders(), readers_language)
    app.extensions["rookready.recipients_language"] = recipients_language
    _set_up_requests(app)
    if config.proxies:
        app.wsgi_app = ProxyFix(app.wsgi_app, x_for=config.proxies, x_proto=1)  # type: ignore[method-assign]
    return app


def settings_for(config: Config) -> dict[str, Any]:
    """Flask's settings, and the app's own."""
    return {
        "SECRET_KEY": config.secret_key(),
        "BASE_URL": config.base_url,
        "DATA_DIR": config.data_dir,
        "IS_DEMO": False,
        "MAILER": config.mailer,
        "MAX_CONTENT_LENGTH": MAX_REQUEST_BYTES,
        "PERMANENT_SESSION_LIFETIME": LOGIN_LIFETIME,
        "PHONES_HOST": None,
        "SEND_FILE_MAX_AGE_DEFAULT": 3600,
        "SESSION_COOKIE_NAME": "__Host-rookready" if config.uses_https else "rookready",
        "SESSION_COOKIE_SAMESITE": "Lax",
        "SESSION_COOKIE_SECURE": config.uses_https,
        "SESSION_PROTECTION": None,  # phones change network all the time
        "SESSION_REFRESH_EACH_REQUEST": False,
        "WTF_CSRF_TIME_LIMIT": None,  # the default hour is shorter than a club night
    }


def set_up_memory(app: Flask, config: Config) -> None:
    """Give the app, new and empty, what it keeps between requests."""
    app.extensions["rookready.replays"] = ReplayCache(config.cached_games)
    app.extensions["rookready.competitions"] = CompetitionCache()
    app.extensions["rookready.public_pages"] = PageCache()
    app.extensions["rookready.jobs"] = JobQueue(app, config, run_plugin_job)


def _set_up_requests(app: Flask) -> None:
    login_manager.init_app(app, add_context_processor=False)
    install_gate(app)  # before the CSRF check, so that an expired login leads to signing in
    app.before_request(settle_language)
    app.before_request(allow_uploads)
    CSRFProtect(app)
    app.before_request(check_preview_request)
    let_writes_overtake(app, _changes_a_club)
    app.after_request(add_headers)
    pin_static_types()
    register_error_pages(app)
    app.url_map.converters["id"] = IdConverter
    _add_pages(app)


def _changes_a_club() -> bool:
    return bool(g.get("slug")) and not wants_preview()


def _add_pages(app: Flask) -> None:
    """Each module of a feature whose name ends in `views` has a blueprint called `pages`."""
    for name in _modules_of("rookready.features"):
        if name.endswith("views"):
            app.register_blueprint(import_module(name).pages)


def import_declarations() -> None:
    """Modules with these names register what they declare when they are imported.

    A backup takes in only the tables whose models have been imported, so this comes before any backup.
    """
    for tier in ("rookready.core", "rookready.features"):
        for name in _modules_of(tier):
            if name.endswith((".models", "views", ".member_data", ".event_data", ".tasks")):
                import_module(name)


@cache
def _modules_of(tier: str) -> tuple[str, ...]:
    return tuple(find_modules(tier, recursive=True))


def _set_up_templates(app: Flask, plugins: PluginRegistry) -> None:
    jinja = app.jinja_env
    jinja.loader = ChoiceLoader([FileSystemLoader(source_folder("templates")), plugins.template_loader()])
    jinja.autoescape = jinja.lstrip_blocks = True
    jinja.undefined = StrictUndefined
    jinja.filters.update(
        counted=text.counted,
        date_parts=text.date_parts_text,
        day=text.day_text,
        day_of_year=text.day_of_year,
        decimal=text.decimal_text,
        listed=text.listed,
        moment=text.moment_text,
        number=text.number_text,
        ordinal=text.ordinal,
        percent=text.percent_text,
        points=figures.points,
        tie_break=figures.tie_break,
        rounded=rounded,
        signed=figures.signed,
        whole=whole_text,
    )
    jinja.globals.update(
        Permission=Permission,
        Reach=Reach,
        draw_chart=chart.draw_chart,
        extras=EXTRAS,
        reach_of=reach_of,
        readers_language=readers_language,
        rules_of=rules_of,
        hides_an_opponent=hides_an_opponent,
        newest_counted_entry=newest_counted_entry,
        shown_change=shown_change,
        signed_in_account=signed_in_account,
        span=text.span_text,
        this_page=this_page,
    )
    app.context_processor(_page_context)


def _page_context() -> dict[str, Any]:
    actor = g.get("actor")
    return {"account": signed_in_account(), "club": actor.club if actor else None, "viewer": g.get("viewer")}
