from enum import StrEnum

from sqlalchemy import JSON, ForeignKey, LargeBinary, String, Text
from sqlalchemy.orm import Mapped, mapped_column, relationship

from rookready.base.database import Base, db
from rookready.core.clubs import extras
from rookready.core.clubs.models import Club


class Part(StrEnum):
    """A part of the site that has its own switch. The values are stored, and never change."""

    ABOUT = "about"
    CALENDAR = "calendar"
    JOINING = "joining"
    NOTICES = "notices"
    RESULTS = "results"
    COMPETITIONS = "competitions"
    RATINGS = "ratings"

    def is_possible_in(self, club: Club) -> bool:
        """Whether the club's own members have what this part would show."""
        if self is Part.RATINGS:
            return club.ratings_are_open
        return self not in _NEEDED_EXTRAS or _NEEDED_EXTRAS[self].is_on(club)


_NEEDED_EXTRAS = {Part.CALENDAR: extras.CALENDAR, Part.JOINING: extras.JOINING, Part.NOTICES: extras.NOTICES}


class PublicSite(Base):
    __tablename__ = "public_sites"

    club_id: Mapped[int] = mapped_column(ForeignKey("clubs.id"), primary_key=True)
    #: The parts that an admin has ticked. Ask `shows` whether one is public.
    parts: Mapped[list[str]] = mapped_column(JSON, default=list)
    #: In Markdown.
    description: Mapped[str] = mapped_column(Text, default="")
    shows_age_categories: Mapped[bool] = mapped_column(default=False)
    #: The origins of the sites that may frame a table, such as `https://example.org`.
    embedders: Mapped[list[str]] = mapped_column(JSON, default=list)
    #: It is in the logo's address, so that no browser keeps an old one. None without a logo.
    logo_digest: Mapped[str | None] = mapped_column(String(16))
    #: A PNG that we have encoded ourselves.
    logo: Mapped[bytes | None] = mapped_column(LargeBinary, deferred=True)

    club: Mapped[Club] = relationship()

    def shows(self, part: str) -> bool:
        """Whether a part is public now. A template names it by its value, as in `site.shows("results")`."""
        is_ticked = part in self.parts
        return is_ticked and extras.PUBLIC_SITE.is_on(self.club) and Part(part).is_possible_in(self.club)

    @property
    def is_open(self) -> bool:
        return any(self.shows(part) for part in Part)


def site_of(club: Club) -> PublicSite | None:
    """None until an admin first saves the site's settings."""
    return db.session.get(PublicSite, club.id)
