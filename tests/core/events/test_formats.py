"""A format is one rules object, and nothing outside its package asks which one a section has."""

import ast
import re
from pathlib import Path

import pytest

from rookready.base.terms import Term
from rookready.core.clubs import audit
from rookready.core.events import formats
from rookready.core.events.formats import PairingRules, register, rules_of
from rookready.core.events.models import Kind
from rookready.core.events.seating import Seating
from tests.support.hall import Hall

ROOT = Path(__file__).parents[3]
FORMATS_FOLDER = ROOT / "rookready/core/events/formats"


class Alphabetical(PairingRules):
    key = "alphabetical"
    title = Term("format.made_up_alphabetical", "Alphabetical")
    description = "Alphabetical: the last name meets the first"
    position = 25

    def pair(self, club, round_, strengths):
        players = sorted(self.free_players(round_.section), key=lambda entry: entry.name)
        return [Seating(players[-1 - index], players[index]) for index in range(len(players) // 2)]

    def round_count(self, section):
        return 1


@pytest.fixture
def own_register(monkeypatch):
    monkeypatch.setattr(formats.rules, "_formats", dict(formats.rules._formats))


def test_a_new_format_is_offered_and_pairs_by_its_own_rule(kit, own_register):
    register(Alphabetical())
    hall = Hall.tournament(kit, ["Cy", "Ann", "Di", "Bo"])
    director = kit.signed_in("director")
    offered = director.get(f"{hall.url}/pairing").soup.select("[name=format]")
    assert [each["value"] for each in offered] == [
        "swiss",
        "alphabetical",
        "round robin",
        "double round robin",
        "any order",
        "double any order",
        "by hand",
    ]

    choices = {"format": "alphabetical", "rating_system": "-", "bye_result": "bye 1", "first_colour": "lot"}
    desk = director.post(f"{hall.url}/pairing", choices, follow_redirects=True)
    assert "4 players · Alphabetical · 1 round" in desk.words
    assert ["Format", "Swiss", "Alphabetical"] in audit.wording_of(audit.whole_log(kit.club)[-1]).changes

    desk = director.post(f"{hall.url}/pair", {"number": 1}, follow_redirects=True)
    assert hall.boards == [("Di", "Ann"), ("Cy", "Bo")]
    assert desk.select("button[aria-label='Di won with White']")
    hall.finish()
    desk = director.post(f"{hall.url}/pair", {"number": 2}, follow_redirects=True)
    assert "Every round has been paired." in desk.words


def test_a_format_must_say_how_it_pairs_and_have_a_key_of_its_own(own_register):
    class Silent(PairingRules):
        key = "silent"

    class Impostor(Alphabetical):
        key = "swiss"

    with pytest.raises(TypeError, match="pair"):
        Silent()
    with pytest.raises(ValueError, match="two formats have the key swiss"):
        register(Impostor())


def test_new_sections_store_the_released_keys(kit):
    night = kit.event("2025-03-04", complete=False).sections[0]
    assert (night.format, str(rules_of(night).title)) == ("night", "By strength")
    assert [rules.key for rules in formats.offered_for(night)] == ["night", "by hand"]


def a_format_is_named():
    """Matches a format's constant, class or key. "night" is left out, since it is also a kind of event."""
    every = formats.rules._formats.values()
    classes = [type(rules).__name__ for rules in every]
    constants = [re.sub(r"(?<!^)(?=[A-Z])", "_", name).upper() for name in classes]
    keys = [rules.key for rules in every if rules.key not in list(Kind)]
    return rf"\b({'|'.join(classes + constants)})\b|[\"']({'|'.join(keys)})[\"']"


#: Matches a section's format, or the key of its rules.
A_SECTIONS_FORMAT = r"[sS]ection\w*(\[\w+\])?\.format\b|(rules|rules_of\(.*\))\.key\b"


def questions_in_python(source):
    """The lines that compare with a format, match on one or look something up by one."""
    asks = re.compile(f"{a_format_is_named()}|{A_SECTIONS_FORMAT}")
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Compare):
            operands = [node.left, *node.comparators]
            if all(ast.unparse(each).endswith(".format") for each in operands):
                continue  # whether two sections have the same format names none
        elif isinstance(node, ast.Match):
            operands = [node.subject]
        elif isinstance(node, ast.Subscript):
            operands = [node.slice]
        elif isinstance(node, ast.Call) and re.search(r"^isinstance$|\.(get|in_)$", ast.unparse(node.func)):
            operands = node.args
        else:
            continue
        if any(asks.search(ast.unparse(each)) for each in operands):
            yield node.lineno


@pytest.mark.parametrize(
    "question",
    [
        'section.format == "night"',
        "rules_of(section) is SWISS",
        "isinstance(rules, RoundRobin)",
        'chosen in ("swiss", "by hand")',
        "WORDS[section.format]",
        "WORDS.get(rules.key)",
    ],
)
def test_the_search_for_such_questions_finds_them(question):
    assert list(questions_in_python(question)) == [1]


def test_nothing_outside_the_package_asks_which_format_a_section_has():
    found = []
    for path in (ROOT / "rookready").rglob("*.py"):
        source = path.read_text(encoding="utf-8")
        if FORMATS_FOLDER not in path.parents and re.search("format|rules", source):
            found += [f"{path}:{line}" for line in questions_in_python(source)]
    asks = re.compile(rf"{A_SECTIONS_FORMAT}|[\"'](swiss|(double )?round robin|by hand)[\"']")
    for path in [*(ROOT / "templates").rglob("*.html"), *(ROOT / "rookready/static/css").glob("*.css")]:
        if asks.search(path.read_text(encoding="utf-8")):
            found.append(str(path))
    assert found == []
