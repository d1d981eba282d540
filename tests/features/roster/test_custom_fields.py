import pytest

from rookready.core.custom_fields.models import Audience, CustomValue, FieldKind
from rookready.core.custom_fields.service import FieldDetails, save_field
from rookready.core.custom_fields.values import club_fields, set_custom_values, values_of
from rookready.core.members.models import Member
from tests.support.kit import ClubKit, count

ROSTER = "name;School;Fee (2025);Fee (2026);Joined;Photos;Group\nAnn;=Hill;7,50;-3;25.03.2021;Y;knights\nBo;n/a;-;;?;;"
ANNS = ["=Hill", "7.5", "-3", "2021-03-25", "yes", "Knights"]


def add_fields(kit):
    kinds = {
        "School": "text",
        "Fee (2025)": "number",
        "Fee (2026)": "number",
        "Joined": "date",
        "Photos": "yes_no",
        "Group": "choice",
    }
    return [
        save_field(kit.actor, None, FieldDetails(label, FieldKind(kind), ["Pawns", "Knights"]))
        for label, kind in kinds.items()
    ]


@pytest.mark.parametrize("extension", ["csv", "xlsx"])
def test_each_kind_is_imported_exported_and_imported_again(app, kit, extension):
    add_fields(kit)
    kit.import_members(ROSTER)
    assert list(values_of(kit.member("Ann")).values()) == ANNS
    assert list(values_of(kit.member("Bo")).values()) == ["n/a", "", "", "", "", ""]
    other = ClubKit(app, "south")
    add_fields(other)
    other.import_members(kit.signed_in("admin").get(f"members.{extension}").data)
    assert list(values_of(other.member("Ann")).values()) == ANNS


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("7,50", "lots", "must be a number"),
        ("7,50", "1,450", "could be 1450 or 1.450"),
        (";Y;", ";maybe;", "can be yes or no"),
        ("knights", "Kings", "can be Pawns or Knights"),
        ("25.03", "35.03", "isn't a date"),
    ],
)
def test_a_value_that_does_not_fit_is_left_out_with_a_note(kit, old, new, message):
    add_fields(kit)
    notes = kit.import_members(ROSTER.replace(old, new)).notes
    assert [note[:6] for note in notes if message in note] == ["Line 2"]
    assert count(Member) == ROSTER.strip().count("\n")


def test_an_admin_defines_a_field_fills_it_in_and_sees_it_on_the_roster(kit):
    admin = kit.signed_in("admin")
    admin.submit(
        "settings/fields/new", label="Group", kind="choice", choices="Pawns\r\n\r\n<b>Rooks", on_roster="y"
    )
    admin.submit("members/new", first_name="Ann", **{"custom-1": "<b>Rooks"})
    assert "<b>Rooks" in admin.get("members").texts("tbody td")
    assert "Rooks" not in kit.signed_in("member", "Ann").get("members").words
    assert "1 member has “<b>Rooks”" in admin.submit(
        "settings/fields/1", choices="Pawns\nKings"
    ).error_beside("choices")
    assert admin.submit("settings/fields/1", kind="number").error_beside("kind")
    assert admin.submit("settings/fields/new", label="EMAIL").error_beside("label")
    assert admin.submit(
        "settings/fields/new", label="Note", seen_by="admins", edited_by="family"
    ).error_beside("edited_by")
    admin.post("settings/fields/1/delete")
    assert (club_fields(kit.club), count(CustomValue)) == ([], 0)


@pytest.mark.parametrize(
    ("role", "name", "edits"),
    [
        ("guardian", "Ann", ["family"]),
        ("coach", None, ["coaches", "family"]),
        ("director", None, []),
        ("member", "Bo", []),
    ],
)
def test_each_person_edits_only_the_fields_that_are_theirs_to_edit(kit, role, name, edits):
    ann = kit.member("Ann")
    fields = [
        save_field(kit.actor, None, FieldDetails(each.value, seen_by=Audience.CLUB, edited_by=each))
        for each in list(Audience)[:3]
    ]
    set_custom_values(kit.actor, ann, dict.fromkeys(fields, "old"))
    kit.signed_in(role, name).post(
        f"members/{ann.id}/contact", {field.form_name: "new" for field in fields} | {"phone": "1"}
    )
    assert [field.label for field, text in values_of(ann).items() if text != "old"] == edits
    assert ann.phone == ("1" if role == "guardian" else "")
