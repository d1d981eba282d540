"""Whatever one plugin does wrong, the club goes on, and its admins learn which plugin it was."""

import sys
from decimal import Decimal
from importlib.metadata import EntryPoint, entry_points
from urllib.parse import urlsplit

import pytest

from rookready.base.database import db, transaction
from rookready.core.clubs.models import ClubPlugin
from rookready.core.plugins.registry import PluginRegistry
from rookready.core.plugins.service import dismiss_failure
from rookready.sdk import Rating, Refusal
from tests.support.kit import ClubKit

SOUND_PLUGIN = """
import sys, wtforms
from rookready import sdk

def boom(*args, **kwargs):
    raise RuntimeError("<b>boom</b>")

class Settings(wtforms.Form):
    size = sdk.WholeNumberField("Size", 1, 9, default=1)

class Count(sdk.Calculator):
    def start(self, rating): return rating
    def play(self, own, opponent, score, day): return own + score
    def expected(self, own, opponent, day): return 0.5
    def rating(self, state, day): return sdk.Rating(state)

rookready_describe = sdk.hookimpl(lambda: sdk.Description("Shaky", "For testing."))
rookready_settings_form = sdk.hookimpl(lambda: Settings)
rookready_calculator = sdk.hookimpl(lambda: Count())
"""
FAULTS = {
    "raises on import": ("boom()", "failed to load. RuntimeError: <b>boom</b>"),
    "exits on import": ("sys.exit(3)", "failed to load. SystemExit"),
    "has a syntax error": ("def", "failed to load. SyntaxError"),
    "misspells a hook": ("rookready_calculater = rookready_calculator", "rookready_calculater"),
    "wants an unknown argument": (
        "rookready_calculator = sdk.hookimpl(lambda club: Count())",
        "{'club'}",
    ),
    "has no description": ("del rookready_describe", "must return a Description"),
    "forgets the mark": ("rookready_calculator = lambda: Count()", "must be marked with @hookimpl"),
    "nests fields": ("Settings.more = wtforms.FieldList(wtforms.StringField())", "use SelectMultipleField"),
    "takes a reserved name": ("Settings.values = wtforms.StringField()", "can't be called values"),
    "raises making its calculator": ("Count.__init__ = boom", "failed in its calculator. RuntimeError"),
    "gives no calculator": ("rookready_calculator = sdk.hookimpl(lambda: 7)", "must return a Calculator"),
    "raises in a game": (
        "Count.play = boom",
        "calculator. RuntimeError: <b>boom</b> (shaky_plugin.py, line 6)",
    ),
    "returns NaN": ("Count.play = lambda *_: float('nan')", "not nan"),
    "returns infinity": ("Count.play = lambda *_: float('inf')", "not inf"),
    "returns a NaN band": ("Count.rating = lambda *_: sdk.Rating(1200, float('nan'))", "not nan"),
    "returns a bare number": ("Count.rating = lambda *_: 1200", "must return a Rating"),
    "expects NaN": ("Count.expected = lambda *_: float('nan')", "not nan"),
    "names an unknown list": ("Count.lists = {'fast': 'Fast'}", "not a key of lists"),
    "raises in its panel": ("rookready_history_panel = sdk.hookimpl(lambda: boom())", "failed in its panel"),
    "lacks its template": (
        "rookready_history_panel = sdk.hookimpl(lambda: sdk.Partial('x'))",
        "TemplateNotFound",
    ),
    "raises explaining": (
        "rookready_explanation = sdk.hookimpl(lambda: boom())",
        "failed in its explanation",
    ),
    "raises validating": ("Settings.validate_size = boom", "failed in its settings"),
    "raises drawing its form": ("Settings.size.kwargs['widget'] = boom", "failed in its settings form"),
    "raises in its member fields": (
        "rookready_member_fields = sdk.hookimpl(lambda: boom())",
        "in its member fields",
    ),
    "raises in its page": (
        "rookready_actions = sdk.hookimpl(lambda: sdk.Actions([sdk.Page('start', 'Start', boom)]))",
        "failed in its page",
    ),
    "has a broken migration": (
        "import pathlib; folder = pathlib.Path(__file__).with_name('scripts'); folder.mkdir()\n"
        "(folder / 'one.py').write_text('revision, down_revision = \"1\", None\\ndef upgrade(): 1 / 0')\n"
        "rookready_migrations = sdk.hookimpl(lambda: folder)",
        "failed to load. ZeroDivisionError",
    ),
    "is uninstalled": (None, "is no longer installed"),
}
#: One plugin fails before it has described itself, and the other after.
CRAWLED_LOAD_FAULTS = {"raises on import", "has a broken migration"}


@pytest.fixture
def plugin_registry(fault, tmp_path, monkeypatch):
    points = list(entry_points(group="rookready"))
    if (code := FAULTS[fault][0]) is not None:
        (tmp_path / "shaky_plugin.py").write_text(SOUND_PLUGIN + code)
        monkeypatch.syspath_prepend(tmp_path)
        points.append(EntryPoint("shaky", "shaky_plugin", "rookready"))
    yield PluginRegistry(points)
    sys.modules.pop("shaky_plugin", None)


@pytest.fixture
def club(elo_kit):
    """The club turned the plugin on while it still worked."""
    with transaction():
        db.session.add(ClubPlugin(club_id=elo_kit.club.id, name="shaky", enabled=True, settings={"size": 3}))
    elo_kit.event("2025-01-07", ("Ann", "Bo", "1-0"))
    return elo_kit


def kind_of_page(url):
    """Pages differ here by their address and their rating system. Sorting by the plugin's rating calls it too."""
    parts = urlsplit(url)
    return parts.path, "shaky" in parts.query and parts.query


def pages_to_try(visitor, fault, plugin_registry):
    """A plugin that didn't load is never called, so pages differ only in the cause that they give."""
    plugin = plugin_registry.plugins.get("shaky")
    if plugin and plugin.load_error and fault not in CRAWLED_LOAD_FAULTS:
        pages = [visitor.get(path) for path in ("", "ratings", "settings/plugins")]
        assert [page.status_code for page in pages] in ([200, 200, 200], [200, 200, 403])
        return pages
    return visitor.crawl(kind_of_page)


@pytest.mark.slow
@pytest.mark.parametrize("fault", FAULTS)
@pytest.mark.one_database
def test_every_page_and_result_entry_work_and_the_admin_is_told(club, fault, plugin_registry, caplog):
    admin, ann = club.signed_in("admin"), club.signed_in("member", "Ann")
    members_pages, admins_pages = (
        " ".join(page.text for page in pages_to_try(visitor, fault, plugin_registry))
        for visitor in (ann, admin)
    )
    assert "boom" not in members_pages
    assert "<b>boom" not in admins_pages
    assert admin.get("time-control?time_control=5", htmx=True).status_code == 200

    event = club.event("2025-01-14", ("Ann", "Bo", None), complete=False)
    admin.submit(f"games/{event.games[0].id}/edit", result="0-1")
    admin.post(f"events/{event.id}/complete")
    assert admin.get("ratings?system=elo").texts("tbody .rating") == ["1202", "1198"]
    assert "1198" in admin.get("coaching").words

    for path in ("", "settings/plugins"):
        (notice,) = admin.get(path).texts("main .notice.error:not([hidden])")
        assert notice.startswith("The plugin shaky ")
        assert FAULTS[fault][1] in notice
    logged = " ".join(
        record.getMessage() for when in ("setup", "call") for record in caplog.get_records(when)
    )
    assert "The plugin shaky failed" in logged or fault == "is uninstalled"

    admin.post("settings/plugins/shaky/disable")
    assert club.club.plugins[1].settings == {"size": 3}
    assert admin.get("").texts("main .notice.error:not([hidden])") == []


@pytest.mark.parametrize("fault", ["raises in its panel"])
def test_a_failure_that_only_a_member_met_reaches_the_admin_and_no_other_club(app, club):
    other = ClubKit(app, "south")
    other.enable("shaky")
    panel = club.signed_in("member", "Ann").get("members/1/history/shaky", htmx=True)
    assert "Shaky can't be shown just now" in panel.words
    admin = club.signed_in("admin")
    assert "failed in its panel" in admin.get("").words
    assert "failed" not in other.signed_in("admin").get("").words
    dismiss_failure(club.actor, "shaky")
    assert "failed" not in admin.get("").words


@pytest.mark.parametrize("fault", ["raises on import", "raises validating", "returns NaN"])
def test_commands_refuse_by_the_plugins_name(club):
    with pytest.raises(Refusal, match="The plugin shaky failed"):
        club.enable("shaky")
        club.ratings("shaky")


def test_two_packages_with_one_name_are_both_refused():
    registry = PluginRegistry(
        [EntryPoint("elo", module, "rookready") for module in ("rookready_kliwe", "rookready_elo")]
    )
    assert "rookready_elo and rookready_kliwe both claim this name" in registry.plugins["elo"].load_error


def test_a_decimal_is_taken_as_the_number_that_it_is():
    rating = Rating(Decimal("1200.5"), Decimal(50))
    assert (str(rating), rating.bottom, type(rating.value)) == ("1201 ±50", 1150.5, float)
