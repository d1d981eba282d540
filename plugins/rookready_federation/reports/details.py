"""What a report says of the club and its officials. It is typed once, and remembered for the next."""

import re
from collections.abc import Callable, Collection, Mapping, Sequence
from typing import NamedTuple

from sqlalchemy import delete, insert, select

from rookready.sdk import ClubContext, Refusal, fold, gettext, lazy_gettext, lazy_pgettext
from rookready_federation.federations import FIDE, USCF, Federation
from rookready_federation.reports.letters import in_ascii, loses_letters
from rookready_federation.tables import details, ids


class Detail(NamedTuple):
    key: str
    label: str
    #: Gives the tidy form of what was typed, or raises `Refusal`.
    clean: Callable[[str], str]
    hint: str = ""
    is_required: bool = True


def _matching(pattern: str, advice: str) -> Callable[[str], str]:
    def clean(text: str) -> str:
        code = text.replace(" ", "").upper()
        if not re.fullmatch(pattern, code):
            raise Refusal(str(advice))
        return code

    return clean


def _words(longest: int) -> Callable[[str], str]:
    def clean(text: str) -> str:
        if loses_letters(text) or not text.isprintable():
            raise Refusal(gettext("Write it in Latin letters."))
        if len(in_ascii(text)) > longest:
            raise Refusal(gettext("The file has room for %(most)s characters.", most=longest))
        return text

    return clean


_affiliate = _matching(r"[A-Z][0-9]{7}", lazy_gettext("Write a letter and 7 digits, such as A1234567."))
_state = _matching(r"[A-Z]{2}", lazy_gettext("Write two letters, such as MA."))
_zip = _matching(r"[0-9]{5}(-[0-9]{4})?", lazy_gettext("Write five digits, such as 02134, or 02134-1234."))
_country = _matching(r"[A-Z]{3}", lazy_gettext("Write FIDE's three letters, such as ENG."))
_ARBITER_HINT = lazy_gettext("Their name and FIDE ID, such as “Lind, Bo (1000002)”.")

DETAILS: Mapping[str, Sequence[Detail]] = {
    USCF.key: (
        Detail("affiliate", lazy_gettext("Affiliate ID"), _affiliate),
        Detail("chief_td", lazy_gettext("Chief director's ID"), USCF.tidy_id),
        Detail("assistant_td", lazy_gettext("Assistant's ID, if any"), USCF.tidy_id, is_required=False),
        Detail("city", lazy_gettext("City"), _words(21)),
        Detail("state", lazy_pgettext("of the United States", "State"), _state),
        Detail("zip", lazy_gettext("ZIP code"), _zip),
    ),
    FIDE.key: (
        Detail("city", lazy_gettext("City"), _words(60)),
        Detail("federation", lazy_gettext("Federation"), _country, lazy_gettext("Such as ENG or GER.")),
        Detail("chief_arbiter", lazy_gettext("Chief arbiter"), _words(80), _ARBITER_HINT),
        Detail("deputy_arbiter", lazy_gettext("Deputy arbiter, if any"), _words(80), is_required=False),
    ),
}


def cleaned(federation: Federation, typed: Mapping[str, str]) -> tuple[dict[str, str], dict[str, str]]:
    """The tidy values of those details that were typed, and what is wrong with the others, each by key."""
    values = {}
    errors = {}
    for detail in DETAILS.get(federation.key, ()):
        if detail.key in typed:
            text = " ".join(typed[detail.key].split())[:100]
            try:
                values[detail.key] = detail.clean(text) if text else ""
            except Refusal as refusal:
                errors[detail.key] = str(refusal)
    return values, errors


def remembered(club: ClubContext, federation: Federation) -> dict[str, str]:
    query = select(details.c.name, details.c.value).filter_by(club_id=club.club_id, federation=federation.key)
    return dict(club.database.execute(query).all())


def remember(club: ClubContext, federation: Federation, values: Mapping[str, str]) -> None:
    """Call it inside `change`. The log doesn't get the values, which name people."""
    before = remembered(club, federation)
    changed = {name: value for name, value in values.items() if value != before.get(name, "")}
    for name, value in changed.items():
        keys = {"club_id": club.club_id, "federation": federation.key, "name": name}
        club.database.execute(delete(details).filter_by(**keys))
        if value:
            club.database.execute(insert(details), keys | {"value": value})
    if changed:
        club.log(
            lazy_gettext("Changed the details for reports to %(federation)s", federation=federation.title)
        )


def forget_officials(club: ClubContext, member_ids: Collection[int]) -> None:
    """Drop each detail that has the ID or the whole name of one of these members."""
    rows = club.database.execute(select(details).filter_by(club_id=club.club_id)).all()
    if not rows:
        return
    numbers = set(club.database.scalars(select(ids.c.number).where(ids.c.member_id.in_(member_ids))))
    members = [member for member in club.members().values() if member.id in member_ids]
    names = [_words_of(f"{member.first_name} {member.last_name}") for member in members]
    for row in rows:
        words = _words_of(row.value)
        is_named = row.name.endswith("arbiter") and any(name and name <= words for name in names)
        if is_named or (row.name.endswith(("arbiter", "td")) and words & numbers):
            this_row = {"club_id": club.club_id, "federation": row.federation, "name": row.name}
            club.database.execute(delete(details).filter_by(**this_row))


def _words_of(text: str) -> set[str]:
    return set(re.findall(r"\w+", fold(text)))
