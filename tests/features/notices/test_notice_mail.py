"""Notices by mail, through the real queue to a mail server on this machine."""

from datetime import timedelta
from email import message_from_bytes, policy

import pytest
from sqlalchemy import select, update

from rookready.base.access.viewer import OPERATOR
from rookready.base.database import db, transaction, utc_now
from rookready.core.custom_fields.models import CustomField
from rookready.core.identity.erasing import erase_member
from rookready.core.identity.merging import merge_members, undo_merge
from rookready.core.identity.own_data import own_data
from rookready.core.jobs.queue import job_queue
from rookready.features.notices import tasks
from rookready.features.notices.models import Delivery, Mailbox, Notice, State
from tests.support.mail import mail_server
from tests.support.restoring import restored_copy
from tests.support.visitor import Visitor

BASE = "http://chess.a-club-with-a-rather-long-name.example.org"
MUM, ZOE = "mum@example.org", "quillfeather@example.org"


class Inbox:
    """Unlike the usual one, it can refuse one address or hang up, and keeps each message's bytes."""

    def __init__(self):
        #: The server's answer to an address, in place of the usual.
        self.answers = {}
        self.hangs_up_on = None
        self.asked = []
        self.received = []

    async def handle_RCPT(self, _server, _session, envelope, address, _options):
        self.asked.append(address)
        envelope.rcpt_tos.append(address)
        return self.answers.get(address, "250 OK")

    async def handle_DATA(self, server, _session, envelope):
        [address] = envelope.rcpt_tos
        self.received.append((address, envelope.content))
        if address == self.hangs_up_on:
            server.transport.abort()
        return "250 OK"

    @property
    def addresses(self):
        return sorted(address for address, _content in self.received)


@pytest.fixture
def inbox(monkeypatch):
    """Ask for it before the app, which reads its settings when it is made."""
    with mail_server(monkeypatch, Inbox(), BASE) as received:
        yield received


def work(*, with_retries=True):
    """Do what a worker would, without its waits."""
    queue, later = job_queue(), utc_now() + timedelta(days=1)
    db.session.rollback()
    while queue.run_next(later):
        for task in queue.huey.read_schedule(later) if with_retries else ():
            queue.huey.enqueue(task)
    db.session.rollback()


def post(visitor, title="Hi", group="member", **more):
    return visitor.submit("notices/new", title=title, group=group, by_mail="y", **more).request.path


def outcomes(visitor, url):
    return visitor.get(url).texts(".mail-outcomes > li")


@pytest.mark.slow
def test_each_address_gets_one_message_and_can_stop_them(inbox, app, club, monkeypatch):
    monkeypatch.setattr(tasks, "_QUEUED_AT_ONCE", 1)
    director = club.signed_in("director")
    title = "Zoë =?utf-8?q?=0D=0ABcc:_x@example.org?=\r\nCc: y@example.org"
    url = post(director, title, text="Bring <b>pens</b> & paper")
    assert post(director, title, text="Bring <b>pens</b> & paper") == url
    assert outcomes(director, url) == ["Waiting to be sent: 3 members", "Can't be reached by mail: 1 member"]
    job_queue().add(tasks.queue_messages, club.all(Notice)[0].id)
    work()
    director.post(f"{url}/mail")
    work()
    assert inbox.addresses == [MUM, ZOE]
    assert outcomes(director, url) == ["Sent: 3 members", "Can't be reached by mail: 1 member"]

    content = dict(inbox.received)[MUM]
    message = message_from_bytes(content, policy=policy.default)
    assert (message["To"], message["Cc"], message["Bcc"]) == (MUM, None, None)
    assert "Bring <b>pens</b> & paper" in message.get_content()
    link = message["List-Unsubscribe"].strip("<>")
    assert link in message.get_content()
    assert f"List-Unsubscribe: <{link}>".encode() in content

    mum, path = Visitor(app), link.removeprefix(BASE)
    assert mum.get(path).texts("h1") == ["Stop notices by mail?"]
    assert mum.get(path + "x").status_code == 404
    second = post(director, "Second")
    assert mum.post(path, {"mail": "stop"}, follow_redirects=True).texts("h1") == [
        "Notices by mail are stopped"
    ]
    work()
    assert inbox.addresses == [MUM, ZOE, ZOE]
    assert "Stopped this mail: 2 members Kim Young Lou Young" in outcomes(club.signed_in("admin"), second)
    mum.post(path, {"mail": "start"})
    parent = club.signed_in("guardian", "Kim Young")
    parent.post("notices/own-mail", {"mail": "stop"})
    post(director, "Third")
    work()
    assert inbox.addresses == [MUM, MUM, ZOE, ZOE, ZOE]
    parent.post("notices/own-mail", {"mail": "start"})
    inbox.received.clear()
    post(club.signed_in("coach"), "Fourth", "under-10")
    work()
    assert inbox.addresses == [parent.email]


@pytest.mark.slow
def test_only_what_surely_failed_is_tried_again(inbox, club):
    admin = club.signed_in("admin")
    inbox.answers = {MUM: "451 Later", ZOE: "550 Nobody"}
    inbox.hangs_up_on = admin.email
    url = post(admin, group="everyone")
    work()
    assert [inbox.asked.count(each) for each in (MUM, ZOE, admin.email)] == [tasks.MOST_TRIES, 1, 1]
    assert outcomes(admin, url)[:2] == [
        "Perhaps sent: the mail server didn't confirm it: 1 member The Admin",
        "Failed: 3 members Zoe Quillfeather Kim Young Lou Young",
    ]
    assert "It refused that address." in admin.get(url).words
    inbox.answers = {}
    admin.post(f"{url}/mail")
    work()
    assert inbox.addresses == [admin.email, MUM, ZOE]

    # A killed process leaves one message half sent, and another out of the queue.
    url = post(admin, "Lost")
    job_queue().huey.flush()
    with transaction():
        db.session.execute(update(Delivery).values(due_at=utc_now() - timedelta(hours=1)))
        hers = update(Delivery).filter_by(member_id=club.member("Zoe Quillfeather").id, state=State.WAITING)
        db.session.execute(hers.values(state=State.SENDING))
    job_queue().add(tasks.find_lost_messages)
    work()
    admin.post(post(admin, "Deleted in time") + "/delete")
    work()
    assert inbox.addresses == [admin.email, MUM, MUM, ZOE]
    assert outcomes(admin, url)[1].startswith("Perhaps sent")


def test_waiting_mail_follows_a_merge_and_goes_with_an_erasure(inbox, club):
    [needs] = club.all(CustomField)
    zoe = club.signed_in("coach", "Zoe Quillfeather")
    post(zoe, "Ask Zoe Quillfeather", "everyone", text=f"Ring 01632 960123, or write to {ZOE}.")
    post(zoe, "Ramp", f"{needs.id}:wheelchair ramp")

    def mailed(member):
        sheets = {sheet.title: sheet for sheet in own_data(club.actor, OPERATOR, member)}
        return [row[1] for row in sheets["Notices by mail"].rows]

    kept = club.member("Z Q")
    merge = merge_members(club.actor, kept, club.member("Zoe Quillfeather"))
    assert mailed(kept) == ["Ask Zoe Quillfeather", "Ramp"]
    member = undo_merge(club.actor, merge)
    assert mailed(member) == ["Ask Zoe Quillfeather", "Ramp"]

    erase_member(club.actor, member)
    files = [path for path in club.app.config["DATA_DIR"].rglob("*") if path.is_file()]
    on_disk = b"".join(path.read_bytes() for path in files).lower()
    assert [trace for trace in (b"quillfeather", b"960123", b"wheelchair") if trace in on_disk] == []
    erase_member(club.actor, club.member("Kim Young"))
    work()
    assert inbox.addresses == [MUM]  # for Lou


@pytest.mark.slow
def test_a_restored_backup_has_the_notices_and_their_mail(inbox, club, rookready, monkeypatch, tmp_path):
    def rows():
        return [set(db.session.execute(select(model.__table__))) for model in (Notice, Mailbox, Delivery)]

    post(club.signed_in("admin"))
    work()
    saved = rows()
    with restored_copy(rookready, monkeypatch, tmp_path):
        assert all(saved)
        assert rows() == saved
