"""No page has text that a translator can't reach."""

import re
from pathlib import Path

import jinja2
import pytest
from sqlalchemy import String, select, update

from rookready.base import translation
from rookready.base.database import Base, db
from rookready.core.clubs.actions import Actor
from rookready.core.clubs.models import Club
from rookready.core.clubs.service import find_club
from rookready.core.members.models import Member
from rookready.core.plugins.hooks import usable_plugin
from rookready.core.plugins.service import enable_plugin
from tests.base.routes.world import World
from tests.support.pseudo_language import PSEUDO, unmarked_texts, write_pseudo_catalogue

pytestmark = pytest.mark.one_database

ROOT = Path(__file__).parents[3]
#: The columns that hold what people typed, and not keys or English for the log.
TYPED_COLUMNS = re.compile(
    r"(?!sort_)(\w+_)?name|title|label|text|reason|venue|place|about|slug|consent|note|poster|welcome"
)
MARKED_PARAGRAPH = re.compile(r"{% trans .*?{% endtrans %}", re.DOTALL)
OTHER_SYSTEMS = ("glicko2", "kliwe", "whole_history")


@pytest.fixture(scope="module")
def pseudo_folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("pseudo")
    write_pseudo_catalogue(folder)
    return folder


@pytest.fixture
def pseudo_world(app, saved_world, pseudo_folder, monkeypatch):
    monkeypatch.setattr(translation, "CORE_CATALOGUES", pseudo_folder)
    north = Actor(find_club("north"), "The Admin")
    for system in OTHER_SYSTEMS:
        enable_plugin(north, usable_plugin(system), {})
    db.session.execute(update(Club).values(language=PSEUDO))
    db.session.commit()
    return World(app, saved_world)


def own_data():
    """A pattern for everything that the clubs' people have typed."""
    texts = set()
    for table in Base.metadata.sorted_tables:
        for column in table.columns:
            if isinstance(column.type, String) and TYPED_COLUMNS.fullmatch(column.name):
                for value in db.session.scalars(select(column).where(column != "")):
                    texts |= {" ".join(line.split()) for line in value.splitlines() if line.strip()}
    longest_first = sorted(texts, key=len, reverse=True)
    return re.compile(rf"(?<![A-Za-z])(?:{'|'.join(map(re.escape, longest_first))})(?![A-Za-z])")


def routes_of(world):
    routes = list(world.routes())
    for system in OTHER_SYSTEMS:
        routes += world.routes(values=world.values | {"system": system, "name": system})
    return [route for route in dict.fromkeys(routes) if not route.is_api]


@pytest.mark.slow
@pytest.mark.parametrize("who", ["admin", "member", "guardian", "signed out"])
def test_every_page_and_empty_form_is_wholly_in_the_pseudo_language(pseudo_world, who):
    data, found, pages = own_data(), {}, 0
    for route in routes_of(pseudo_world):
        if who not in route.allowed or (route.method == "POST" and not route.has_form):
            continue
        page = pseudo_world.request(who, route)
        assert page.status_code < 500, route
        if page.mimetype == "text/html" and not page.location:
            pages += 1
            for text in unmarked_texts(page.text, data):
                found.setdefault(text, route.endpoint)
    assert pages > 20
    assert not found, "\n".join(f"{endpoint}: {text[:150]}" for text, endpoint in found.items())


@pytest.mark.slow
def test_a_download_is_the_same_in_every_language(pseudo_world):
    north = find_club("north")
    for member in db.session.scalars(select(Member).where(Member.club_id == north.id)):
        member.first_name, member.last_name = "Al", "Lee"  # namesakes get labels, which are worded
    db.session.commit()
    files = {}
    for route in routes_of(pseudo_world):
        if route.method == "GET" and ("extension" in route.arguments or route.url.endswith(".trf")):
            url = route.url.replace("data.xlsx", "data.json").replace(".xlsx", ".csv")
            visitor = pseudo_world.visitor("admin")
            english, other = (visitor.get(url, headers={"Accept-Language": code}) for code in ("en", PSEUDO))
            if english.status_code == 200:
                assert other.text == english.text, url
                files[route.endpoint] = english.text
    assert len(files) >= 10
    assert any("Al Lee (no." in text for text in files.values())


@pytest.mark.slow
def test_the_crawl_notices_a_text_that_is_no_longer_marked(pseudo_world, monkeypatch):
    def found():
        return unmarked_texts(pseudo_world.visitor("admin").get("/nowhere").text, own_data())

    assert found() == []
    monkeypatch.setattr("rookready.base.web.error_pages._WORDS", {404: ("Lost", "Ask Kim Young")})
    assert {"Lost", "Ask Kim Young"} <= set(found())


def written_out(source):
    """A template's own HTML, with a digit in place of everything that it works out."""
    tokens = jinja2.Environment().lex(MARKED_PARAGRAPH.sub(" ", source))
    stand_ins = {"variable_begin": "0", "block_begin": " "}
    return "".join(text if kind == "data" else stand_ins.get(kind, "") for _line, kind, text in tokens)


def test_literal_text_is_found_in_elements_and_attributes():
    source = (
        '<p title="Hint">{{ gettext("Marked") }} as {{ name }}</p><img alt="{{ name }}"><code>uv run</code>'
    )
    assert unmarked_texts(written_out(source)) == ["Hint", "0 as 0"]


@pytest.mark.slow
def test_no_template_has_literal_text():
    """This reaches the branches that the crawl's club doesn't."""
    paths = [*ROOT.glob("templates/**/*.html"), *ROOT.glob("plugins/*/templates/**/*.html")]
    found = [
        f"{path.relative_to(ROOT)}: {text[:100]}"
        for path in sorted(paths)
        for text in unmarked_texts(f"<body>{written_out(path.read_text(encoding='utf-8'))}")
    ]
    assert not found, "\n".join(found)
