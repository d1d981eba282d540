"""The application factory."""

import gc
from functools import partial
from typing import Any

from flask import Flask, g, request
from flask_wtf.csrf import CSRFProtect
from jinja2 import ChoiceLoader, FileSystemLoader, StrictUndefined
from werkzeug.middleware.proxy_fix import ProxyFix

from rookready import text
from rookready.access.permissions import Permission
from rookready.accounts import reset_views
from rookready.accounts import views as account_views
from rookready.accounts.logins import LOGIN_LIFETIME, login_manager, signed_in_account
from rookready.clubs import views as club_views
from rookready.clubs.plugin_registry import PluginRegistry
from rookready.clubs.plugins import PluginWatchers
from rookready.config import Config, source_folder
from rookready.database import connect, db
from rookready.events import game_views, section_views
from rookready.events import views as event_views
from rookready.extensions import views as extension_views
from rookready.extensions.runner import run_job
from rookready.gate import install_gate
from rookready.hall import desk_views, own_views, player_views, set_up_views, wall_views
from rookready.home import views as home_views
from rookready.insights import coaching_views, comparison_views
from rookready.insights import member_views as form_views
from rookready.insights.preview_requests import answer_preview
from rookready.jobs import views as job_views
from rookready.jobs.queue import JobQueue
from rookready.members import custom_views, link_views
from rookready.members import views as member_views
from rookready.onboarding import views as onboarding_views
from rookready.ratings import chart, correction_views, history_views
from rookready.ratings import views as rating_views
from rookready.ratings.cache import ReplayCache
from rookready.ratings.starts import follow_outside_ratings, pin_starts
from rookready.ratings.table import shown_change
from rookready.records import guest_views
from rookready.records import views as record_views
from rookready.schema import migrate
from rookready.sdk import rounded
from rookready.transfer import export_views, import_views
from rookready.web import figures
from rookready.web.error_pages import register_error_pages
from rookready.web.headers import add_headers
from rookready.web.navigation import IdConverter, this_page
from rookready.web.size_limits import MAX_REQUEST_BYTES, allow_uploads

_VIEWS = (
    account_views,
    club_views,
    coaching_views,
    comparison_views,
    correction_views,
    custom_views,
    desk_views,
    event_views,
    export_views,
    extension_views,
    form_views,
    game_views,
    guest_views,
    history_views,
    home_views,
    import_views,
    job_views,
    link_views,
    member_views,
    onboarding_views,
    own_views,
    player_views,
    rating_views,
    record_views,
    reset_views,
    section_views,
    set_up_views,
    wall_views,
)

#: A replay makes objects by the hundred thousand, none of them garbage. At Python's own threshold,
#: looking through them again and again took half of its time.
_OBJECTS_BETWEEN_COLLECTIONS = 50_000


class _App(Flask):
    def log_exception(self, exc_info: Any) -> None:
        """By route and not by path, which may hold a token."""
        self.logger.error("Exception on %s [%s]", request.url_rule, request.method, exc_info=exc_info)


def create_app(config: Config | None = None, plugins: PluginRegistry | None = None) -> Flask:
    """A ready app on an up-to-date database. The defaults are the environment and the installed plugins."""
    config, plugins = config or Config.from_environment(), plugins or PluginRegistry()
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    app = _App("rookready")
    app.config.update(
        SECRET_KEY=config.secret_key(),
        BASE_URL=config.base_url,
        DATA_DIR=config.data_dir,
        MAILER=config.mailer,
        MAX_CONTENT_LENGTH=MAX_REQUEST_BYTES,
        PERMANENT_SESSION_LIFETIME=LOGIN_LIFETIME,
        SEND_FILE_MAX_AGE_DEFAULT=3600,
        SESSION_COOKIE_NAME="__Host-rookready" if config.uses_https else "rookready",
        SESSION_COOKIE_SAMESITE="Lax",
        SESSION_COOKIE_SECURE=config.uses_https,
        SESSION_PROTECTION=None,  # phones change network all the time
        SESSION_REFRESH_EACH_REQUEST=False,
        WTF_CSRF_TIME_LIMIT=None,  # the default hour is shorter than a club night
    )
    app.extensions["rookready.plugins"] = plugins
    app.extensions["rookready.replays"] = ReplayCache()
    app.extensions["rookready.jobs"] = JobQueue(config, partial(run_job, app))
    app.extensions["rookready.plugin_watchers"] = PluginWatchers(pin_starts, follow_outside_ratings)
    connect(app, config.database())
    with app.app_context():
        migrate(db.engine)
        plugins.migrate(db.engine)
    _set_up_templates(app, plugins)
    _set_up_requests(app)
    if config.proxies:
        app.wsgi_app = ProxyFix(app.wsgi_app, x_for=config.proxies, x_proto=1)  # type: ignore[method-assign]
    return app


def _set_up_requests(app: Flask) -> None:
    login_manager.init_app(app, add_context_processor=False)
    install_gate(app)  # before the CSRF check, so that an expired login leads to signing in
    app.before_request(allow_uploads)
    CSRFProtect(app)
    app.before_request(answer_preview)
    app.after_request(add_headers)
    register_error_pages(app)
    app.url_map.converters["id"] = IdConverter
    for module in _VIEWS:
        app.register_blueprint(module.pages)


def _set_up_templates(app: Flask, plugins: PluginRegistry) -> None:
    jinja = app.jinja_env
    jinja.loader = ChoiceLoader([FileSystemLoader(source_folder("templates")), plugins.template_loader()])
    jinja.autoescape = jinja.lstrip_blocks = True
    jinja.undefined = StrictUndefined
    jinja.filters.update(
        counted=text.counted,
        day=text.day_text,
        listed=text.listed,
        ordinal=figures.ordinal,
        points=figures.points,
        tie_break=figures.tie_break,
        rounded=rounded,
        signed=figures.signed,
    )
    jinja.globals.update(
        Permission=Permission,
        draw_chart=chart.draw_chart,
        shown_change=shown_change,
        span=text.span_text,
        this_page=this_page,
    )
    app.context_processor(_page_context)


def _page_context() -> dict[str, Any]:
    actor = g.get("actor")
    return {"account": signed_in_account(), "club": actor.club if actor else None, "viewer": g.get("viewer")}
