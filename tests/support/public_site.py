"""Opening a club's public site."""

import io

from PIL import Image

from rookready.base.database import db
from rookready.core.clubs.actions import club_transaction
from rookready.core.clubs.extras import CALENDAR, JOINING, NOTICES, PUBLIC_SITE, switch_extra
from rookready.features.public.models import Part, PublicSite, site_of
from tests.support.visitor import Visitor


def picture_file(kind="PNG", size=(60, 40), mode="RGB", colour="red", **options):
    file = io.BytesIO()
    Image.new(mode, size, colour).save(file, kind, **options)
    file.seek(0)
    return file


def open_site(kit, parts=tuple(Part), **columns):
    """Tick just these parts, and return a stranger whose relative paths are inside the site."""
    for extra in (PUBLIC_SITE, CALENDAR, JOINING, NOTICES):
        switch_extra(kit.actor, extra, on=True)
    with club_transaction(kit.club):
        site = site_of(kit.club) or PublicSite(club_id=kit.club.id)
        site.parts = [str(part) for part in parts]
        for name, value in columns.items():
            setattr(site, name, value)
        db.session.add(site)
    return Visitor(kit.app, f"/site/{kit.club.slug}")
