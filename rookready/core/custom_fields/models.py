"""The fields that a club adds to its members."""

import re
from datetime import date
from decimal import Decimal
from enum import StrEnum
from fractions import Fraction

from sqlalchemy import JSON, ForeignKey, String, Text
from sqlalchemy.orm import Mapped, mapped_column

from rookready.base.access.permissions import Permission
from rookready.base.access.viewer import Scope, Viewer
from rookready.base.database import NEVER_REUSE_IDS, Base, stored_enum
from rookready.base.terms import Term
from rookready.core.clubs.models import OfAClub
from rookready.sdk import Refusal, gettext, lazy_gettext, lazy_pgettext
from rookready.sdk.text import day_text, fold, fraction_text, listed

MAX_LABEL = 40
MAX_VALUE = 500

_SPREADSHEET_DIGITS = 15
_YES_WORDS = ("yes", "ja", "oui", "si", "y", "true", "1", "x", "✓", "✔")
_NO_WORDS = ("no", "nein", "nee", "non", "n", "false", "0")
_YES_NO = dict.fromkeys(_YES_WORDS, "yes") | dict.fromkeys(_NO_WORDS, "no")
_YES_NO_TERMS = {"yes": Term("field.yes", lazy_gettext("Yes")), "no": Term("field.no", lazy_gettext("No"))}


class FieldKind(StrEnum):
    TEXT = "text"
    NUMBER = "number"
    DATE = "date"
    YES_NO = "yes_no"
    CHOICE = "choice"

    @property
    def term(self) -> Term:
        return _KIND_TERMS[self]


_KIND_TERMS = {
    FieldKind.TEXT: Term("field.kind.text", lazy_gettext("Text")),
    FieldKind.NUMBER: Term("field.kind.number", lazy_pgettext("kind of member field", "Number")),
    FieldKind.DATE: Term("field.kind.date", lazy_gettext("Date")),
    FieldKind.YES_NO: Term("field.kind.yes_no", lazy_gettext("Yes or no")),
    FieldKind.CHOICE: Term("field.kind.choice", lazy_pgettext("kind of member field", "Choice")),
}


class Audience(StrEnum):
    """Who may see or edit a field, from narrow to wide. Each audience takes in the ones before it."""

    ADMINS = "admins"
    COACHES = "coaches"
    FAMILY = "family"
    CLUB = "club"

    @property
    def term(self) -> Term:
        return _AUDIENCE_TERMS[self]

    def is_wider_than(self, other: "Audience") -> bool:
        return list(Audience).index(self) > list(Audience).index(other)

    def scope(self, viewer: Viewer) -> Scope:
        """The members for whom the viewer is in this audience."""
        if self is Audience.FAMILY:
            return viewer.private_details
        needed = {
            Audience.ADMINS: Permission.MANAGE_MEMBERS,
            Audience.COACHES: Permission.SEE_PRIVATE_DETAILS,
            Audience.CLUB: Permission.VIEW_CLUB,
        }
        return Scope(viewer.can(needed[self]), frozenset())


_AUDIENCE_TERMS = {
    Audience.ADMINS: Term("audience.admins", lazy_gettext("Admins only")),
    Audience.COACHES: Term("audience.coaches", lazy_gettext("Coaches and admins")),
    Audience.FAMILY: Term("audience.family", lazy_gettext("The member, guardians, coaches and admins")),
    Audience.CLUB: Term("audience.club", lazy_gettext("Everyone in the club")),
}


class CustomField(OfAClub, Base):
    __tablename__ = "custom_fields"
    __table_args__ = NEVER_REUSE_IDS

    id: Mapped[int] = mapped_column(primary_key=True)
    label: Mapped[str] = mapped_column(String(MAX_LABEL))
    kind: Mapped[FieldKind] = mapped_column(stored_enum(FieldKind))
    choices: Mapped[list[str]] = mapped_column(JSON)
    seen_by: Mapped[Audience] = mapped_column(stored_enum(Audience))
    edited_by: Mapped[Audience] = mapped_column(stored_enum(Audience))
    on_roster: Mapped[bool]

    @property
    def form_name(self) -> str:
        return f"custom-{self.id}"

    @property
    def is_open(self) -> bool:
        """Whether everyone in the club may see its values."""
        return self.seen_by is Audience.CLUB

    def sort_key(self, text: str) -> tuple[Decimal, str]:
        """Numbers go by size, choices as they are listed, and the rest by the alphabet."""
        if self.kind is FieldKind.NUMBER:
            return Decimal(text), ""
        if text in self.choices:
            return Decimal(self.choices.index(text)), ""
        return Decimal(0), fold(text)

    def readers(self, viewer: Viewer) -> Scope:
        return self.seen_by.scope(viewer)

    def editors(self, viewer: Viewer) -> Scope:
        return self.edited_by.scope(viewer)

    def shown(self, text: str) -> str:
        if text and self.kind is FieldKind.NUMBER:
            return fraction_text(Fraction(text))
        fact = self.as_fact(text)
        return day_text(fact) if isinstance(fact, date) else str(fact)

    def as_fact(self, text: str) -> str | date | Term:
        """A stored text as the log keeps it, which is the same whoever changed it."""
        if text and self.kind is FieldKind.DATE:
            return date.fromisoformat(text)
        if text and self.kind is FieldKind.YES_NO:
            return _YES_NO_TERMS[text]
        return text

    def as_cell(self, text: str) -> str | date | Decimal:
        """A stored text as a spreadsheet should have it. A number that a cell would round stays text."""
        if text and self.kind is FieldKind.DATE:
            return date.fromisoformat(text)
        fits_a_cell = len(text) <= _SPREADSHEET_DIGITS and not text.lstrip("-").startswith("0.0000")
        if text and self.kind is FieldKind.NUMBER and fits_a_cell:
            return Decimal(text)
        return text

    def clean(self, typed: str | date | None) -> str:
        """The text to store. A date field takes a `date`, or what it has stored."""
        if isinstance(typed, date):
            return typed.isoformat()
        if not typed or self.kind in (FieldKind.TEXT, FieldKind.DATE):
            return typed or ""
        if self.kind is FieldKind.NUMBER:
            return self._clean_number(typed)
        allowed = _YES_NO if self.kind is FieldKind.YES_NO else {fold(each): each for each in self.choices}
        if fold(typed) not in allowed:
            options = listed(dict.fromkeys(allowed.values()), "or")
            raise Refusal(
                gettext(
                    "%(field)s can be %(options)s, not “%(typed)s”.",
                    field=self.label,
                    options=options,
                    typed=typed,
                ),
                self.form_name,
            )
        return allowed[fold(typed)]

    def _clean_number(self, typed: str) -> str:
        plain = typed.replace("−", "-")
        if re.fullmatch(r"[+-]?[1-9][0-9]{0,2},[0-9]{3}", plain):
            whole, decimal = plain.replace(",", ""), plain.replace(",", ".")
            raise Refusal(
                gettext(
                    "For %(field)s, “%(typed)s” could be %(whole)s or %(decimal)s. Write one of those.",
                    field=self.label,
                    typed=typed,
                    whole=whole,
                    decimal=decimal,
                ),
                self.form_name,
            )
        if not re.fullmatch(r"[+-]?([0-9]{1,15}([.,][0-9]{1,10})?|[.,][0-9]{1,10})", plain):
            raise Refusal(
                gettext(
                    "%(field)s must be a number such as 12 or 7.5, not “%(typed)s”.",
                    field=self.label,
                    typed=typed,
                ),
                self.form_name,
            )
        return f"{Decimal(plain.replace(',', '.')).normalize():f}"


class CustomValue(Base):
    """A blank has no row. Dates are 2026-03-05, numbers have a decimal point, and yes and no are those words."""

    __tablename__ = "custom_values"

    field_id: Mapped[int] = mapped_column(
        ForeignKey("custom_fields.id", ondelete="CASCADE"), primary_key=True
    )
    member_id: Mapped[int] = mapped_column(
        ForeignKey("members.id", ondelete="CASCADE"), primary_key=True, index=True
    )
    text: Mapped[str] = mapped_column(Text)
