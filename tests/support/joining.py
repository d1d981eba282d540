"""A club whose joining link is open, and a family that applies."""

from rookready.core.clubs.extras import JOINING, switch_extra
from rookready.features.joining.models import Application
from rookready.features.joining.set_up import form_of, make_link, save_form
from rookready.features.notices.addresses import addresses_by_member
from rookready.features.notices.audience import Audiences
from tests.support.databases import every_row

CONSENT = "The club may keep these details.\nPhotos <b>stay</b> in the club."
OWN_PASSWORD = "purple walrus knitting"
FAMILY = {
    "own-first_name": "Maud",
    "own-last_name": "Quillfeather",
    "email": "Maud@example.org",
    "password": OWN_PASSWORD,
    "phone": "555 0199",
    "agrees": "y",
    "child1-first_name": "Zelda",
    "child1-last_name": "Quillfeather",
    "child1-birth_date": "2016-03-25",
    "child2-first_name": "Tobias",
    "child2-last_name": "Quillfeather",
    "child2-birth_date": "2018-07-01",
}


def open_joining(kit, **asks):
    """Returns the link's path."""
    switch_extra(kit.actor, JOINING, on=True)
    save_form(kit.actor, "Welcome!", CONSENT, {"phone": "optional", "birth_date": "child_required"} | asks)
    make_link(kit.actor)
    return f"/join/{form_of(kit.club).code}"


def send(visitor, link, who="children", **changes):
    return visitor.submit(f"{link}/{who}", **FAMILY | changes)


def review_url(kit):
    return f"members/applications/{kit.all(Application)[-1].id}"


def verdict_field(kit):
    """The name of the choice about the newest application's first person."""
    return f"applicant-{kit.all(Application)[-1].applicants[0].id}"


def notice_addresses(kit, member):
    return addresses_by_member(kit.club, Audiences(kit.club).find("everyone"))[member]


def found_on_disk(app, *words):
    files = b"".join(path.read_bytes() for path in app.config["DATA_DIR"].rglob("*") if path.is_file())
    content = (files + str(every_row()).encode()).lower()
    return [word for word in words if word.encode() in content]
