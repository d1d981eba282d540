from datetime import timedelta

import pytest

from rookready.base.database import db
from rookready.core.clubs.actions import club_transaction
from rookready.core.events.formats.any_order import ANY_ORDER
from rookready.core.events.models import EventPlan, Game, Kind, Round, Section
from rookready.core.events.results import Result
from rookready.features.hall.set_up import set_public
from tests.support.competitions import competition, scores
from tests.support.hall import Hall
from tests.support.public_site import open_site

FOUR = ["Ann Ash", "Bob Birch", "Cy Cedar", "Di Damson"]


def add_section(kit, event, name, white, black):
    with club_transaction(kit.club):
        section = Section(club_id=kit.club.id, name=name, rounds=[Round(club_id=kit.club.id, number=1)])
        event.sections.append(section)
    kit.game(section.rounds[0], white, black, "1-0")


def public_link(kit, event):
    set_public(kit.actor, event, True)
    return f"/live/{event.public_token}"


def test_the_public_link_lists_nobody_who_is_only_entered_or_is_away(kit):
    hall = Hall.tournament(kit, [*FOUR, "Ed Elm"], rounds=3)
    stranger, link = open_site(kit), public_link(kit, hall.event)
    assert "Ann" not in stranger.get(link).text
    with club_transaction(kit.club):
        (first,) = hall.section.rounds
        away = hall.entry("Ed Elm")
        first.games.append(
            Game(club_id=kit.club.id, board=1, white=away, result=Result.HALF_BYE, requested=True)
        )
    hall.pair()
    page = stranger.get(link)
    assert page.texts(".standings tbody th") == ["Ann A.", "Bob B.", "Cy C.", "Di D."]
    assert "Ed E" not in page.text


def test_only_events_that_have_begun_are_public(kit):
    tomorrow = kit.club.today() + timedelta(days=1)
    game = ("Ann Ash", "Bob Birch", "1-0")
    kit.event("2025-03-04", game, name="Played")
    kit.event("2025-02-04", game, name="Running", complete=False, kind=Kind.TOURNAMENT)
    draft, cancelled = (kit.event("2025-03-05", complete=False) for _ in range(2))
    casual = kit.event("2025-03-06", game)
    paired_ahead = kit.event(tomorrow, ("Ann Ash", "Bob Birch", None), complete=False)
    with club_transaction(kit.club):
        cancelled.plan = EventPlan(is_cancelled=True)
        casual.kind = Kind.CASUAL
    hidden = [event.id for event in (draft, cancelled, casual, paired_ahead)]
    stranger = open_site(kit)
    for path in ("results", ""):
        assert stranger.get(path).texts("a.row[href*=results] strong") == ["Running", "Played"]
    for path in ("results", "embed/results"):
        assert [stranger.get(f"{path}/{each}").status_code for each in hidden] == [404] * 4


def test_a_night_that_nobody_completed_is_not_under_way_for_ever(kit):
    game = ("Ann Ash", "Bob Birch", "1-0")
    forgotten = kit.event("2025-02-04", game, name="Forgotten", complete=False)
    kit.event("2025-03-04", game, name="Played")
    kit.event(kit.club.today(), game, name="Tonight", complete=False)
    stranger = open_site(kit)
    for path in ("results", ""):
        page = stranger.get(path)
        assert page.texts("a.row[href*=results] strong") == ["Tonight", "Played", "Forgotten"]
        assert page.texts("a.row[href*=results] .tag") == ["Under way"]
    assert "Under way" not in stranger.get(f"results/{forgotten.id}").words


def test_a_running_event_shows_each_result_as_it_comes(kit):
    hall = Hall.tournament(kit, FOUR, rounds=3)
    hall.play()
    hall.pair()
    stranger, path = open_site(kit), f"results/{hall.event.id}"
    assert stranger.get(path).select("#live")[0].get("hx-trigger") == "every 5s"
    games = f"{path}?show=games"
    assert stranger.get(games, htmx=True).texts("td.result .unseen") == ["No result yet"] * 2
    hall.finish("1/2-1/2")
    assert stranger.get(games, htmx=True).texts("td.result .unseen") == ["Draw"] * 2
    assert stranger.get(f"{games}&round=1").texts("#live h2") == ["Round 1"]
    crosstable = stranger.get(f"{path}?show=crosstable")
    assert crosstable.texts("tbody th") == ["1 Ann A.", "2 Bob B.", "3 Cy C.", "4 Di D."]
    assert crosstable.texts("tbody td:first-of-type") == ["1½", "1½", "½", "½"]
    hall.complete()
    assert not stranger.get(path).select("[hx-get], script")


def test_nothing_tells_of_a_coming_round_or_of_who_has_only_checked_in(kit):
    hall = Hall.tournament(kit, FOUR, rounds=3)
    hall.play()
    stranger = open_site(kit)
    paths = [f"results/{hall.event.id}?show={show}" for show in ("standings", "games", "crosstable")]
    before = [stranger.get(path).text for path in paths]
    link = public_link(kit, hall.event)
    on_phones = stranger.get(link, htmx=True).text
    series = competition(kit, "series", settings={"place_points": "10, 6, 3, 1"})
    by_places = scores(kit, series)
    with club_transaction(kit.club):
        next_week = kit.club.today() + timedelta(weeks=1)
        coming = Round(club_id=kit.club.id, number=2, played_on=next_week)
        hall.section.rounds.append(coming)
        away = hall.entry("Di Damson")
        coming.games.append(
            Game(club_id=kit.club.id, board=1, white=away, result=Result.HALF_BYE, requested=True)
        )
    assert [stranger.get(path).text for path in paths] == before
    assert stranger.get(link, htmx=True).text == on_phones
    assert scores(kit, series) == by_places
    hall.pair(next_week)
    assert len(hall.round.boards) == 1
    assert [stranger.get(path).text for path in paths] == before
    hall.arrive("Ed Elm")
    assert not any("Ed E" in stranger.get(path).text for path in paths)
    assert not db.session.new


def test_games_go_by_name_and_not_by_board(kit):
    event = kit.event("2025-03-04", ("Zed Top", "Yan Second", "1-0"), ("Abe Low", "guest Bea Lowest", "0-1"))
    page = open_site(kit).get(f"results/{event.id}?show=games")
    assert page.texts("tbody td:not(.result)") == ["Abe L.", "Bea L.", "Zed T.", "Yan S."]


@pytest.mark.every_case
@pytest.mark.parametrize(("is_chosen", "second"), [(False, "Section 2"), (True, "Under 10")])
def test_a_section_is_named_only_if_the_admin_chooses_and_never_by_a_rating(kit, is_chosen, second):
    hall = Hall.tournament(kit, FOUR, format=ANY_ORDER)
    with club_transaction(kit.club):
        hall.section.name = "U1400"
    kit.game(hall.section.rounds[0], "Ann Ash", "Bob Birch", "1-0")
    add_section(kit, hall.event, "Under 10", "Ed Elm", "Flo Fir")
    stranger = open_site(kit, shows_age_categories=is_chosen)
    for show in ("standings", "games", "crosstable"):
        page = stranger.get(f"results/{hall.event.id}?show={show}")
        assert [title.split(" · ")[0] for title in page.texts("#live h2")] == ["Section 1", second]
        assert ("U1400" in page.text, "Under 10" in page.text, "Birch" in page.text) == (
            False,
            is_chosen,
            False,
        )
    assert "U1400" not in stranger.get(public_link(kit, hall.event)).text
    alone = stranger.get(f"embed/results/{hall.event.id}?section=2")
    assert alone.texts("tbody th") == ["Ed E.", "Flo F."]


def test_the_reason_for_missing_tie_breaks_names_nobody(kit):
    event = kit.event("2025-03-04", ("Ann Ash", "Bob Birch", "1-0"), ("Cy Cedar", "Ann Ash", "0-1"))
    with club_transaction(kit.club):
        event.sections[0].tie_breaks = "BH"
    stranger = open_site(kit)
    for page in map(stranger.get, [f"results/{event.id}", public_link(kit, event)]):
        assert page.texts("tbody th") == ["Ann A.", "Bob B.", "Cy C."]
        assert "Ash" not in page.text
