import json
import random
import re
from datetime import date, timedelta
from functools import cache

import pytest

from rookready.core.clubs.actions import club_transaction
from rookready.core.custom_fields.models import Audience, FieldKind
from rookready.core.custom_fields.service import FieldDetails, save_field
from rookready.core.custom_fields.values import set_custom_values
from rookready.core.events.games import GameDetails, record_game
from rookready.core.events.results import Result
from rookready.core.events.sections import add_round, add_section, enter_members
from rookready.core.events.service import complete_event
from rookready.core.events.time_control import read_time_control
from rookready.core.identity.erasing import erase_member
from rookready.core.members.models import Member
from rookready.core.members.service import MemberDetails, add_members, archive_member
from rookready.sdk import Refusal
from tests.support.built_once import built_once
from tests.support.kit import ClubKit

SYSTEMS = ("elo", "kliwe", "glicko2")
NAMES = [
    ("David", "Lee"),
    ("David", "Lee"),
    ("René", "Roy"),
    ("Rene", "Roy"),
    ("=SUM(A1)", "Smith, Jr"),
    ("Bye", ""),
    ("Total", ""),
    ("'=x", "-y"),
]


def set_up(kit):
    for name in SYSTEMS:
        kit.enable(name, start_from_roster=True)
    return kit


def play_a_tangled_season(kit, dice):
    """Events that overlap, end on one day and are completed out of order, with every kind of player and result."""
    members = add_members(
        kit.actor, [MemberDetails(*name, club_rating=dice.choice([None, 1400, 1800])) for name in NAMES]
    )
    events = []
    for number in range(6):
        start = date(2025, 1, dice.randint(1, 3))
        details = {"name": dice.choice(["Cup", "Club night"]), "counts_for_ratings": number != 2}
        events.append(
            kit.event(
                start, ends_on=date(2025, 1, 5), complete=False, clock=dice.choice([None, "3+2"]), **details
            )
        )
        add_section(kit.actor, events[-1], "Juniors", read_time_control("90+30"))
        add_round(kit.actor, events[-1].sections[0], start + timedelta(days=1), is_knockout=number == 3)
    with club_transaction(kit.club):
        play_games(kit, dice, [event.rounds for event in events], members)
    for event in dice.sample(events[1:], 5):
        complete_event(kit.actor, event)
    kit.game(events[0].rounds[0], "René Roy", "Bye", None)
    archive_member(kit.actor, members[2])


def play_games(kit, dice, rounds_of_events, members):
    @cache
    def outsiders(section):
        return [kit.entry(section, "guest David Lee"), kit.entry(section, "visitor Vi")]

    @cache
    def entry(section, member):
        return enter_members(kit.actor, section, [member])[0]

    for _ in range(70):
        round_ = dice.choice(dice.choice(rounds_of_events))
        white, black = (entry(round_.section, member) for member in dice.sample(members, 2))
        result = dice.choice([*Result, *list(Result)[:3] * 6])
        black = dice.choice([*outsiders(round_.section), *[black] * 12])
        late = dice.choice([None, None, date(2025, 1, 4)])
        details = GameDetails(white, None if "bye" in result else black, result, dice.random() > 0.1, late)
        record_game(kit.actor, round_, details)


def by_reference(kit):
    references = {member.id: member.reference for member in kit.all(Member)}
    return {
        key: {references[member_id]: rating for member_id, rating in table.items()}
        for key, table in kit.every_rating().items()
    }


@pytest.mark.slow
@pytest.mark.parametrize(("seed", "extension"), [(1, "csv"), (2, "csv"), (3, "xlsx")])
def test_an_export_gives_a_new_club_the_same_ratings_and_its_own_nothing_new(app, kit, seed, extension):
    play_a_tangled_season(set_up(kit), random.Random(seed))
    admin, new = kit.signed_in("admin"), set_up(ClubKit(app, "south"))
    members, games = (admin.get(f"{what}.{extension}").data for what in ("members", "games"))
    new.import_members(members)
    new.import_games(games)
    assert by_reference(new) == by_reference(kit)
    assert len(new.table()) == 7
    other_admin = new.signed_in("admin", "The Admin")
    assert other_admin.get("members.csv").text == admin.get("members.csv").text
    assert other_admin.get("games.csv").text.count("\n") == admin.get("games.csv").text.count("\n") == 72
    for club in (kit, new):
        assert [club.import_members(members).import_id, club.import_games(games).import_id] == [None, None]


def test_starts_from_outside_ratings_and_erased_members_travel_too(app, kit, rookready):
    kit.enable("federation")
    kit.import_members("name,FIDE rating\nAnn,1900\nBo,1700\nCy,")
    set_up(kit).event("2025-01-07", ("Ann", "Cy", "0-1"), ("Bo", "Cy", "0-1"))
    erase_member(kit.actor, kit.member("Bo"))
    new = set_up(ClubKit(app, "south"))
    new.import_members(rookready("export members --club north").stdout)
    new.import_games(rookready("export games --club north").stdout, add_members=False)
    assert by_reference(new) == by_reference(kit)
    assert new.ratings()["Ann"] > 1800


def test_text_stays_text_in_a_spreadsheet(elo_kit):
    elo_kit.member("=1+1", phone="+44 1234")
    elo_kit.event("2025-01-07", ("=1+1", "@Bo", "1-0"), ("=1+1", "@Bo", "+/-"), name="-Cup")
    admin = elo_kit.signed_in("admin")
    for path in ("members", "games", "ratings/elo", "members/1/history/elo"):
        cells = [cell for line in admin.get(f"{path}.csv").text.splitlines() for cell in line.split(",")]
        assert [cell for cell in cells if cell.startswith(tuple("=+-@"))] == []
        assert {"'=1+1", "'@Bo"} & set(cells)
    assert admin.get("members.xlsx").sheets["Members"][1][:4] == ["=1+1", "", "", "+44 1234"]


def test_an_edited_export_can_rename_but_a_copied_line_renames_nobody(kit, rookready):
    kit.member("Zoe Muller")
    head, line = rookready("export members --club north").stdout.splitlines()
    kit.import_members(
        "\n".join([head, line.replace("Zoe,Muller", "Zoë,Müller"), line.replace("Zoe", "Max")])
    )
    assert [member.name for member in kit.all(Member)] == ["Zoë Müller", "Max Muller"]
    with pytest.raises(Refusal, match="has the reference of Zoë Müller, who would be renamed"):
        kit.import_members("\n".join([head, line.replace("Muller", "Lind")]))


def in_any_order(url):
    """A table holds the same cells however it is sorted."""
    return re.sub(r"sort=[^&]*", "sort", url)


@built_once
def family(kit):
    kit.enable("elo")
    kit.enable("federation")
    kit.import_members(
        "name,email,rating,FIDE ID\nAnn,ann@example.org,1500,1000001\nRival,rival@example.org,1777,1000002"
    )
    for audience in Audience:
        field = save_field(kit.actor, None, FieldDetails(f"For {audience}", FieldKind.TEXT, (), audience))
        for name in ("Ann", "Rival"):
            set_custom_values(kit.actor, kit.member(name), {field: f"{name}-{audience}"})
    kit.event("2025-01-07", ("Ann", "Rival", "1-0"), ("Rival", "Cy", "1-0"))


@pytest.mark.parametrize(
    ("role", "seen"),
    [
        ("guardian", {"Ann-family", "Ann-club", "Rival-club", "ann@example.org", "1000001"}),
        (
            "coach",
            {
                "Ann-family",
                "Ann-club",
                "Ann-coaches",
                "Rival-family",
                "Rival-club",
                "Rival-coaches",
                "ann@example.org",
                "rival@example.org",
                "1000001",
                "1000002",
                "1777",
            },
        ),
    ],
)
@pytest.mark.slow
def test_pages_and_files_hold_only_what_the_viewer_may_see(family, role, seen):
    secrets = {f"{name}-{audience}" for name in ("Ann", "Rival") for audience in Audience}
    secrets |= {"ann@example.org", "rival@example.org", "1000001", "1000002", "1777"}
    visitor = family.signed_in(role, "Ann" if role == "guardian" else None)
    for text in (
        visitor.get("members.csv").text,
        " ".join(page.text for page in visitor.crawl(in_any_order)),
    ):
        assert {secret for secret in secrets if secret in text} == seen


def test_a_guardian_downloads_a_childs_data_and_nobody_elses(family):
    guardian = family.signed_in("guardian", "Ann")
    data = json.loads(guardian.get("members/1/data.json").text)
    assert {"detail": "email", "value": "ann@example.org"} in data["Details"]
    assert [(game["white"], game["black"]) for game in data["Games"]] == [("Ann", "Rival")]
    assert [(line["rating after"], line["opponent's rating"]) for line in data["Club Elo"]] == [(1533, None)]
    assert data["Federations"][0]["number"] == "1000001"
    assert list(guardian.get("members/1/data.xlsx").sheets) == list(data)
    assert [guardian.get(f"members/2/{path}").status_code for path in ("data.json", "history/elo.csv")] == [
        403
    ] * 2
