"""Merging, erasing, "all your data" and backups take in answers and entries."""

from datetime import timedelta

import pytest
from sqlalchemy import select

from rookready.base.access.viewer import OPERATOR
from rookready.base.database import db
from rookready.core.attendance.answer_models import Answer, EntryTerms, SignUp, UsualDay
from rookready.core.attendance.answers import Outlook, answer_night, answers_for, set_usually_comes
from rookready.core.attendance.sign_up_list import sign_up_list, terms_of
from rookready.core.attendance.sign_ups import Terms, enter, set_terms, set_wishes
from rookready.core.competitions.models import Absence
from rookready.core.identity.erasing import erase_member
from rookready.core.identity.merging import merge_members, undo_merge
from rookready.core.identity.own_data import own_data
from tests.support.answers import coming_tournament, meet_at_seven
from tests.support.kit import count
from tests.support.restoring import restored_copy

NAME = "Zoe Quillfeather"


@pytest.fixture
def event(kit):
    """Zoe has the tournament's one place, and Bo waits."""
    meet_at_seven(kit)
    day = kit.club.today() + timedelta(days=7)
    both = [kit.member(NAME), kit.member("Bo")]
    answer_night(kit.actor, kit.event(day, complete=False), both, is_coming=False)
    set_usually_comes(kit.actor, both, 1, usually=True)
    event = coming_tournament(kit, day)
    set_terms(kit.actor, event, Terms(places=1))
    enter(kit.actor, event, both)
    set_wishes(kit.actor, event, both[0], None, [2])
    return event


def rows():
    """Without sign-ups' ids, since one that a merge set aside comes back under another."""
    found = []
    for model in (Answer, UsualDay, EntryTerms, SignUp, Absence):
        columns = [column for column in model.__table__.columns if column.name != "id"]
        found.append(sorted(map(str, db.session.execute(select(*columns)))))
    return found


def test_merging_its_undoing_all_your_data_and_erasing(kit, event):
    before = rows()
    for kept in ("Zoe Q", "Bo"):  # one has no rows of their own, and the other's all clash
        merge = merge_members(kit.actor, kit.member(kept), kit.member(NAME))
        assert kit.member(kept) in [each.member for each in sign_up_list(event, terms_of(event)).placed]
        zoe = undo_merge(kit.actor, merge)
        assert rows() == before

    sheets = {sheet.title: list(sheet.rows) for sheet in own_data(kit.actor, OPERATOR, zoe)}
    today = kit.club.today()
    assert sheets["Answers"] == [(event.starts_on, "Club night", "no", today)]
    assert sheets["Usually comes"] == [("Tuesday",)]
    assert sheets["Tournament entries"] == [(event.starts_on, "Spring Open", "", "placed", "2", today)]

    erase_member(kit.actor, zoe)
    assert [count(model) for model in (Answer, UsualDay, SignUp)] == [1, 1, 1]
    assert [each.member.name for each in sign_up_list(event, terms_of(event)).placed] == ["Bo"]
    files = [path for path in kit.app.config["DATA_DIR"].rglob("*") if path.is_file()]
    assert b"quillfeather" not in b"".join(path.read_bytes() for path in files).lower()


def test_a_merge_sets_an_excuse_aside_with_the_answer_that_gave_it(kit):
    meet_at_seven(kit)
    night = kit.event(kit.club.today() + timedelta(days=7), complete=False)
    kept, duplicate = kit.member("Al"), kit.member("Albert")
    answer_night(kit.actor, night, [kept], is_coming=True)
    answer_night(kit.actor, night, [duplicate], is_coming=False)
    before = rows()
    merge = merge_members(kit.actor, kept, duplicate)
    assert (answers_for(night).outlook(kept.id), count(Absence)) == (Outlook.COMING, 0)
    undo_merge(kit.actor, merge)
    assert rows() == before


@pytest.mark.slow
def test_a_restored_backup_has_answers_and_entries(kit, event, rookready, monkeypatch, tmp_path):
    saved = rows()
    with restored_copy(rookready, monkeypatch, tmp_path):
        assert all(saved)
        assert rows() == saved
