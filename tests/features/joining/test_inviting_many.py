import re
from datetime import date, timedelta

from sqlalchemy import update

from rookready.base.access.permissions import Role
from rookready.base.database import db, transaction, utc_now
from rookready.core.jobs.queue import job_queue
from rookready.core.members import invitation_mail
from rookready.core.members.bulk_models import BatchedInvitation
from rookready.core.members.links import find_invitation, invite
from rookready.core.members.models import Invitation
from rookready.core.members.service import archive_member
from rookready.core.members.tasks import queue_lost_invitations
from tests.support.joining import open_joining
from tests.support.kit import ClubKit, count
from tests.support.mail import BASE
from tests.support.public_site import open_site
from tests.support.visitor import PASSWORD, Visitor

START = "members/invitations"


def run_queue():
    """Runs what is queued, and its retries, without waiting for them."""
    queue, later = job_queue(), utc_now() + timedelta(days=2)
    while queue.run_next(later):
        for retry in queue.huey.read_schedule(later):
            queue.huey.enqueue(retry)
    db.session.rollback()


def test_slips_work_and_survive_reloading_and_a_second_batch(app, kit):
    adult, child = kit.member("Ann Old"), kit.member("Kim Young", birth_date=date(2018, 1, 1))
    coach = kit.member("Cy Coach", staff_roles=frozenset({Role.COACH}))
    admin = kit.signed_in("admin")
    stranger = ClubKit(app, "south").member("Sam South")
    chosen = admin.post(START, {"member": [child.id, stranger.id, kit.member("The Admin").id]})
    assert chosen.texts(".invitees label") == ["Kim Young For a guardian"]
    assert count(Invitation) == 0

    values = admin.get(START).form_values
    assert values["invite"] == [str(adult.id), str(child.id)]
    values["invite"].append(stranger.id)
    first, again = (admin.post(START, values, follow_redirects=True) for _ in range(2))
    links = first.texts(".invitation-slip code")
    assert links == again.texts(".invitation-slip code")
    assert count(Invitation) == len(links) == 2
    assert "Tick at least one" in admin.submit(START).words

    earlier = invite(kit.actor, coach, as_guardian=False)
    second = admin.submit(START, invite=[adult.id, coach.id])
    admin.post(f"{second.request.path}/withdraw")
    assert find_invitation(earlier)
    assert count(Invitation) == 3
    for link, email in zip(links, ("ann@example.org", "mum@example.org"), strict=True):
        Visitor(app).submit(link, name="Pat Young", email=email, password=PASSWORD)
    assert (adult.account.email, child.guardians[0].email) == ("ann@example.org", "mum@example.org")
    assert "None of these is open" in admin.get(first.request.path).words


def test_mail_goes_to_one_recipient_at_a_time_and_is_tried_again(inbox, app, kit):
    kit.member("Ann O'Neil", email="ann@example.org")
    kit.member("Kim Young", parent_email="mum@example.org", email="kim@example.org")
    kit.member("Lee Young", parent_email="Mum@example.org")
    kit.member("No Address")
    admin = kit.signed_in("admin")
    batch = admin.submit(START).request.path
    assert admin.get(batch).texts(".invitation-slip h2") == ["For No Address"]

    inbox.refuses = True
    job_queue().run_next()
    assert admin.get(batch).texts(".row .tag") == ["Trying again", "Waiting", "Waiting"]
    inbox.refuses = False
    run_queue()
    assert admin.get(batch).texts(".row .tag") == ["Sent"] * 3
    texts = {address: message.get_content() for [address], message in inbox}
    assert len(inbox) == 2
    assert "As Ann O'Neil, open" in texts["ann@example.org"]
    tokens = re.findall(rf"^{BASE}/invitations/(\w+)", texts["mum@example.org"], re.M)
    assert [find_invitation(token).member.name for token in tokens] == ["Kim Young", "Lee Young"]
    on_disk = b"".join(path.read_bytes() for path in app.config["DATA_DIR"].rglob("*") if path.is_file())
    assert tokens[0].encode() not in on_disk


def test_lost_mail_is_queued_again_and_mail_that_keeps_failing_becomes_a_slip(inbox, app, kit):
    kit.member("Ann Old", email="ann@example.org")
    admin = kit.signed_in("admin")
    batch = admin.submit(START).request.path
    job_queue().huey.flush()
    with transaction():
        db.session.execute(update(BatchedInvitation).values(queued_at=utc_now() - timedelta(hours=4)))
    queue_lost_invitations.run()
    inbox.refuses = True
    run_queue()
    page = admin.get(batch)
    assert db.session.query(BatchedInvitation).one().tries == invitation_mail.RETRIES + 1
    assert page.texts(".row .tag, .invitation-slip h2") == ["Not sent: use the slip", "For Ann Old"]


def test_approval_is_mailed_to_the_applicant_alone_and_leads_past_the_public_site(inbox, app, kit):
    una = open_site(kit)
    details = {"own-first_name": "Una", "email": "una@example.org", "password": PASSWORD, "agrees": "y"}
    waiting = una.submit(f"{open_joining(kit)}/me", **details)
    assert inbox.links() == []
    kit.signed_in("admin").submit("members/applications/1")
    [button] = una.get(waiting.request.path).select("main .button")
    assert inbox.links() == [button.get("href")] == ["/clubs/north/?member=1"]
    assert una.get(button.get("href")).location.startswith("/login")
    assert inbox[0][0] == ["una@example.org"]


def test_a_guardians_slip_withdraws_the_childs_other_slips_but_no_single_link(app, kit):
    child = kit.member("Kim Young", birth_date=date(2018, 1, 1))
    other = kit.member("Lee Young", birth_date=date(2018, 1, 1))
    admin = kit.signed_in("admin")
    lost, others = admin.submit(START).texts(".invitation-slip code")
    [second] = admin.submit(START, invite=child.id).texts(".invitation-slip code")
    single = invite(kit.actor, child, as_guardian=True)
    Visitor(app).submit(second, name="Pat Young", email="mum@example.org", password=PASSWORD)
    assert Visitor(app).get(lost).status_code == 404
    assert find_invitation(single).member == child
    assert find_invitation(others.rpartition("/")[2]).member == other


def test_a_former_admins_invitations_are_not_counted_as_open(kit):
    member = kit.member("Ann Old")
    admin = kit.signed_in("admin")
    batch = kit.signed_in("admin", "Old Secretary").submit(START).request.path
    page = admin.get(START)
    assert ("Already invited" in page.words, batch in page.text) == (True, True)
    archive_member(kit.actor, kit.member("Old Secretary"))
    page = admin.get(START)
    assert ("Already invited" in page.words, batch in page.text) == (False, False)
    assert f'value="{member.id}" checked' in page.text
