import io

import pytest

from rookready.base.web.forms import field_name
from rookready.core.custom_fields.values import values_of
from rookready.core.events.models import Game
from rookready.core.identity.models import ImportRecord
from rookready.core.members.models import Member
from rookready.core.members.service import MemberDetails, add_member
from rookready.features.transfer.reading import limits
from tests.support.files import xlsx
from tests.support.kit import count


def upload(admin, subject, content, name="file.csv"):
    data = content.encode() if isinstance(content, str) else content
    return admin.post("imports", {"subject": subject, "files": [(io.BytesIO(data), name)]})


def kept_uploads(app):
    return list((app.config["DATA_DIR"] / "uploads").glob("*"))


@pytest.mark.slow
def test_each_question_is_asked_on_its_step_and_nothing_is_saved_before_the_last(app, kit, admin):
    lees = [add_member(kit.actor, MemberDetails("David", "Lee")).id for _ in range(2)]
    url = upload(admin, "games", "Wann;white;black;result\n03/04/2025;David Lee;<i>Bo;1:0").location
    assert "there is no date column" in admin.get(url).words
    page = admin.submit(url, **{field_name("column", "wann"): "date"})
    assert "could be day-first or month-first" in page.error_beside("date_order")
    assert "David Lee – <i>Bo 4 Mar 2025" in admin.submit(url, date_order="month-first").words
    assert admin.submit(url, next="yes").request.path == f"{url}/names"
    assert "2 members are called David Lee" in admin.submit(f"{url}/names").words
    page = admin.submit(f"{url}/names", **{field_name("who", "david lee"): lees[1]})
    assert page.texts(".outcome") == ["1 game added in 1 event and 1 new member."]
    assert (count(Game), count(Member)) == (0, 3)
    admin.post(f"{url}/save")
    assert ([(game.white.member_id, str(game.day)) for game in kit.all(Game)], kept_uploads(app)) == (
        [(lees[1], "2025-03-04")],
        [],
    )
    assert "already saved" in admin.post(f"{url}/save", follow_redirects=True).words
    (record,) = kit.all(ImportRecord)
    assert admin.get(f"imports/{record.id}").texts(".outcome") == ["1 result, 1 event and 1 member removed."]
    assert count(Game) == 1
    admin.post(f"imports/{record.id}/undo")
    assert (count(Game), count(Member)) == (0, 3)


@pytest.mark.slow
def test_a_sheet_is_chosen_and_an_unknown_column_becomes_a_field(kit, admin):
    book = xlsx({"Juniors": [["Name", "School"], ["Ann Young", "Hill"]], "Left": [["Name"], ["Bo Lind"]]})
    url = upload(admin, "members", book, "club.xlsx").location
    assert "Choose which sheets" in admin.get(url).error_beside("sheets")
    admin.submit(url, sheets=["Juniors"])
    admin.submit(url, **{field_name("column", "school"): "new field"})
    assert admin.submit(url, next="yes").request.path == f"{url}/names"
    admin.post(f"{url}/save")
    assert [(field.label, text) for field, text in values_of(kit.member("Ann Young")).items()] == [
        ("School", "Hill")
    ]
    assert count(Member) == 2


def test_cancelling_deletes_the_files(app, admin):
    admin.post(f"{upload(admin, 'members', 'name,email').location}/cancel")
    assert kept_uploads(app) == []


def test_a_file_that_is_too_large_or_no_table_is_not_kept(app, admin):
    assert upload(admin, "games", bytes(limits.MAX_BYTES + 1_000_000)).status_code == 413
    assert "These can: a spreadsheet" in upload(
        admin, "games", b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + bytes(range(40, 90))
    ).error_beside("files")
    assert kept_uploads(app) == []


def test_a_file_in_another_code_page_reaches_the_choice_of_language(admin):
    url = upload(admin, "members", "first name;last name\nĽubo;Šťastný".encode("cp1250")).location
    assert "can't be read as Windows-1252" in admin.get(url).error_beside("encoding")
    page = admin.submit(url, encoding="cp1250")
    assert "1 member read" in page.words
    assert page.texts("#encoding-hint")[0].endswith("spelled: Ľubo, Šťastný.")


@pytest.mark.slow
def test_pasted_text_is_read_as_a_file_and_all_its_problems_are_shown(admin):
    too_long = admin.post("imports", {"subject": "games", "pasted": "é" * 3 * limits.MAX_PASTED_LENGTH})
    assert "too long to paste" in too_long.error_beside("pasted")
    rows = ["date\twhite\tblack\tresult", "2025-01-77\tZoë\tBo\t1-0", "2025-01-07\t\t\t1-0"]
    pasted = "\r\n".join([*rows, "\tDi\tEd\t1-0"])
    url = admin.post("imports", {"subject": "members", "pasted": pasted}).location
    assert "These are games, not members" in admin.get(url).words
    page = admin.post(url, {"subject": "games"}, follow_redirects=True)
    assert [text[:19] for text in page.texts(".problems li")] == [
        "Pasted text: Line 2",
        "Pasted text: Line 3",
    ]
    assert "Line 4: the date is missing" in page.error_beside("day")
    assert not page.select("#encoding")
