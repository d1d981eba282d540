import json
import socket
from pathlib import Path

import pytest

from tests.support.visitor import PASSWORD, Visitor


@pytest.fixture
def games_file(rookready):
    Path("games.csv").write_text("date,white,black,result\n2025-01-07,Zoë Müller,=Bo,1-0\n", encoding="utf-8")


def test_the_main_job_works_in_an_empty_data_directory(rookready, games_file):
    progress = [
        rookready("club create north --name 'North End'"),
        rookready("import games games.csv --club north --add-members --time-control 3+2"),
        rookready("plugin enable elo --club north"),
    ]
    assert [result.stdout for result in progress] == ["", "", ""]
    ratings = "ratings --club north --system elo"
    assert json.loads(rookready(f"{ratings} --format json").stdout) == [
        {"name": "Zoë Müller", "rating": 1220, "games": 1},
        {"name": "=Bo", "rating": 1180, "games": 1},
    ]
    assert (
        rookready(f"{ratings} --format csv").stdout
        == "name,rating,games\nZoë Müller,1220.0,1\n'=Bo,1180.0,1\n"
    )
    assert "1 Zoë Müller 1220 1" in " ".join(rookready(ratings).stdout.split())
    assert json.loads(rookready(f"{ratings} --as-of 2025-01-06 --format json").stdout) == []


def test_a_dry_run_reports_and_saves_nothing(elo_kit, rookready, games_file):
    Path("roster.csv").write_text("first name,last name\nAnn,Ek\n")
    assert "1 game added" in rookready("import games games.csv --club north --add-members --dry-run").stderr
    assert "1 member added" in rookready("import members roster.csv --club north --dry-run").stderr
    assert elo_kit.signed_in("admin").get("members").texts("tbody th a") == ["The Admin"]
    assert elo_kit.ratings() == {}


def test_set_changes_only_the_keys_that_it_names(kit, rookready):
    rookready("plugin enable elo --club north --set k_new=60 --set rate_from=2025-01-01")
    rookready("plugin disable elo --club north")
    assert rookready("plugin list elo --club north").stdout.startswith("elo\toff\tClub Elo\tk_new=60")
    rookready("plugin enable elo --club north --set new_games=0 --set rate_from=")
    listed = rookready("plugin list elo --club north").stdout
    assert listed == "elo\ton\tClub Elo\tk_new=60 k_settled=20 new_games=0 default_rating=1200 rate_from=\n"


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("club create north", "already a club"),
        ("club create 'North End'", "lower-case letters"),
        ("plugin list --club south", "no club called “south”. The clubs here are north."),
        ("plugin enable nope --club north", "No plugin called “nope”"),
        ("plugin disable nope --club north", "No plugin called “nope”"),
        ("plugin enable elo --club north --set k=1", "no setting “k”"),
        ("plugin enable elo --club north --set k_new=0", "k_new: Enter a whole number from 1 to 200."),
        ("plugin enable elo --club north --set rate_from=soon", "rate_from: Enter a real date"),
        (
            "plugin enable kliwe --club north --set unclocked_list=slow",
            "one of: bullet, blitz, rapid, classical",
        ),
        ("plugin enable kliwe --club north --set start_from_roster=maybe", "write true or false"),
        ("plugin enable glicko2 --club north --set tau=nan", "tau: Enter a number from 0.2 to 1.2."),
        ("plugin enable elo --club north --set k_new", "KEY=VALUE"),
        ("ratings --club north --system elo", "Club Elo is off"),
        ("ratings --club north --system elo --as-of 31/01/2025", "Write it like 2026-03-05"),
        ("import games missing.csv --club north", "does not exist"),
        ("import games games.csv --club north --time-control fast", "isn't a time control"),
        ("import members games.csv --club north", "no row of headings"),
        ("account create a@example.org --club north --role admin", "--password-stdin"),
        ("account create a@example.org --club north --role admin --password-stdin", "10 to 200 characters"),
        ("account create nope --club north --role admin --password-stdin", "doesn't look like an email"),
        ("account create a@example.org --club north --role guardian --password-stdin", "needs --member"),
        ("account password a@example.org", "no account"),
    ],
)
def test_a_refusal_gives_its_cause_and_changes_nothing(kit, rookready, games_file, command, cause):
    result = rookready(command, refused=True)
    assert (cause in result.stderr, result.stdout, kit.log()) == (True, "", []), result.stderr


def test_elo_has_no_lists_to_ask_for(elo_kit, rookready):
    assert (
        "has no list called"
        in rookready("ratings --club north --system elo --list blitz", refused=True).stderr
    )


def test_accounts_are_made_and_reset(app, kit, rookready):
    ann = kit.member("Ann Ek")
    create = "account create ann@example.org --club north --password-stdin"
    rookready(f"{create} --role admin --member 'ann ek'", input=f"{PASSWORD}\n")
    assert "keeps its password" in rookready(f"{create} --role coach", input="another long phrase\n").stderr
    visitor = Visitor(app, kit.url)
    visitor.sign_in("ann@example.org")
    assert (visitor.get("/new-club").status_code, ann.staff_roles) == (200, ["admin", "coach"])
    rookready("account password ann@example.org --password-stdin", input="another long phrase\n")
    assert visitor.get("").status_code == 303
    assert visitor.sign_in("ann@example.org", "another long phrase").status_code == 303


def test_a_port_in_use_is_a_refusal(rookready):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert "Choose another" in rookready(f"serve --port {taken.getsockname()[1]}", refused=True).stderr


def test_an_unusable_data_directory_is_a_refusal(rookready):
    Path("data").write_text("a file")
    assert "data directory" in rookready("club create north", refused=True).stderr


def test_an_empty_table_has_the_same_columns(kit, rookready):
    kit.enable("kliwe")
    assert (
        rookready("ratings --club north --system kliwe --format csv").stdout
        == "name,rating,games,band,list\n"
    )
