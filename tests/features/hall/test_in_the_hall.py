from datetime import date

import pytest

from rookready.core.events.models import Event
from rookready.core.members.links import add_guardian
from rookready.features.hall.arrivals import walk_in
from rookready.features.hall.boards import swap_colours
from tests.support.hall import Hall, names
from tests.support.visitor import Visitor


@pytest.fixture
def game(elo_kit):
    hall = Hall.night(elo_kit, ["Ann", "Bo"], elo_kit.club.playing_day())
    hall.pair()
    game = hall.round.games[0]
    if game.white.name != "Ann":
        swap_colours(elo_kit.actor, game, game.version)
    return game


def send(visitor, game, what, result, version=None):
    data = {"result": result, "version": version or game.version}
    return visitor.post(f"games/{game.id}/{what}", data, htmx=what == "result", follow_redirects=True)


def test_two_phones_enter_different_results_for_one_board(kit, game):
    first, second, seen = kit.signed_in("director"), kit.signed_in("admin"), game.version
    send(first, game, "result", "1-0", seen)
    assert send(second, game, "result", "1-0", seen).texts("[role=alert]:not(.unsaved), [data-undo]") == []
    page = send(second, game, "result", "0-1", seen)
    assert ("It is now Ann – Bo: white won. Make it 0–1" in page.words, game.result) == (True, "1-0")
    page = send(second, game, "result", "0-1", page.soup.select_one("[name=version]")["value"])
    assert (game.result, page.soup.select_one("[data-undo]")["value"]) == ("0-1", "1-0")


def test_a_report_counts_once_the_opponent_confirms_it(kit, game):
    ann, bos_parent = kit.signed_in("member", "Ann"), kit.signed_in("guardian", "Bo")
    assert "Your board 1 White against Bo" in ann.get("").words
    for _ in range(2):
        assert "It counts once" in send(ann, game, "report", "1-0").words
    assert game.result is None
    assert "Bo: board 1 Black against Ann The other side reports: Bo lost" in bos_parent.get("").words
    assert "Bo lost: 1–0" in send(bos_parent, game, "report", "1-0").words
    assert "tell the director" in send(bos_parent, game, "report", "0-1").words
    assert game.result == "1-0"


def test_a_director_settles_reports_that_differ(kit, game):
    send(kit.signed_in("member", "Ann"), game, "report", "1-0")
    assert "That differs" in send(kit.signed_in("member", "Bo"), game, "report", "1/2-1/2").words
    director = kit.signed_in("director")
    desk = director.get(f"sections/{game.round.section_id}/desk")
    assert desk.texts(".board .notice.warning") == [
        "Ann reports 1–0. Confirm 1–0",
        "Bo reports ½–½. Confirm ½–½",
    ]
    send(director, game, "result", "1/2-1/2")
    assert (game.result, game.white_says) == ("1/2-1/2", None)


def test_nobody_confirms_their_own_report_or_reports_anothers_game(kit, game):
    parent = kit.signed_in("guardian", "Ann")
    add_guardian(kit.actor, kit.member("Bo"), kit.member("Ann").guardians[0])
    for _ in range(2):
        send(parent, game, "report", "1-0")
    assert (game.result, send(kit.signed_in("member", "Cy"), game, "report", "1-0").status_code) == (
        None,
        403,
    )


def test_a_report_does_not_outlive_a_swap_of_colours(kit, game):
    ann, bo, seen = kit.signed_in("member", "Ann"), kit.signed_in("member", "Bo"), game.version
    send(ann, game, "report", "1-0")
    swap_colours(kit.actor, game, seen)
    assert "Not saved" in send(bo, game, "report", "1-0", seen).words
    assert (game.white_says, game.black_says) == (None, None)


def test_the_public_link_hides_ratings_and_juniors_and_can_be_revoked(app, elo_kit):
    app.config["BASE_URL"] = "http://localhost"
    kit, today = elo_kit, elo_kit.club.today()
    kit.member("Ada Grownup", birth_date=date(today.year - 19, 1, 1), club_rating=1777)
    kit.member("Kim Lovelace", birth_date=date(today.year - 17, 1, 1))
    hall = Hall.tournament(kit, ["Ada Grownup", "Kim Lovelace", "Kim Lindqvist"])
    walk_in(kit.actor, hall.section, "Gil Oz Ferreira", joins=False, home_club="Hill School")
    hall.play()
    director, stranger = kit.signed_in("director"), Visitor(app)
    page = director.post(f"{hall.url}/public-link", follow_redirects=True)
    assert page.soup.select_one("svg.qr path")
    link = page.soup.select_one("#link")["value"].removeprefix("http://localhost")
    for visitor in (stranger, kit.signed_in("admin")):
        public = visitor.get(link)
        assert sorted(public.texts(".standings tbody th")) == [
            "Ada Grownup",
            "Gil F.",
            "Kim L. (1)",
            "Kim L. (2)",
        ]
        assert [
            secret
            for secret in ("1777", "Lovelace", "Lindqvist", "Ferreira", "Hill", "/members/")
            if secret in public.text
        ] == []
    director.post(f"{hall.url}/public-link", {"revoke": "yes"})
    director.post(f"{hall.url}/public-link")
    assert stranger.get(link).status_code == 404


def test_polling_phones_see_a_new_result_at_once_and_nothing_once_the_link_is_revoked(app, kit):
    hall = Hall.tournament(kit, ["Ada Ash", "Ben Birch"])
    hall.pair()
    director, phone = kit.signed_in("director"), Visitor(app)
    director.post(f"{hall.url}/public-link")
    link, game = f"/live/{kit.all(Event)[0].public_token}", hall.round.games[0]
    before = phone.get(link, htmx=True)
    director.post(f"games/{game.id}/result", {"result": "1-0", "version": game.version})
    assert ["White won" in page.words for page in (before, phone.get(link, htmx=True))] == [False, True]
    director.post(f"{hall.url}/public-link", {"revoke": "yes"})
    assert phone.get(link, htmx=True).status_code == 404


@pytest.mark.slow
def test_seventy_players_on_the_wall(kit):
    kit.import_members("name\n" + "\n".join(f"{name} {name[::-1]}" for name in names(70)))
    hall = Hall.tournament(kit, [f"{name} {name[::-1]}" for name in names(70)])
    hall.play(result="1/2-1/2")
    director = kit.signed_in("director")
    page = director.get(f"rounds/{hall.round.id}/print/pairings")
    assert [name.split()[1] for name in page.texts("tbody th")] == sorted(name[::-1] for name in names(70))
    assert (page.texts("thead th"), page.soup.select("nav")) == (["Name", "Board", "Colour", "Opponent"], [])
    assert director.get(f"rounds/{hall.round.id}/print/results").texts("td.result") == ["½–½"] * 35
    assert set(director.get(f"{hall.url}/print/standings").texts("tbody strong")) == {"½"}


def test_every_printout_has_its_title_in_the_head_that_each_page_repeats(elo_kit):
    hall = Hall.tournament(elo_kit, names(4))
    hall.play()
    director = elo_kit.signed_in("director")
    titles = {
        f"rounds/{hall.round.id}/print/pairings": "Cup · Round 1: pairings",
        f"rounds/{hall.round.id}/print/results": "Cup · Round 1: results",
        f"{hall.url}/print/standings": "Cup · Standings after round 1",
    }
    assert {url: director.get(url).texts("thead .page-title")[0] for url in titles} == titles
