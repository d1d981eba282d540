"""Each small file in the samples' `cases/` gives its right answer, on the pages and by command."""

import io
import re
import shlex
from collections import Counter

import pytest

from rookready.base.web.forms import field_name
from rookready.core.events.models import Event, Game
from rookready.core.jobs.queue import job_queue
from rookready.core.members.models import Member
from rookready.core.members.service import MemberDetails, add_member
from rookready_federation.federations import Kind
from tests.support.federation_lists import history

pytestmark = pytest.mark.one_database

DAY = "2025-03-04"


class ByCommand:
    """Imports files, and returns all that was said about them."""

    def __init__(self, rookready, folder):
        self.rookready = rookready
        self.folder = folder

    def run(self, command, files, options, refused=False):
        paths = [str(self.folder / name) for name in files.split()]
        return self.rookready(f"{command} {shlex.join(paths + options)} --club north", refused=refused).output

    def members(self, file):
        return self.run("import members", file, [])

    def games(self, files, *, columns=None, words=None, overlap=None, **choices):
        options = ["--add-members"]
        for name, value in choices.items():
            flag = "--date" if name == "day" else f"--{name.replace('_', '-')}"
            options += [flag] if value is True else [flag, value]
        for label, meaning in (columns or {}).items():
            options += ["--column", f"{label}={meaning}"]
        said = ""
        if words or overlap:
            said = self.run("import games", files, options, refused=True)
            assert ("--overlap" if overlap else "--word") in said
        for word, meaning in (words or {}).items():
            options += ["--word", f"{word}={meaning}"]
        if overlap:
            options += ["--overlap", overlap]
        return said + self.run("import games", files, options)

    def fide_list(self, file):
        self.run("federation import fide", file, ["--kind", "standard"])


class ByPage:
    """Does the same through the steps of the pages."""

    def __init__(self, admin, folder):
        self.admin = admin
        self.folder = folder

    def attached(self, name):
        return io.BytesIO((self.folder / name).read_bytes()), name

    def members(self, file):
        return self.finish(self.upload("members", file))

    def upload(self, subject, files):
        """The reading step."""
        attached = [self.attached(name) for name in files.split()]
        return self.admin.post("imports", {"subject": subject, "files": attached}, follow_redirects=True)

    def send(self, page, **changes):
        values = {key: value for key, value in (page.form_values | changes).items() if value is not None}
        return self.admin.open(page.request.path, method="POST", data=values, follow_redirects=True)

    def games(self, files, *, columns=None, words=None, overlap=None, **choices):
        page = self.upload("games", files)
        if choices:
            page = self.send(page, **choices)
        if columns:
            page = self.send(page, **{field_name("column", label): value for label, value in columns.items()})
        if words:
            assert page.texts("label[for^=meaning-] strong") == list(words)
            page = self.send(page, word=list(words), meaning=list(words.values()))
        return self.finish(page, overlap)

    def finish(self, reading, overlap=None):
        url = reading.request.path
        pages = [reading, self.admin.submit(f"{url}/names")]
        assert bool(pages[-1].select("[name=overlap]")) == bool(overlap)
        if pages[-1].request.path.endswith("/questions"):
            pages.append(self.send(pages[-1], overlap=overlap))
        [digest] = pages[-1].select("[name=digest]")
        self.admin.post(f"{url}/save", {"digest": digest.get("value")})
        return " ".join(page.words for page in pages)

    def fide_list(self, file):
        url = self.admin.post("plugins/federation/overview", {"file": self.attached(file)}).location
        if "kind" in self.admin.get(url).form_values:
            url = self.admin.submit(url, follow=False, kind="standard").location
        job_queue().run_next()
        self.admin.submit(url)


@pytest.fixture
def by_page(admin, samples):
    return ByPage(admin, samples / "cases")


@pytest.fixture(params=["command", "page"])
def bring(request, kit, rookready, samples):
    if request.param == "page":
        return request.getfixturevalue("by_page")
    return ByCommand(rookready, samples / "cases")


def members(kit):
    return {member.name: member for member in kit.all(Member) if member.account_id is None}


def games(kit):
    """Each game as "Ora 1-0 Ivo", by first names."""
    lines = []
    for game in kit.all(Game):
        white, *black = [entry.name.split()[0] for entry in (game.white, game.black) if entry]
        lines.append(" ".join([white, game.result, *black]))
    return sorted(lines)


FIVE = ["Edo Wold", "Ivo Tarn", "Ora Quill", "Pia Rusk", "Ulla Vane"]
FOUR = FIVE[1:]
FIRST_NAMES = ["Ivo", "Ora", "Pia"]
WINNER_COLUMNS = {"column 2": "winner", "column 3": "loser", "column 4": "result", "column 5": "date"}
#: By file: the choices that it needs, its games and its members.
GAME_FILES = {
    "placeholder-opponent-a.csv": (
        {"day": DAY},
        ["Edo bye 1/2", "Fen bye 0", "Ora 1-0 Ivo", "Ulla 1/2-1/2 Pia"],
        [*FIVE, "Fen Yarrow"],
    ),
    "name-with-numbers-a.csv": ({"day": DAY}, ["Edo bye 1", "Ora 1-0 Ivo", "Pia 0-1 Ulla"], FIVE),
    "both-sides-a.csv": (
        {},
        ["oquill 1-0 itarn", "prusk 0-1 itarn", "prusk 1/2-1/2 oquill"],
        ["itarn", "oquill", "prusk"],
    ),
    "own-result-words-a.csv": (
        {"words": {"def-1": "-/+", "tbc": "skip", "w/o-def": "+/-"}},
        ["Ora 1-0 Ivo", "Pia -/+ Ulla", "Ulla +/- Ora"],
        FOUR,
    ),
    "winner-column-a.csv": (
        {"no_headings": True, "columns": WINNER_COLUMNS, "words": {"stalemate": "draw"}},
        ["Ivo 1-0 Pia", "Ora 1-0 Ivo", "Pia 1/2-1/2 Ora"],
        FIRST_NAMES,
    ),
    "crosstable-a.csv": (
        {"day": DAY},
        ["itarn 0-1 oquill", "oquill 1-0 prusk", "prusk 1/2-1/2 uvane", "uvane 0-1 itarn"],
        ["itarn", "oquill", "prusk", "uvane"],
    ),
    "grid-a.csv": ({"day": DAY}, ["Ivo 1-0 Pia", "Ora 1-0 Ivo", "Ora 1/2-1/2 Pia"], FOUR[:3]),
    "text-lines-a.txt": ({"day": DAY}, ["Ivo 1/2-1/2 Pia", "Ora 1-0 Ivo", "Pia 0-1 Ora"], FIRST_NAMES),
    "web-page-a.html": ({"day": DAY}, ["Ora 1-0 Ivo"], FOUR[:2]),
}


@pytest.mark.parametrize("file", GAME_FILES)
def test_a_file_gives_its_games_and_members(kit, bring, file):
    choices, right_games, right_members = GAME_FILES[file]
    bring.games(file, **choices)
    assert (games(kit), sorted(members(kit))) == (right_games, sorted(right_members))


SHEET = "overlap-sheet-a.csv"
PGN = "overlap-games-a.pgn"


@pytest.mark.parametrize(("first", "then"), [("", f"{SHEET} {PGN}"), (SHEET, PGN), (PGN, SHEET)])
def test_a_sheet_and_a_pgn_of_the_same_games_count_once(kit, bring, samples, first, then):
    if first:
        kit.import_games({first: (samples / "cases" / first).read_bytes()})
    assert "2 games look like others" in bring.games(then, overlap="same")
    assert games(kit) == ["Ivo 1-0 Pia", "Ora 1-0 Ivo", "Pia 1/2-1/2 Ulla", "Ulla 0-1 Ora"]


def test_two_files_of_one_day_can_be_different_games(kit, bring):
    bring.games("same-day-first.csv", day=DAY)
    bring.games("same-day-a.csv", day=DAY, overlap="different")
    assert games(kit) == ["Ora 0-1 Ivo", "Ora 1-0 Ivo", "Pia 0-1 Ulla", "Pia 1-0 Ora", "Ulla 1-0 Ivo"]


def test_namesakes_are_asked_about_for_each_line(kit, by_page):
    one, other = (add_member(kit.actor, MemberDetails("Edo", "Wold")).id for _ in range(2))
    reading = by_page.upload("games", "namesakes-a.csv")
    url = reading.request.path
    seats = list(dict.fromkeys(re.findall(r'name="(who-\w+)"', by_page.admin.get(f"{url}/names").text)))[:4]
    page = by_page.admin.submit(f"{url}/names", **dict(zip(seats, (one, one, one, other), strict=True)))
    assert "Edo Wold has 2 games in round 1" in page.words
    by_page.admin.submit(f"{url}/names", **{seats[1]: other})
    by_page.finish(reading)
    first, second, third = kit.all(Game)
    seated = [entry.member_id for entry in (first.white, second.black, third.white, third.black)]
    assert seated == [one, other, one, other]


def test_a_trfs_byes_are_found_in_its_points(kit, bring):
    bring.games("trf-points-a.trf")
    points = Counter()
    for game in kit.all(Game):
        for entry, score in zip((game.white, game.black), game.result.points, strict=True):
            if entry:
                points[entry.name] += score
    assert points == {"Ora Quill": 2, "Ivo Tarn": 1, "Pia Rusk": 0.5}
    assert [game for game in games(kit) if "bye" not in game] == ["Ora 1-0 Ivo", "Pia 0-1 Ora"]


def test_a_trfs_absent_players_are_not_paired(kit, bring, rookready):
    bring.games("trf-absent-a.trf", in_progress=True)
    [event] = kit.all(Event)
    boards = rookready(f"event pair {event.id} --club north").stdout
    paired = [name for name in sorted(members(kit)) if name in boards]
    assert paired == ["Edo Wold", "Ora Quill", "Pia Rusk", "Ulla Vane"]


def test_capitals_mark_a_surname(kit, bring):
    bring.members("surname-capitals-a.csv")
    assert [member.first_name for member in members(kit).values()] == ["Maé", "Noé"]


def test_the_surname_can_be_said_to_come_first(kit, bring):
    bring.games("surname-first-a.pgn", name_order="surname-first")
    assert [member.first_name for member in members(kit).values()] == ["Злата", "Мирон"]


def test_the_reading_step_shows_how_names_were_split(by_page):
    page = by_page.upload("games", "surname-first-a.pgn")
    assert page.select("select[name=name_order]")
    assert not page.select("details select[name=name_order]")
    assert re.search("[Ss]urnames?:? .?Злата", page.words)


def test_nil_nil_is_doubted_where_a_file_has_no_draws(kit, bring):
    said = bring.games("nil-nil-draw-a.csv")
    assert ("1 thing to check" if isinstance(bring, ByPage) else "Warning: ") in said
    assert games(kit) == ["Ivo -/- Pia", "Ora 1-0 Ivo", "Pia -/- Ulla"]


def test_one_bad_cell_gets_a_note(kit, bring):
    said = bring.members("roster-one-cell-a.csv")
    ratings = {name: member.club_rating for name, member in members(kit).items()}
    assert ratings == {"Ora Quill": 1710, "Ivo Tarn": None, "Pia Rusk": None}
    assert "“50”" in said


def test_sub_headings_and_footers_are_no_members(kit, bring):
    bring.members("roster-not-people-a.csv")
    assert {name: member.parent_emails for name, member in members(kit).items()} == {
        "Ora Quill": ["one@example.org", "two@example.org"],
        "Ivo Tarn": ["three@example.org"],
        "Pia Rusk": [],
    }


def test_french_headings_are_read(kit, bring):
    bring.members("headings-a.csv")
    [member] = members(kit).values()
    assert (member.first_name, member.last_name, member.club_rating) == ("Maé", "Quillon", 1400)


@pytest.mark.parametrize(
    ("file", "oras_rating"), [("fide-overflow-a.txt", "2101"), ("fide-inactive-a.txt", "2200 (inactive)")]
)
def test_a_fide_list_gives_its_ratings(kit, bring, file, oras_rating):
    kit.enable("federation", systems=["fide"])
    bring.members("fide-roster.csv")
    bring.fide_list(file)
    ratings = [history(kit, name, "fide").latest(Kind.STANDARD).in_full for name in ("Ora Quill", "Ivo Tarn")]
    assert ratings == [oras_rating, "1800"]
