"""A game whose colours aren't known counts like any other, and nothing claims a colour for it."""

import re
from datetime import date

import pytest

from rookready.core.events.formats import rules_of
from rookready.core.events.models import Game
from rookready.core.pairing.crosstable import Crosstable
from rookready.core.pairing.engine import break_ties
from rookready.core.pairing.night import Attendee
from rookready.features.insights.performance import results_of
from rookready.sdk import Cell, RatedGame
from rookready_whole_history.calculator import WholeHistory
from rookready_whole_history.parameters import Parameters
from tests.support.kit import ClubKit

DAY = date(2025, 3, 4)
GRID = ",Ann Ash,Bob Birch,Cyd Cedar\nAnn Ash,x,1,½\nBob Birch,0,x,1\nCyd Cedar,½,0,x\n"


def games_by_colour(kit, name):
    results = results_of(kit.club, kit.member(name).id)
    return results.with_white.games, results.with_black.games, results.without_colours.games


def test_from_a_grid_to_the_pages_the_exports_and_a_directors_edit(app, kit):
    kit.enable("whole_history")
    kit.import_games(GRID, day=DAY)
    admin = kit.signed_in("admin")
    [game] = [
        game for game in kit.all(Game) if {game.white.name, game.black.name} == {"Ann Ash", "Bob Birch"}
    ]
    section = game.round.section
    assert games_by_colour(kit, "Ann Ash") == (0, 0, 2)
    for url in (f"events/{section.event_id}", f"members/{game.white.member_id}/history/whole_history"):
        words = admin.get(url).words
        assert "Bob Birch" in words
        assert "White won" not in words
        assert "with White" not in words
    [crosstable] = admin.get(f"events/{section.event_id}").select("a[href*=crosstable]")
    page = admin.get(crosstable.get("href"))
    assert "Cyd Cedar" in page.words
    assert not re.search(r"\b(White|Black|[0-9][wb])\b", " ".join(page.texts("table")))
    table = rules_of(section).crosstable(section, for_export=True)
    assert {cell.colour for line in table.lines for cell in line} == {"-"}
    ratings = kit.ratings("whole_history")

    form = {"white": game.white_id, "black": game.black_id, "result": "1-0", "version": game.version}
    admin.post(f"games/{game.id}/edit", form | {"states_colours": "y"})
    assert games_by_colour(kit, "Ann Ash") == (1, 0, 1)
    # A win with White says less than a win with either colour.
    assert kit.ratings("whole_history")["Ann Ash"] < ratings["Ann Ash"]

    export = admin.get("games.csv").text
    assert sorted(line.rpartition(",")[2] for line in export.splitlines()) == [
        "colours known",
        "no",
        "no",
        "yes",
    ]
    other = ClubKit(app, "south")
    other.import_games(export)
    assert games_by_colour(other, "Ann Ash") == (1, 0, 1)


def test_a_rating_gives_no_edge_to_whoever_stands_first():
    def strengths(games):
        fit = WholeHistory().fit({}, [game.without_colours() for game in games])
        assert fit.calculator.parameters.white_advantage == pytest.approx(Parameters.white_advantage)
        return [fit.states[player][-1].strength for player in (1, 2, 3)]

    wins = [(1, 2), (1, 3), (2, 3), (1, 2)]
    winner_first = [RatedGame(winner, loser, 1, DAY) for winner, loser in wins]
    loser_first = [RatedGame(loser, winner, 0, DAY) for winner, loser in wins]
    assert strengths(winner_first) == pytest.approx(strengths(loser_first))


def test_pairings_and_tie_breaks_count_no_colour():
    attendee = Attendee(1, 1500)
    attendee.note_game("", opponent=2, nights_ago=0)
    assert (attendee.colour_lead, attendee.last_colours, attendee.met) == (0, "", {2: [0]})

    first = (Cell(2, "w", "=", colour_known=False), Cell(2, "b", "="))
    second = (Cell(1, "b", "=", colour_known=False), Cell(1, "w", "="))
    ranked = break_ties(Crosstable((first, second), rounds=2), ("BPG",), predetermined=False)
    assert ranked == ((1, (1.0,)), (2, (0.0,)))
