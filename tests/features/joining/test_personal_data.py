import re
import zipfile
from datetime import timedelta

import pytest
from sqlalchemy import select, update

from rookready.base.database import db, transaction, utc_now
from rookready.core.accounts.service import find_account
from rookready.core.identity.erasing import erase_guardian, erase_member
from rookready.features.joining import deciding
from rookready.features.joining.models import Applicant, Application, Consent
from rookready.features.joining.tasks import drop_old_applications
from tests.support.joining import (
    found_on_disk,
    open_joining,
    review_url,
    send,
)
from tests.support.kit import ClubKit
from tests.support.visitor import Visitor


@pytest.mark.parametrize("ending", ["refused", "forgotten", "withdrawn"])
def test_an_application_that_ends_leaves_no_name_anywhere(app, kit, link, admin, ending):
    parent = Visitor(app)
    status = send(parent, link).request.path
    drop_old_applications.run()
    assert found_on_disk(app, "quillfeather") == ["quillfeather"]
    if ending == "refused":
        admin.post(f"{review_url(kit)}/refuse")
        assert kit.log()[0].summary == "Refused an application"
    elif ending == "withdrawn":
        parent.post(f"{status}/withdraw")
        drop_old_applications.run()
    else:
        with transaction():
            db.session.execute(update(Application).values(sent_at=utc_now() - timedelta(days=60)))
        drop_old_applications.run()
    assert found_on_disk(app, "quillfeather", "maud@", "555 0199", "2016-03-25") == []
    assert "This application is closed" in parent.get(status).words


def test_several_are_refused_with_one_rewrite(app, kit, link, admin, monkeypatch):
    south = ClubKit(app, "south")
    for number, each in enumerate((link, link, link, open_joining(south))):
        send(Visitor(app), each, email=f"sender{number}@example.org")
    first, second, kept, elsewhere = (each.id for each in db.session.query(Application).order_by("id"))
    rewrites, rewrite = [], deciding.rewrite_if_owed
    monkeypatch.setattr(deciding, "rewrite_if_owed", lambda: rewrites.append(rewrite()))
    ticked = [first, second, elsewhere, "x", "9" * 30]
    assert "2 applications are refused" in admin.submit("members/applications", refuse=ticked).words
    assert (
        "Nothing changed"
        in admin.post("members/applications", {"refuse": ticked}, follow_redirects=True).words
    )
    assert set(db.session.scalars(select(Application.id))) == {kept, elsewhere}
    assert len(rewrites) == 1
    assert found_on_disk(app, "sender0@", "sender1@", "sender2@") == ["sender2@"]


def test_erasure_reaches_applications_and_consent(app, kit, link, admin):
    parent = Visitor(app)
    send(parent, link)
    admin.submit(review_url(kit))
    send(parent, link, password="another long walrus tale")
    erase_member(kit.actor, kit.member("Zelda Quillfeather"))
    assert found_on_disk(app, "zelda", "2016-03-25", "tobias") == ["tobias"]
    assert list(db.session.scalars(select(Applicant.first_name))) == ["Tobias"]

    erase_guardian(kit.actor, find_account("maud@example.org"))
    assert found_on_disk(app, "maud", "555 0199") == []
    assert [(consent.member.first_name, consent.given_by) for consent in kit.all(Consent)] == [
        ("Tobias", None)
    ]


@pytest.mark.slow
def test_a_restored_backup_has_the_link_the_applications_and_consent(
    app, kit, link, admin, rookready, monkeypatch, tmp_path
):
    send(Visitor(app), link)
    admin.submit(review_url(kit))
    send(Visitor(app), link, "me", email="una@example.org")
    rookready("backup first.zip")
    monkeypatch.setenv("ROOKREADY_DATA_DIR", str(tmp_path / "restored"))
    monkeypatch.setenv("ROOKREADY_DATABASE_URL", "")
    rookready("restore first.zip")
    rookready("backup second.zip")
    for table in ("joining_forms", "applications", "applicants", "consents"):
        first, second = (rows_in(tmp_path / name, table) for name in ("first.zip", "second.zip"))
        assert first
        assert first == second


def rows_in(backup, table):
    with zipfile.ZipFile(backup) as archive:
        [name] = [name for name in archive.namelist() if re.search(rf"\b{table}\.", name)]
        return archive.read(name)
