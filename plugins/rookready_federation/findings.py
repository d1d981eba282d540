"""What a list or a service had for this club. A job keeps it as JSON until an admin has reviewed it."""

from dataclasses import asdict, dataclass, field
from datetime import date
from typing import Any, Self

from rookready_federation.federations import Kind
from rookready_federation.listings import Listing, Mark
from rookready_federation.sources import source_text


@dataclass
class Findings:
    federation: str
    source: str
    #: The IDs that were looked for and got an answer, if only that they aren't there.
    asked: list[str] = field(default_factory=list)
    listings: list[Listing] = field(default_factory=list)
    #: Members without an ID, each with the IDs of the listings that they could be.
    likely: list[tuple[int, list[str]]] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)

    @property
    def title(self) -> str:
        return source_text(self.source)

    def as_json(self) -> dict[str, Any]:
        return {
            "federation": self.federation,
            "source": self.source,
            "asked": self.asked,
            "records": [_listing_as_json(listing) for listing in self.listings],
            "likely": self.likely,
            "problems": self.problems,
        }

    @classmethod
    def from_json(cls, data: dict[str, Any]) -> Self:
        listings = [_listing_from_json(listing) for listing in data["records"]]
        return cls(
            data["federation"], data["source"], data["asked"], listings, data["likely"], data["problems"]
        )


def _listing_as_json(listing: Listing) -> dict[str, Any]:
    marks = [
        [mark.kind.value, mark.day.isoformat(), mark.rating, mark.provisional, mark.games, mark.inactive]
        for mark in listing.marks
    ]
    expires_on = listing.expires_on.isoformat() if listing.expires_on else None
    return asdict(listing) | {"marks": marks, "expires_on": expires_on}


def _listing_from_json(data: dict[str, Any]) -> Listing:
    # A job that was stored by version 0.1 has no `inactive` in its marks, and no status.
    marks = [Mark(Kind(kind), date.fromisoformat(day), *rest) for kind, day, *rest in data["marks"]]
    expires_on = date.fromisoformat(data["expires_on"]) if data["expires_on"] else None
    return Listing(
        data["number"], data["name"], marks, data["birth_year"], data["title"], expires_on, data.get("status")
    )
