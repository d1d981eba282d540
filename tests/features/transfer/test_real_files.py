"""Tournament files as other programs wrote them."""

import io
import shlex
from collections import Counter
from datetime import date

import pytest

from rookready.core.events.models import Game
from rookready.core.events.results import FORFEITS, PLAYED, Result
from rookready.core.identity.models import ImportRecord
from rookready.features.transfer.importing.undo import undo_import
from rookready.sdk import Refusal
from tests.features.transfer.test_import_games import events
from tests.features.transfer.test_undo import everything

GAMES = {
    "trf/gros_2010_javafo.trf": 89,
    "trf/icu_armstrong_2011.trf": 522,
    "trf/icu_armstrong_2012_with_bom.trf": 1,
    "trf/icu_bunratty_major_2011.trf": 158,
    "trf/icu_bunratty_masters_2011.trf": 97,
    "trf/icu_irish_intermediate_champs_2011.trf": 44,
    "trf/lichess_swiss_2020_06.trf": 56,
    "trf/synthetic_sharly_trf26.trf": 34,
    "trf/synthetic_swissmanager_2026_retyped.trf": 10,
    "pgn/ilmenau_club_ch_2024_r1.pgn": 11,
    "pgn/ilmenau_club_ch_2024_r2.pgn": 11,
    "pgn/lichess_broadcast_uzchess_2025.pgn": 45,
    "pgn/lichess_user_export_2024.pgn": 8,
    "pgn/sapporo_2017HokkaidoCh_PGN_NoAnalysis.pgn": 39,
    "pgn/sapporo_HokkaidoChessCh2025_NoAnalysis.pgn": 46,
    **{
        f"pgn/vega_best_in_the_west_2025_r{number}.pgn": games
        for number, games in enumerate([50, 52, 44, 50, 50], 1)
    },
}


#: How many results of some kinds each has, and something that must be said.
CROSSTABLES = {
    "crosstables/vega_best_in_the_west_2025_crosstable.html": (
        {"played": 246, "forfeits": 4},
        "Vega cuts names",
    ),
    "crosstables/vega_crosstable_retyped.txt": ({"played": 10, "forfeits": 2}, "10 games"),
    "crosstables/chess_results_ranking_first150.xlsx": ({"played": 425}, "407 cells name someone past"),
    "crosstables/synthetic_uscf_msa.txt": ({"played": 6, Result.FULL_BYE: 1, Result.HALF_BYE: 1}, "6 games"),
    "uscf/report/*": ({"played": 97, "forfeits": 1, Result.HALF_BYE: 36}, "97 games"),
}


def files(samples, pattern):
    return {path.name: path.read_bytes() for path in sorted(samples.glob(pattern))}


def played(kit):
    return sum(game.result in PLAYED for game in kit.all(Game))


@pytest.mark.parametrize("name", GAMES)
def test_each_file_gives_its_games_unasked_and_once(kit, samples, name):
    report = kit.import_games(files(samples, name))
    assert (played(kit), int(report.outcome.split()[0])) == (GAMES[name],) * 2
    assert kit.import_games(files(samples, name)).import_id is None


def test_a_file_without_a_date_asks_for_just_that(kit, samples):
    with pytest.raises(Refusal, match="no full date"):
        kit.import_games(files(samples, "pgn/dgt_*"))
    kit.import_games(files(samples, "pgn/dgt_*"), day=date(2023, 5, 6))
    assert played(kit) == 1


@pytest.mark.parametrize("name", ["pgn/hobsons_bay_handmade.pgn", "pgn/sapporo_empty_3bytes.pgn"])
def test_a_file_without_games_says_so(kit, samples, name):
    with pytest.raises(Refusal, match="holds no games"):
        kit.import_games(files(samples, name))


def test_five_rounds_in_five_files_are_one_tournament(kit, samples):
    kit.import_games(files(samples, "pgn/vega_*"))
    assert [event[1:] for event in events()] == [("tournament", "2025-08-30", "2025-08-31", 246)]


def by_page(admin, paths):
    attached = [(io.BytesIO(path.read_bytes()), path.name) for path in paths]
    reading = admin.post("imports", {"subject": "games", "files": attached}, follow_redirects=True)
    url = reading.request.path
    admin.post(url, reading.form_values | {"day": "2025-03-04"})
    preview = admin.submit(f"{url}/names")
    [digest] = preview.select("[name=digest]")  # so nothing was left to ask
    admin.post(f"{url}/save", {"digest": digest.get("value")})
    return preview.words


@pytest.mark.one_database
@pytest.mark.parametrize("way", ["page", "command"])
@pytest.mark.parametrize("pattern", CROSSTABLES)
def test_each_crosstable_gives_its_games_and_an_undo_leaves_nothing(kit, rookready, samples, pattern, way):
    kit.enable("federation", systems=["uscf", "fide"])
    admin = kit.signed_in("admin") if way == "page" else None
    before = everything(kit)
    paths = sorted(samples.glob(pattern))
    if way == "page":
        said = by_page(admin, paths)
    else:
        names = shlex.join(map(str, paths))
        said = rookready(f"import games {names} --club north --add-members --date 2025-03-04").output
    expected, remark = CROSSTABLES[pattern]
    found = Counter(
        "played" if game.result in PLAYED else "forfeits" if game.result in FORFEITS else game.result
        for game in kit.all(Game)
    )
    assert {kind: found[kind] for kind in expected} == expected
    assert remark in said
    assert "Warning" not in said
    [record] = kit.all(ImportRecord)
    undo_import(kit.actor, record)
    assert everything(kit) == before
