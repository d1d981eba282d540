"""Comparing findings with what the club has now, and applying what an admin agrees to."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from rookready.sdk import (
    ClubContext,
    Member,
    Refusal,
    gettext,
    lazy_gettext,
    lazy_pgettext,
    ngettext,
    whole_text,
)
from rookready_federation.federations import FEDERATIONS, Federation
from rookready_federation.findings import Findings
from rookready_federation.history import History, expiry_text
from rookready_federation.listings import Listing
from rookready_federation.names import resembles
from rookready_federation.sources import lazy_source_text
from rookready_federation.statuses import status_warning
from rookready_federation.store import Store


class Change(NamedTuple):
    """Its words are lazy, since they also go into the log."""

    label: str
    old: str
    new: str


class Match(NamedTuple):
    member: Member
    listing: Listing
    changes: list[Change]
    #: What the federation says is wrong with the ID, as a sentence.
    warning: str = ""


@dataclass
class Review:
    federation: Federation
    findings: Findings
    #: Found by ID, under a name that fits or that an admin has confirmed.
    sure: list[Match] = field(default_factory=list)
    #: Found by ID, with what looks like someone else's name or birth year.
    doubtful: list[Match] = field(default_factory=list)
    #: Found by an ID that the federation lists as a duplicate, suspended or the like.
    flagged: list[Match] = field(default_factory=list)
    not_found: list[tuple[Member, str]] = field(default_factory=list)
    #: Members without an ID, and the players that they could be.
    likely: list[tuple[Member, list[Listing]]] = field(default_factory=list)

    @property
    def changed(self) -> list[Match]:
        return [match for match in self.sure if match.changes]

    @property
    def unchanged(self) -> list[Match]:
        return [match for match in self.sure if not match.changes]

    def field_name(self, member: Member) -> str:
        """The form field in which an admin says which listed player this member is."""
        return f"{self.federation.key}-{member.id}"


def review(club: ClubContext, findings: Findings) -> Review:
    federation = FEDERATIONS[findings.federation]
    store = Store(club, federation)
    numbers = store.numbers()
    confirmed = store.confirmed()
    histories = store.histories()
    listings = {listing.number: listing for listing in findings.listings}
    asked = set(findings.asked)
    taken = set(numbers.values())
    candidates = dict(findings.likely)

    result = Review(federation, findings)
    for member in club.members().values():
        if member.archived:
            continue
        number = numbers.get(member.id)
        if number is None:
            free = [listings[each] for each in candidates.get(member.id, []) if each not in taken]
            if free:
                result.likely.append((member, free))
        elif listing := listings.get(number):
            history = histories[member.id]
            status = history.status if listing.status is None else listing.status
            match = Match(member, listing, _changes(federation, history, listing), status_warning(status))
            if status:
                result.flagged.append(match)
            elif member.id in confirmed or resembles(member, listing.name, listing.birth_year):
                result.sure.append(match)
            else:
                result.doubtful.append(match)
        elif number in asked:
            result.not_found.append((member, number))
    return result


def _changes(federation: Federation, history: History, listing: Listing) -> list[Change]:
    """What a listing would change. One from an older list is compared with the ratings of its own time."""
    compared = []
    for mark in listing.latest:
        label = federation.kinds[mark.kind]
        newest = history.latest(mark.kind)
        if newest and newest.day > mark.day:
            label = lazy_gettext(
                "%(label)s at the time (the newer %(rating)s stays current)", label=label, rating=newest.text
            )
        before = history.latest(mark.kind, mark.day)
        compared.append(Change(label, before.in_full if before else lazy_gettext("unrated"), mark.in_full))
    listed_on = max(mark.day for mark in listing.marks)
    if all(each.mark.day <= listed_on for each in history.observations):
        expires_on = listing.expires_on or history.expires_on
        compared.append(Change(lazy_pgettext("such as grandmaster", "Title"), history.title, listing.title))
        compared.append(
            Change(lazy_gettext("Member until"), expiry_text(history.expires_on), expiry_text(expires_on))
        )
    if listing.status == "":
        compared.append(Change(lazy_gettext("Warning"), status_warning(history.status), ""))
    return [change for change in compared if change.old != change.new]


def apply(club: ClubContext, result: Review, confirmed: Collection[int], links: Mapping[int, str]) -> str:
    """Store what was found and agreed to, inside `club.change()`, and give a summary.

    `confirmed` holds the ids of doubtful and flagged members, and `links` the federation ID chosen for each likely one.
    """
    federation = result.federation
    source = result.findings.source
    store = Store(club, federation)
    vouched = [match for match in [*result.doubtful, *result.flagged] if match.member.id in confirmed]
    vouched += _linked_matches(result, links)
    for member, listing, *_ in vouched:
        if store.holder_of(listing.number) not in (None, member.id):
            raise Refusal(
                gettext(
                    "The ID %(number)s was chosen for two members. Choose it for one.", number=listing.number
                )
            )
        store.confirm_number(member.id, listing.number)
    _store_statuses(store, result)
    matches = [*result.sure, *vouched]
    changed = 0
    for member, listing, changes, _ in matches:
        store.add(member.id, listing, source)
        if changes:
            changed += 1
            update = lazy_gettext(
                "Updated the %(federation)s record of %(member)s from %(source)s",
                federation=federation.title,
                member=member.name,
                source=lazy_source_text(source),
            )
            club.log(update, member.id, changes)
    summary = ngettext(
        "%(source)s: %(num)s member changed and %(unchanged)s unchanged.",
        "%(source)s: %(num)s members changed and %(unchanged)s unchanged.",
        changed,
        source=result.findings.title,
        unchanged=whole_text(len(matches) - changed),
    )
    if result.flagged:
        warned = ngettext("%(num)s ID has a warning.", "%(num)s IDs have a warning.", len(result.flagged))
        summary += f" {warned}"
    return summary


def _store_statuses(store: Store, result: Review) -> None:
    """A status is about the ID, so it is stored whether or not the ratings are taken."""
    histories = store.histories()
    for member, listing, _, warning in [*result.sure, *result.doubtful, *result.flagged]:
        before = histories[member.id].status
        if listing.status is None or listing.status == before:
            continue
        store.set_status(member.id, listing.status)
        if warning:
            summary = lazy_gettext(
                "Noted a warning about the federation ID of %(member)s", member=member.name
            )
            store.club.log(summary, member.id, [(lazy_gettext("Warning"), status_warning(before), warning)])


def _linked_matches(result: Review, links: Mapping[int, str]) -> list[Match]:
    matches = []
    for member, listings in result.likely:
        for listing in listings:
            if listing.number == links.get(member.id):
                new_id = Change(
                    lazy_gettext("%(federation)s ID", federation=result.federation.title), "", listing.number
                )
                changes = _changes(result.federation, History(), listing)
                matches.append(Match(member, listing, [new_id, *changes]))
    return matches
