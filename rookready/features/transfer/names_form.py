"""The step of an import where a person says who is who."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from flask import request

from rookready.base.web.forms import field_name
from rookready.features.transfer.choices import Answer
from rookready.features.transfer.drafts import Draft
from rookready.features.transfer.importing.matches import Basis, Match
from rookready.features.transfer.importing.roster_index import RosterIndex
from rookready.sdk import gettext, lazy_gettext, whole_text

#: With more members than this, a name's list offers only the likely ones, or the page would be too heavy for a phone.
MAX_LISTED_MEMBERS = 600

_ANSWERS = {
    Answer.NEW: lazy_gettext("A new member"),
    Answer.GUEST: lazy_gettext("A guest"),
    Answer.SKIP: lazy_gettext("Leave this line out"),
}
#: The answers for a name that is taken as another spelling of a stranger's.
_SPELLING_ANSWERS = _ANSWERS | {
    Answer.NEW: lazy_gettext("The same new member"),
    Answer.APART: lazy_gettext("A different new member"),
}


class _GroupWords(NamedTuple):
    heading: str
    #: For a sentence that counts all the groups. It has the placeholder `%(number)s`.
    total: str
    lead: str = ""


_GROUP_WORDS = {
    Basis.OPEN: _GroupWords(
        lazy_gettext("Need your answer"),
        lazy_gettext("%(number)s need your answer"),
        lazy_gettext("These can't be told from the files alone."),
    ),
    Basis.OFFERED: _GroupWords(
        lazy_gettext("Probably the same person"),
        lazy_gettext("%(number)s probably the same person"),
        lazy_gettext("Check these. Your answers are remembered for the next file."),
    ),
    Basis.STRANGER: _GroupWords(
        lazy_gettext("Not on the roster"),
        lazy_gettext("%(number)s not on the roster"),
        lazy_gettext("If one is a member under another name, choose them."),
    ),
    Basis.REMEMBERED: _GroupWords(
        lazy_gettext("As you answered before"), lazy_gettext("%(number)s as you answered before")
    ),
    Basis.CERTAIN: _GroupWords(lazy_gettext("Found by name"), lazy_gettext("%(number)s found by name")),
}


@dataclass(frozen=True)
class NameChoice:
    """The drop-down list for one name in the files."""

    match: Match
    options: dict[str, str]

    @property
    def field_name(self) -> str:
        return field_name("who", self.match.key)

    @property
    def value(self) -> str:
        return str(self.match.answer or "")

    @property
    def explanation(self) -> str:
        sentence = f"{self.match.detail}."
        if self.match.basis is Basis.REMEMBERED:
            return sentence  # its group's heading gives the reason
        return f"{sentence} {self.match.reason}"

    @property
    def lookalike(self) -> str:
        """The member whom a stranger's name is most like, or ""."""
        if self.match.basis is Basis.STRANGER and self.match.candidates:
            return self.options[str(self.match.candidates[0])]
        return ""


@dataclass(frozen=True)
class NameGroup:
    """The names on one page whose matches have the same basis."""

    heading: str
    lead: str
    choices: list[NameChoice]
    #: How many such names there are on all pages.
    count: str
    needs_answers: bool


def in_order_of_doubt(matches: list[Match]) -> list[Match]:
    """Matches of one name keep the files' order."""
    return sorted(matches, key=lambda match: (match.basis, not match.candidates, match.name.casefold()))


def name_choice(match: Match, roster: RosterIndex) -> NameChoice:
    options = {"": gettext("Choose…")} if match.answer is None else {}
    for who in (*match.candidates, match.proposed, match.given):
        if isinstance(who, int):
            options[str(who)] = roster.label(who)
    words = _SPELLING_ANSWERS if Answer.APART in match.other_answers else _ANSWERS
    for answer in match.other_answers:
        options[str(answer)] = str(words[answer])
    return NameChoice(match, options)


def groups(shown: Sequence[NameChoice], all_matches: Sequence[Match]) -> list[NameGroup]:
    counts = Counter(match.basis for match in all_matches)
    found = []
    for basis, words in _GROUP_WORDS.items():
        choices = [choice for choice in shown if choice.match.basis is basis]
        if choices:
            count = whole_text(counts[basis])
            found.append(
                NameGroup(words.heading, words.lead, choices, count, needs_answers=basis is Basis.OPEN)
            )
    return found


def totals(matches: Sequence[Match]) -> str:
    counts = Counter(match.basis for match in matches)
    return ", ".join(
        str(_GROUP_WORDS[basis].total) % {"number": whole_text(count)}
        for basis, count in sorted(counts.items())
    )


def member_options(roster: RosterIndex) -> dict[str, str]:
    """Every member, to choose from besides the likely ones. Empty if they are too many."""
    members = [member for member in roster.members.values() if not member.erased]
    if len(members) > MAX_LISTED_MEMBERS:
        return {}
    return {str(member.id): roster.label(member.id) for member in members}


def save_answers(draft: Draft, choices: list[NameChoice], members: dict[str, str]) -> None:
    """Leaving an offer as it stands is an answer too. Leaving what was never in doubt is not."""
    answers = dict(draft.choices.answers)
    for choice in choices:
        match = choice.match
        value = request.form.get(choice.field_name, "")
        was_offered = value in choice.options or value in members
        if not value or not was_offered:
            continue
        if value == str(match.proposed) and match.basis is not Basis.OFFERED:
            answers.pop(match.key, None)
        else:
            answers[match.key] = value
    draft.choose(answers=answers)
