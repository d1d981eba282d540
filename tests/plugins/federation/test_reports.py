import io
import zipfile
from pathlib import Path

import pytest
from dbfread import DBF
from gacrux.tiebreak import tiebreak
from gacrux.trf2json import trf2json

from rookready.base.database import db, transaction
from rookready.core.events.federation_ids import federation_ids, set_federation_id
from rookready.core.events.formats.any_order import ANY_ORDER
from rookready.core.events.formats.round_robin import ROUND_ROBIN
from rookready.core.events.models import Entry
from rookready.core.events.results import Result
from rookready.core.events.standings import standings
from rookready.core.events.time_control import read_time_control
from rookready.core.identity.erasing import erase_guest, erase_member
from rookready.core.identity.guest_links import link_guest, undo_guest_link
from rookready.core.identity.models import GuestLink
from rookready.features.hall.entries import set_byes
from rookready_federation.reports import uscf
from rookready_federation.reports.letters import in_ascii
from tests.support.built_once import built_once
from tests.support.federation_server import uscf_member
from tests.support.hall import Hall, names
from tests.support.uscf_reports import uscf_report

USCF_DETAILS = (
    "--set affiliate=a1234567 --set chief_td=12000001 --set city=Añasco --set state=pr --set zip=00610"
)
FIDE_DETAILS = "--set city=York --set federation=eng --set chief_arbiter=P07"
TDLIST = (
    '"CFC#","Expiry","Last","First","Prov","City","Rating","High","Active Rtg","Active High",'
    '"FIDE Number","FIDE Rating"\n'
    '100001,2024-01-31,"P01","","ON","X",1500,1600,0,0,"",0\n'
    '100002,,"P02","","ON","X",1400,1600,0,0,"",0\n'
)


@built_once
def club(kit):
    kit.enable("federation", systems=["uscf", "fide", "cfc"])
    rows = [f"{name},{1000001 + n},{12000001 + n},{100001 + n}" for n, name in enumerate(names(7))]
    kit.import_members("\n".join(["name,FIDE ID,USCF ID,CFC ID", *rows]))


def change(row, **values):
    with transaction():
        for name, value in values.items():
            setattr(row, name, value)


def tables(content):
    """The three files' rows, as another library reads them."""
    zipfile.ZipFile(io.BytesIO(content)).extractall("unzipped")
    return [list(DBF(f"unzipped/T{letter}EXPORT.DBF")) for letter in "HSD"]


def rounds_by_id(players):
    return {row["D_MEM_ID"]: " ".join(row[key] for key in row if "RND" in key) for row in players}


def gacrux_standings(text, predetermined):
    """Points and rank by FIDE ID, from the file's games and its own tie-break record."""
    reader = trf2json()
    reader.parse_file(text, 0)
    assert reader.get_status() == 0
    tournament = reader.get_tournament(1)
    options = {
        "tiebreak": tournament["rankOrder"],
        "check": False,
        "swiss": not predetermined,
        "pre_determined": predetermined,
    }
    ranked = tiebreak(tournament, tournament["numRounds"], options).compute_tiebreaks(tournament, options)
    lines = {int(line[4:8]): line for line in text.splitlines() if line.startswith("001")}
    found = {}
    for each in ranked["competitors"]:
        line = lines[each["cid"]]
        assert (float(line[80:84]), int(line[85:89])) == (each["tiebreakScore"][0], each["rank"])
        found[line[14:47].strip()] = (float(each["tiebreakScore"][0]), each["rank"])
    return found


@pytest.mark.slow
@pytest.mark.parametrize("format", ["swiss", "round robin"])
def test_gacrux_finds_the_clubs_standings_in_the_fide_report(kit, club, rookready, load, format):
    if format == "swiss":
        hall = Hall.tournament(kit, names(7), rounds=4)
        change(hall.section, bye_result=Result.HALF_BYE)
        set_byes(kit.actor, hall.entry("P02"), {2: Result.HALF_BYE})
    else:
        hall = Hall.tournament(kit, names(5), ROUND_ROBIN, None, "DE WIN SB")
    change(hall.event, time_control=read_time_control("15+10"))
    hall.pair()
    for game, result in zip(hall.round.boards, ["+/-", "1/2-1/2", "-/-"], strict=False):
        hall.enter(game, result)
    hall.play(2)
    if format == "swiss":
        change(hall.entry("P01"), withdrawn=True)
    hall.play(1 if format == "swiss" else 2, "0-1")
    hall.complete()
    for day, kind, rating in [("03", "rapid", 1611), ("03", "standard", 1722), ("04", "rapid", 1633)]:
        load("fide", fide_single((1000001, "P01", rating)), f"--date 2025-{day}-01 --kind {kind}")

    rookready(f"federation report fide {hall.event.id} out.trf --club north {FIDE_DETAILS}")

    text = Path("out.trf").read_bytes().decode("ascii")
    ours = {line.entry.name: (line.points, line.place) for line in standings(hall.section).lines}
    assert gacrux_standings(text, predetermined=format != "swiss") == ours
    records = {line[:3]: line[4:] for line in text.split("\r\n")}
    assert [records[code] for code in ("022", "032", "042", "102", "222")] == [
        "York",
        "ENG",
        "2025/03/04",
        "P07",
        "900+10",
    ]
    assert records["132"][87:95] == "25/03/04"
    exported = rookready(f"event export {hall.event.id} --club north").stdout
    for written in (text, exported):
        rated = [line for line in written.splitlines() if line.startswith("001") and line[48:52].strip()]
        assert [(line[48:52], line[57:68].strip()) for line in rated] == [("1611", "1000001")]


def fide_single(player):
    number, name, rating = player
    fields = f"<fideid>{number}</fideid><name>{name}</name><rating>{rating}</rating>"
    return f"<playerslist><player>{fields}</player></playerslist>"


def test_a_night_is_checked_mended_on_its_page_and_reported_to_us_chess(kit, club, rookready):
    guest = "guest Þórður Ærøskøbing-Featherstonehaugh the Younger"
    games = [("P01", "P02", "1-0"), ("P03", guest, "1/2-1/2"), ("P02", "P03", None), ("P04", "New", "+/-")]
    event = kit.event("2025-03-04", *games, ("P05", None, "bye 1/2"), complete=False)
    section = event.sections[0]
    kit.entry(section, "P06")
    first, drawn, open_game = event.games[:3]
    change(drawn, colours_known=False)
    command = f"federation report uscf {event.id} out.zip --club north"

    said = rookready(command, refused=True).stderr
    for trouble in (
        "isn't completed",
        "--set affiliate=",
        "No US Chess ID: Þórður Ærøskøbing-Featherstonehaugh the Younger, New.",
        "no time control",
        "without a result: P02 – P03 (round 1)",
        "Warning: A game whose colours aren't known: P03 – Þórður",
        "Warning: Expiry of US Chess membership unknown: P01",
    ):
        assert trouble in said
    assert "zip: Write five digits" in rookready(f"{command} --set zip=610", refused=True).stderr
    assert not Path("out.zip").exists()

    admin = kit.signed_in("admin")
    [url] = [link.get("href") for link in admin.get(f"events/{event.id}").select("a[href*='/plugins/']")]
    assert "Content-Disposition" not in admin.get(f"{url}?download=yes").headers
    fields = [f"id-{drawn.black_id}", f"id-{kit.entry(section, 'New').id}"]
    refused = admin.post(url, {"ids": "yes", fields[0]: "30000001", fields[1]: "12000001"})
    assert (refused.status_code, refused.texts(".field-error")) == (422, ["P01 already has the ID 12000001."])
    assert "Younger, New." in rookready(command, refused=True).stderr
    assert admin.post(url, {"ids": "yes", fields[0]: "30000001", fields[1]: "3000002"}).status_code == 303
    db.session.expire_all()
    kit.change_result(open_game, "0-1")
    change(kit.entry(section, "P06"), start_number=20)
    change(event, time_control=read_time_control("G/25;d5"))
    Hall(kit, section).complete()

    assert "played twice in a round" in rookready(f"{command} {USCF_DETAILS}").stderr
    [head], [part], players = written = tables(Path("out.zip").read_bytes())
    assert rounds_by_id(players) == {
        "12000001": "W2W U0",
        "12000002": "L1B L3W",
        "12000003": "D4 W2B",
        "30000001": "D3 U0",
        "12000004": "X0 U0",
        "03000002": "F0 U0",
        "12000005": "H0 U0",
        "12000006": "U0 U0",
    }
    assert [row["D_PAIR_NUM"] for row in players] == list("12345678")
    fide = rookready(f"federation report fide {event.id} out.trf --club north", refused=True).stderr
    assert "\n  A game whose colours aren't known: P03" in fide
    assert players[3]["D_NAME"].isascii() and len(players[3]["D_NAME"]) in (29, 30)
    assert [head[key] for key in ("H_AFF_ID", "H_CITY", "H_ZIPCODE")] == ["A1234567", "Anasco", "00610"]
    assert [part[key] for key in ("S_R_SYSTEM", "S_TIMECTL", "S_TOT_RNDS")] == ["D", "G/25;d5", "2"]
    assert tables(kit.signed_in("coach").get(f"{url}?download=yes").data) == written

    erase_member(kit.actor, first.white.member)
    said = rookready(command, refused=True).stderr
    assert "Erased, and so without" in said and "Add --set chief_td=...\n" in said


def test_a_marked_event_warns_of_memberships_and_tells_a_director_no_dates(kit, club, rookready, load):
    load("cfc", TDLIST, "--date 2025-03-01 --trust-ids")
    hall = Hall.tournament(kit, names(2))
    change(hall.event, time_control=read_time_control("90+30"))
    admin, director = kit.signed_in("admin"), kit.signed_in("director")
    assert not director.get(f"{hall.url}/desk").select("#plugin-notices")
    admin.post(f"events/{hall.event.id}/plugins/federation?to=cfc", {"mark": "yes"})
    to_put_right = admin.get(f"events/{hall.event.id}/plugins/federation").texts(
        "section .notice.error strong"
    )
    assert to_put_right == ["CFC membership expired"]

    unknown = "Expiry of CFC membership unknown: P02."
    [players_url] = [tab.get("href") for tab in director.get(f"{hall.url}/desk").select(".event-tabs a")][2:3]
    for url in (f"{hall.url}/desk", players_url, f"events/{hall.event.id}/plugin-notices"):
        assert f"CFC membership expired: P01. {unknown}" in director.get(url).words
    assert f"expired: P01 (31 Jan 2024). {unknown}" in admin.get(players_url).words
    assert "reported" not in kit.signed_in("member").get(f"events/{hall.event.id}").words
    assert "CFC membership expired: P01" in rookready("event pair --club north").stderr

    warning = "The TRF has no result for 1 open game: P0"
    assert warning in director.get(f"{hall.url}/share").words
    assert warning in rookready("event export --club north").stderr
    rookready(f"federation mark cfc {hall.event.id} --off --club north")
    assert not director.get(players_url).select("#plugin-notices")


@pytest.mark.slow
def test_several_sections_come_zipped_and_a_grids_missing_games_are_open(kit, club, rookready):
    rows = ["2025-03-04,Cup,Open,P01,P02,1-0,90+30", "2025-03-04,Cup,Minor,P03,P04,0-1,90+30"]
    kit.import_games("\n".join(["date,event,section,white,black,result,time control", *rows]))
    command = f"federation report fide 1 %s --club north {FIDE_DETAILS}"
    assert "--section (Open, Minor)" in rookready(command % "out.trf", refused=True).stderr
    rookready(command % "out.zip")
    rookready(command % "out.trf --section minor")
    with zipfile.ZipFile("out.zip") as archive:
        assert archive.namelist() == ["1-open.trf", "2-minor.trf"]
        assert archive.read("2-minor.trf") == Path("out.trf").read_bytes()
    admin = kit.signed_in("admin")
    admin.post("events/1/plugins/federation?to=fide", {"offered": ["1", "2"], "section": "2"})
    assert admin.get("events/1/plugins/federation?to=fide&download=yes").data == Path("out.trf").read_bytes()

    grid = Hall.tournament(kit, names(2), ANY_ORDER, None, "DE WIN SB")
    said = rookready(f"federation report fide {grid.event.id} out.trf --club north", refused=True).stderr
    assert "A game without a result: P01 – P02." in said


def test_gacrux_takes_forfeits_that_came_without_colours(kit, club, rookready):
    cells = ["W2W X0", "L1B W4W", "D4W F0", "D3B L2B"]
    players = [(f"P0{n}", f"1200000{n}", each) for n, each in enumerate(cells, 1)]
    for name, data in uscf_report({"Open": players}, H_END_DATE="20250311").items():
        Path(name).write_bytes(data)
    rookready("import games THEXPORT.DBF TSEXPORT.DBF TDEXPORT.DBF --club north")
    said = rookready(f"federation report fide 1 out.trf --club north {FIDE_DETAILS}").stderr
    assert "rounds all have one date" in said
    found = gacrux_standings(Path("out.trf").read_text(), predetermined=False)
    assert found == {"P01": (2, 1), "P02": (1, 2), "P03": (0.5, 3), "P04": (0.5, 3)}


def test_a_guests_id_follows_a_link_and_its_undoing_and_is_erased(kit):
    event = kit.event("2025-03-04", ("guest Gil", "Bo", "1-0"), ("Cy", "Di", "1-0"))
    guest = event.games[0].white
    with transaction():
        set_federation_id(guest, "uscf", "30000001")

    def holders():
        db.session.expire_all()
        return [entry.name for entry in kit.all(Entry) if federation_ids(entry) == {"uscf": "30000001"}]

    for name in ("Ed", "Cy"):  # Cy has an entry already
        link_guest(kit.actor, [entry for entry in kit.all(Entry) if entry.guest_name], kit.member(name))
        assert holders() == [name]
        undo_guest_link(kit.actor, kit.all(GuestLink)[-1])
        assert holders() == ["Gil"]
    erase_guest(kit.actor, [entry for entry in kit.all(Entry) if entry.guest_name])
    assert holders() == []


def test_a_failure_in_the_notices_costs_only_them(kit, club, monkeypatch):
    hall = Hall.tournament(kit, names(2))
    monkeypatch.setattr("rookready_federation.notices_for", lambda *_: ["no notice"])
    words = kit.signed_in("director").get(f"{hall.url}/desk").words
    assert "Federations can't be shown just now" in words and "Ready to pair" in words


@pytest.mark.parametrize(
    ("typed", "written", "kind"),
    [
        ("90+30", "G/90;+30", "standard"),
        ("40/90 d5, SD/30 d5", "40/90,SD/30;d5", "standard"),
        ("25+4", "G/25;+4", "rapid"),
        ("5+0", "G/5;d0", "blitz"),
        ("3+1", "G/3;+1", None),
    ],
)
def test_us_chess_spells_and_classes_time_controls_its_own_way(typed, written, kind):
    periods = read_time_control(typed).periods
    assert (uscf.time_control_text(periods), uscf.kind_of(periods)) == (written, kind)


def test_names_are_folded_to_ascii():
    assert in_ascii("Þór Łęcki-Straße, Ærø Ян") == "Thor Lecki-Strasse, Aero ??"


def test_bad_details_are_refused_beside_their_fields_and_none_is_saved(kit, club):
    url = f"events/{kit.event('2025-03-04', ('P01', 'P02', '1-0')).id}/plugins/federation"
    admin = kit.signed_in("admin")
    bad = {"affiliate": "<b>", "chief_td": "²" * 8, "city": "a\0b", "zip": "9" * 500}
    page = admin.post(url, bad | {"state": "MA"})
    assert (page.status_code, len(page.texts(".field-error"))) == (422, 4)
    assert [field.get("value") for field in page.select("#affiliate, #state")] == ["<b>", "MA"]
    assert [field.get("value") for field in admin.get(url).select("#state")] == [""]


@pytest.mark.slow
def test_an_expiry_stops_a_report_unless_its_sender_knows_of_a_renewal(kit, club, rookready, federations):
    for number in ("12000001", "12000002"):
        member = uscf_member(number, f"P0{number[-1]} X", 1100)
        federations.replies[f"/api/v1/members/{number}"] = [member | {"expirationDate": "2025-01-31"}]
    rookready("federation sync --club north --trust-ids", refused=True)  # only these two are found
    event = kit.event("2025-03-04", ("P01", "P02", "1-0"))
    command = f"federation report uscf {event.id} out.zip --club north {USCF_DETAILS}"
    url = f"events/{event.id}/plugins/federation"
    coach = kit.signed_in("coach")
    assert "no time control" in rookready(f"{command} --renewed", refused=True).stderr
    assert "Content-Disposition" not in coach.get(f"{url}?download=yes&renewed=yes").headers

    change(event, time_control=read_time_control("90+30"))
    assert "give the report --renewed" in rookready(command, refused=True).stderr
    assert "Warning: US Chess membership expired: P01" in rookready(f"{command} --renewed").stderr
    assert "Content-Disposition" not in coach.get(f"{url}?download=yes").headers
    [way_on] = [link.get("href") for link in coach.get(url).select("a[href*=renewed]")]
    assert tables(coach.get(way_on).data) == tables(Path("out.zip").read_bytes())
    for role in ("director", "member", "guardian"):
        assert kit.signed_in(role).get(way_on).status_code == 403
