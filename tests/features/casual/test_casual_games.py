from datetime import timedelta

import pytest
from sqlalchemy import select

from rookready.app import create_app
from rookready.base.database import db, utc_now
from rookready.core.accounts.models import Account
from rookready.core.attendance.register import days_attended
from rookready.core.clubs.extras import CASUAL_GAMES, switch_extra
from rookready.core.competitions.models import Competition
from rookready.core.competitions.seasons import Season
from rookready.core.competitions.tables import table_of
from rookready.core.events.models import Event, Game, Kind
from rookready.core.identity.erasing import erase_member
from rookready.core.identity.merging import merge_members, undo_merge
from rookready.core.members.links import add_guardian
from rookready.features.casual.models import MAX_WAITING, CasualReport, CasualSettings
from rookready.features.casual.settings import set_rated
from rookready.features.casual.tasks import drop_old_reports
from rookready.features.server.backup.saving import write_backup
from rookready.sdk import Refusal
from tests.support.answers import meet_at_seven
from tests.support.competitions import competition
from tests.support.databases import every_row
from tests.support.grid import GridHall
from tests.support.kit import ClubKit, count


@pytest.fixture
def club(elo_kit, time_machine):
    time_machine.move_to(utc_now().replace(hour=15))
    switch_extra(elo_kit.actor, CASUAL_GAMES, on=True)
    set_rated(elo_kit.actor, rated=True)
    return elo_kit


def form_path(kit, player, opponent):
    return f"casual/new/{kit.member(player).id}/against/{kit.member(opponent).id}"


def report(kit, visitor, player, opponent, colour="white", outcome="won", **more):
    return visitor.submit(form_path(kit, player, opponent), colour=colour, outcome=outcome, **more)


def say_it_is_another(visitor, question):
    return press(visitor, question, "It is another game")


def press(visitor, page, words):
    [form] = [each for each in page.select("main form.action") if words in "".join(each.itertext())]
    values = {field.get("name"): field.get("value") for field in form.findall("input")}
    return visitor.post(form.get("action"), values, follow_redirects=True)


def act(kit, visitor, action, **values):
    """Acts on the latest report."""
    path = f"casual/reports/{kit.all(CasualReport)[-1].id}/{action}"
    return visitor.post(path, values, follow_redirects=True)


def scores(kit):
    return [(game.white.name, game.result.value, game.black.name) for game in kit.all(Game)]


def test_two_reports_of_one_game_make_one_and_two_games_stay_two(club):
    ada, bo = club.signed_in("member", "Ada"), club.signed_in("member", "Bo")

    def send_twice(visitor, path, **values):
        values = visitor.get(path).form_values | values
        return [visitor.post(path, values, follow_redirects=True) for _ in range(2)][-1]

    assert "Reported." in send_twice(ada, form_path(club, "Ada", "Bo"), colour="white", outcome="won").words
    assert (count(CasualReport), count(Event), club.ratings()) == (1, 0, {})
    question = report(club, ada, "Ada", "Bo")
    assert "Is this another game?" in question.words
    for _ in range(2):
        say_it_is_another(ada, question)
    assert count(CasualReport) == 2

    assert "Is this another game?" in report(club, bo, "Bo", "Ada", "black", "won").words
    assert (
        "Both sides agree"
        in send_twice(bo, form_path(club, "Bo", "Ada"), colour="black", outcome="lost").words
    )
    assert scores(club) == [("Ada", "1-0", "Bo")]
    for _ in range(2):
        act(club, bo, "confirm")
    assert scores(club) == [("Ada", "1-0", "Bo")] * 2
    assert club.ratings()["Ada"] > club.ratings()["Bo"]
    assert "Is this another game?" in report(club, bo, "Bo", "Ada", "black", "lost").words
    assert (count(CasualReport), count(Event)) == (2, 1)


@pytest.mark.slow
def test_a_game_entered_since_the_report_is_asked_about_before_it_counts_twice(club):
    ada, bo = club.signed_in("member", "Ada"), club.signed_in("member", "Bo")
    director, today = club.signed_in("director"), club.club.today()
    for opponent in ("Bo", "Cy"):
        report(club, ada, "Ada", opponent)
    club.event(today, ("Ada", "Bo", "1-0"), ("Ada", "Cy", "1-0"))
    club.event(today - timedelta(days=1), ("Cy", "Ada", "1-0"), name="Blitz")
    with_bo, with_cy = [f"casual/reports/{each.id}" for each in club.all(CasualReport)]
    ratings = club.ratings()

    assert "Is this another game?" in report(club, bo, "Bo", "Ada", "black", "lost").words
    question = bo.post(f"{with_bo}/confirm")
    assert "Is this another game?" in question.words and "Club night" in question.words
    for _ in range(2):
        assert "recorded only once" in press(bo, question, "It is the same game").words
    assert "This report is closed" in say_it_is_another(bo, question).words
    assert "Recorded already" in ada.get("casual").texts("main .tag")
    assert (count(Game), club.ratings()) == (3, ratings)

    decision = director.get(with_cy).form_values | {"day": today - timedelta(days=1), "winner": "draw"}
    question = director.post(f"{with_cy}/decide", decision)
    assert "Club night" in question.words and "Blitz" in question.words
    for _ in range(2):
        say_it_is_another(director, question)
    assert scores(club)[3:] == [("Ada", "1/2-1/2", "Cy")]

    say_it_is_another(ada, report(club, ada, "Ada", "Bo"))
    assert "No such game" in act(club, bo, "confirm", is_same_game="y").words
    assert "The game counts" in act(club, bo, "confirm").words


def test_nobody_confirms_their_own_report_and_others_cannot_see_it(club):
    parent, director = club.signed_in("guardian", "Kim"), club.signed_in("director", "Dee")
    stranger = club.signed_in("member", "Sam")
    add_guardian(
        club.actor, club.member("Lou"), db.session.scalar(select(Account).filter_by(email=parent.email))
    )
    report(club, parent, "Kim", "Lou")
    assert act(club, parent, "confirm").status_code == 403
    assert "Is this another game?" in report(club, parent, "Lou", "Kim", "black", "lost").words
    assert "Kim" not in stranger.get("casual").words + stranger.get("").words
    assert "Lou" in parent.get("casual").words
    assert "The game counts" in act(club, director, "confirm").words

    report(club, director, "Dee", "Sam")
    assert act(club, director, "confirm").status_code == 403
    act(club, stranger, "dispute", objection="black won")
    assert [act(club, director, each).status_code for each in ("decide", "throw-out")] == [403, 403]
    assert "has been disputed" in act(club, club.signed_in("admin"), "confirm").words
    act(club, director, "take-back")
    assert "has been taken back" in act(club, stranger, "confirm").words
    assert scores(club) == [("Kim", "1-0", "Lou")]


@pytest.mark.slow
def test_reports_are_limited_and_lapse_but_a_dispute_waits(club, time_machine):
    ada, bo = club.signed_in("member", "Ada"), club.signed_in("member", "Bo")
    too_early = (club.club.today() - timedelta(days=8)).isoformat()
    assert report(club, ada, "Ada", "Bo", day=too_early).error_beside("day")
    report(club, ada, "Ada", "Bo")
    act(club, bo, "dispute", objection="not played")
    for number in range(MAX_WAITING - 2):
        report(club, ada, "Ada", "Cy" + "o" * number)
    say_it_is_another(ada, report(club, ada, "Ada", "Bo", "black"))
    assert "which is the limit" in report(club, ada, "Ada", "Dee").words

    time_machine.move_to(utc_now() + timedelta(days=7))
    assert "Confirm" in bo.get("").words
    time_machine.move_to(utc_now() + timedelta(days=1))
    assert "has lapsed" in act(club, bo, "confirm").words
    assert ada.get("casual").texts("main .tag") == ["Disputed"] + ["Lapsed"] * (MAX_WAITING - 1)
    assert ["rated" in row for row in ada.get("casual").texts("main a.row")[:2]] == [True, False]
    assert "Reported." in report(club, ada, "Ada", "Dee").words
    time_machine.move_to(utc_now() + timedelta(days=31))
    drop_old_reports.run()
    assert ([each.state for each in club.all(CasualReport)], count(Game)) == (["disputed"], 0)


@pytest.mark.slow
def test_a_hidden_day_is_in_histories_and_exports_and_can_be_corrected(club, app):
    club.enable("glicko2")
    ada, admin = club.signed_in("member", "Ada"), club.signed_in("admin")
    report(club, ada, "Ada", "Bo", time_control="10+5")
    act(club, admin, "confirm")
    say_it_is_another(ada, report(club, ada, "Ada", "Bo", time_control="10+5"))
    act(club, admin, "confirm")
    [event], game = club.all(Event), club.all(Game)[0]
    link = f"a[href$='/events/{event.id}']"
    assert not any(admin.get(path).select(link) for path in ("events", "season"))
    assert admin.get(f"season/{Season.around(club.club, club.club.today()).year}/report").status_code == 200
    assert ada.get(f"members/{club.member('Ada').id}/history", htmx=True).select(link)
    assert "10+5" in ada.get(f"events/{event.id}").words
    assert admin.post(f"events/{event.id}/reopen").status_code == 404
    assert admin.get(f"games/{game.id}/edit").status_code == 404

    copy = ClubKit(app, "copy")
    copy.enable("elo")
    copy.enable("glicko2")
    for _ in range(2):
        copy.import_games(admin.get("games.csv").data)
    assert [each.kind for each in copy.all(Event)] == [Kind.CASUAL]
    assert scores(copy) == scores(club)
    assert (copy.ratings(), copy.ratings("glicko2")) == (club.ratings(), club.ratings("glicko2"))

    admin.submit("settings/casual-games", rated=None)
    assert club.ratings()
    admin.submit("settings/casual-games", earlier_games_too="y")
    assert club.ratings() == {}
    assert (
        "This casual game isn't rated."
        in ada.get(f"members/{club.member('Ada').id}/history", htmx=True).words
    )

    switch_extra(club.actor, CASUAL_GAMES, on=False)
    assert ada.get("casual").status_code == 404
    path = f"casual/games/{game.id}"
    stale = admin.get(path).form_values
    admin.submit(path, white=club.member("Bo").id, rated="y")
    assert scores(club)[0] == ("Bo", "0-1", "Ada")
    assert "Someone changed this game" in admin.post(path, stale).words
    admin.submit(path, day=club.club.today() - timedelta(days=20))
    assert len(club.all(Event)) == 2
    for game_id in [each.id for each in club.all(Game)]:
        admin.post(f"casual/games/{game_id}/remove")
    assert (club.all(Event), club.ratings()) == ([], {})


@pytest.mark.slow
def test_a_ladder_takes_casual_games_a_series_only_if_asked_and_a_keizer_never(club):
    ada, director = club.signed_in("member", "Ada"), club.signed_in("director")
    report(club, ada, "Ada", "Bo", "black")
    act(club, director, "confirm")
    for kind in ("ladder", "series", "keizer"):
        club.enable(kind)
        director.submit(f"competitions/new/{kind}")
    ladder, series, keizer = club.all(Competition)

    def order(competition):
        return [line.player for line in table_of(club.club, competition).table.lines]

    ada_above_bo = [club.member("Ada").id, club.member("Bo").id]
    assert (order(ladder), order(series)) == (ada_above_bo, [])
    assert "Casual games count too" not in director.get(f"competitions/{keizer.id}/edit").words
    for each in (series, keizer):
        director.submit(f"competitions/{each.id}/edit", takes_casual_games="y")
    assert (order(series), order(keizer), keizer.takes_casual_games) == (ada_above_bo, [], False)


def test_a_casual_day_does_not_stop_a_ladder_changing_neighbours(club):
    ladder = competition(club, "ladder", "ABCDEF", takes_casual_games=True)
    club.event(club.club.today() - timedelta(days=7), ("A", "B", "1-0"), ("C", "D", "1-0"))

    def pairs():
        table = table_of(club.club, ladder)
        boards = table.rules.pair(table.results, [club.member(name).id for name in "ABCD"], frozenset())
        return {"".join(sorted(table.names[player] for player in board)) for board in boards}

    before = pairs()
    report(club, club.signed_in("member", "E"), "E", "F")
    act(club, club.signed_in("director"), "confirm")
    assert count(Game) == 3
    assert pairs() == before and not before & {"AB", "CD"}


def test_games_that_a_keizer_ignores_give_it_no_leader(club):
    keizer, ladder = competition(club, "keizer", "ABC"), competition(club, "ladder", "ABC")
    GridHall.started(club, ["B", "C"]).win("C", "B")
    table = table_of(club.club, keizer)
    assert (table.contenders, table.last_played) == ([], None)
    assert [line.player for line in table_of(club.club, ladder).leaders] == [club.member("C").id]
    club.event(club.club.today(), ("A", "B", "1-0"))
    table = table_of(club.club, keizer)
    assert [table.names[line.player] for line in table.contenders] == ["A", "B"]


def test_a_report_can_be_the_open_game_of_an_all_play_all(club):
    ada, bo = club.signed_in("member", "Ada"), club.signed_in("member", "Bo")
    hall = GridHall.started(club, ["Ada", "Bo", "Cy"])
    section = hall.section.id
    report(club, ada, "Ada", "Bo", "black", section=section)
    again = say_it_is_another(ada, report(club, ada, "Ada", "Bo", section=section))
    assert "played or reported already" in again.error_beside("section")
    act(club, bo, "confirm")
    assert (scores(club), hall.table["Ada"], count(Event)) == ([("Bo", "0-1", "Ada")], (1, 1), 1)
    today = club.club.today()
    assert days_attended(club.club, today, today).keys() == {club.member(name).id for name in ("Ada", "Bo")}

    report(club, ada, "Ada", "Cy", section=section)
    hall.win("Cy", "Ada", club.club.today())
    director = club.signed_in("director")
    assert "no longer open" in act(club, director, "confirm").words
    hall.win("Ada", "Cy", club.club.today())
    assert "The game counts" in act(club, director, "confirm").words
    assert count(Game) == 2


def test_reports_follow_a_merge_and_go_with_an_erasure(club):
    ada = club.signed_in("member", "Ada")
    report(club, ada, "Ada", "Bodil")
    with pytest.raises(Refusal, match="is waiting"):
        merge_members(club.actor, club.member("Ada"), club.member("Bodil"))
    merge = merge_members(club.actor, club.member("Bo"), club.member("Bodil"))
    assert club.all(CasualReport)[0].black.name == "Bo"
    undo_merge(club.actor, merge)
    sheet = ada.get(f"members/{club.member('Ada').id}/data.xlsx").sheets["Casual reports"]
    assert sheet[1][1:4] == ["Ada", "Bodil", "1-0"]
    erase_member(club.actor, club.member("Bodil"))
    assert count(CasualReport) == 0
    assert "Bodil" not in str(club.log())


def counted_and_disputed(kit):
    """Bodil has a casual game that counts, and a report of another that she disputes."""
    ada, bodil = kit.signed_in("member", "Ada"), kit.signed_in("member", "Bodil Quillfeather")
    report(kit, ada, "Ada", "Bodil Quillfeather", time_control="10+5")
    act(kit, bodil, "confirm")
    say_it_is_another(ada, report(kit, ada, "Ada", "Bodil Quillfeather"))
    act(kit, bodil, "dispute", objection="black won")
    assert [each.state for each in kit.all(CasualReport)] == ["counted", "disputed"]


@pytest.mark.both_databases
def test_an_erasure_leaves_no_name_from_a_casual_game_or_a_dispute_on_disk(club):
    def is_stored():
        files = [path for path in club.app.config["DATA_DIR"].rglob("*") if path.is_file()]
        is_in_a_file = any(b"quillfeather" in path.read_bytes().lower() for path in files)
        return is_in_a_file or "quillfeather" in str(every_row()).lower()

    counted_and_disputed(club)
    assert is_stored()
    erase_member(club.actor, club.member("Bodil Quillfeather"))
    db.session.commit()
    assert (is_stored(), count(CasualReport), count(Game)) == (False, 0, 1)


@pytest.mark.slow
@pytest.mark.both_databases
def test_a_restored_backup_has_the_reports_the_setting_and_the_games(club, rookready, monkeypatch, tmp_path):
    def rows():
        models = (CasualReport, CasualSettings, Game, Event)
        queries = [select(model.__table__).order_by(*model.__table__.primary_key) for model in models]
        return [db.session.execute(query).all() for query in queries]

    counted_and_disputed(club)
    saved = rows()
    assert [len(each) for each in saved] == [2, 1, 1, 1]
    write_backup(tmp_path / "backup.zip")
    monkeypatch.setenv("ROOKREADY_DATA_DIR", str(tmp_path / "restored"))
    monkeypatch.setenv("ROOKREADY_DATABASE_URL", "")
    rookready(f"restore {tmp_path / 'backup.zip'}")
    with create_app().app_context():
        assert rows() == saved
        db.session.remove()
        db.engine.dispose()


def test_the_card_leads_the_home_page_only_while_it_asks_for_something(club):
    meet_at_seven(club)
    ada, bo = club.signed_in("member", "Ada"), club.signed_in("member", "Bo")
    report(club, ada, "Ada", "Bo")
    for visitor, order in ((ada, ["no-night", "casual-games"]), (bo, ["casual-games", "no-night"])):
        assert [card.get("id") for card in visitor.get("").select("#home-cards > *")[:2]] == order
