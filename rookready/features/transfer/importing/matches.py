"""Who a name in a file is taken to be, why, and what the admin has said about it."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from enum import IntEnum

from rookready.core.members.names import name_key, split_name
from rookready.features.transfer.choices import Answer
from rookready.features.transfer.importing.report import a_few
from rookready.features.transfer.importing.roster_index import RosterIndex
from rookready.sdk import Refusal, gettext, ngettext

#: A member's id, or else what to do.
Who = int | Answer


class Basis(IntEnum):
    """What a match rests on. The lower it is, the more it needs an admin's eye."""

    #: The files can't settle it, so the admin must answer.
    OPEN = 0
    #: There is a likely answer, which stands unless the admin changes it.
    OFFERED = 1
    #: No member has the name.
    STRANGER = 2
    #: The admin answered it in an earlier import.
    REMEMBERED = 3
    CERTAIN = 4


@dataclass(slots=True)
class Match:
    """One person in the files, and who they are taken to be."""

    #: What an answer is given under. It is fixed English, since `--match` takes it.
    key: str
    name: str
    basis: Basis
    proposed: Who | None = None
    reason: str = ""
    #: Members worth considering, the likeliest first.
    candidates: Sequence[int] = ()
    #: What can be answered besides a member.
    other_answers: Sequence[Answer] = ()
    #: Where the files first have the name.
    place: str = ""
    #: What the files say about the person.
    detail: str = ""
    #: What the admin answered.
    given: Who | None = None
    #: It stands for one line's mention of a name that members share.
    is_one_seat: bool = False
    #: The answer was given under its own key, and not for all who have its name.
    answered_alone: bool = False

    @property
    def answer(self) -> Who | None:
        return self.given or self.proposed

    def settle(self, basis: Basis, who: Who | None, reason: str = "", candidates: Sequence[int] = ()) -> None:
        """Record what is proposed and why. Without other candidates, a proposed member is the only one."""
        self.basis = basis
        self.proposed = who
        self.reason = reason
        self.candidates = [who] if isinstance(who, int) and not candidates else candidates

    def ask(self, reason: str, candidates: Sequence[int] = ()) -> None:
        self.settle(Basis.OPEN, None, reason, candidates)


def take_answers(matches: Iterable[Match], answers: Mapping[str, str], roster: RosterIndex) -> None:
    """Give each answer to its match, found by its key, or by its name if only one person or their lines have that."""
    if not answers:
        return
    by_key = {}
    by_name = defaultdict(list)
    surname_first = defaultdict(list)  # as the file may have written it
    for match in matches:
        by_key[match.key] = match
        by_name[name_key(match.name)].append(match)
        first, last = split_name(match.name)
        surname_first[name_key(f"{last} {first}")].append(match)
    for key, text in answers.items():
        found = [by_key[key]] if key in by_key else by_name[name_key(key)] or surname_first[name_key(key)]
        if not found:
            raise Refusal(gettext("“%(name)s” is nobody in the files.", name=key), "answers")
        if len(found) > 1 and not all(match.is_one_seat for match in found):
            keys = a_few(f"“{match.key}”" for match in found)
            raise Refusal(
                gettext(
                    "“%(name)s” is more than one person in the files. Say which: %(names)s.",
                    name=key,
                    names=keys,
                ),
                "answers",
            )
        who = _read_answer(found[0], text, roster)
        for match in found:
            if key in by_key or not match.answered_alone:
                match.given = who
                match.answered_alone = key in by_key


def _read_answer(match: Match, text: str, roster: RosterIndex) -> Who:
    if text.lower() in match.other_answers:
        return Answer(text.lower())
    is_member_number = text.isdecimal() and len(text) <= 10 and int(text) in roster.members
    found = [roster.members[int(text)]] if is_member_number else roster.named(text)
    if len(found) != 1 or found[0].erased:
        others = ", ".join(match.other_answers)
        raise Refusal(
            gettext(
                "For %(name)s, “%(text)s” is neither one member nor one of: %(answers)s.",
                name=match.name,
                text=text,
                answers=others,
            ),
            "answers",
        )
    return found[0].id


def check_answered(matches: Sequence[Match], roster: RosterIndex) -> None:
    waiting = [match for match in matches if match.answer is None]
    if not waiting:
        return
    first = waiting[0]
    key = name_key(first.name) if first.is_one_seat else first.key
    sentences = [f"{first.place}: {first.reason}"]
    if first.candidates:
        options = [roster.label(member_id) for member_id in first.candidates]
        people = a_few([*options, gettext("someone else")], "or")
        sentences.append(gettext("Is “%(name)s” %(people)s?", name=key, people=people))
    else:
        sentences.append(gettext("Who is “%(name)s”?", name=key))
    names = {name_key(match.name) if match.is_one_seat else match.key for match in waiting}
    if len(names) > 1:
        sentences.append(
            ngettext(
                "%(num)s more name needs an answer too.",
                "%(num)s more names need an answer too.",
                len(names) - 1,
            )
        )
    raise Refusal(" ".join(sentences), "answers")


def who_is_who(matches: Sequence[Match]) -> list[object]:
    """Who each name is taken to be, and who else it might be, for a digest."""
    return [(match.key, match.answer, sorted(match.candidates)) for match in matches]


def _who_it_is(match: Match, roster: RosterIndex) -> str:
    if isinstance(match.answer, int):
        return gettext("“%(name)s” is %(member)s", name=match.name, member=roster.label(match.answer))
    return gettext("“%(name)s” is a guest", name=match.name)


def match_notes(matches: Sequence[Match], roster: RosterIndex) -> Iterator[str]:
    """Notes on whatever was decided without the admin, beyond equal names."""
    same_person, remembered, respelled, alike = [], [], [], []
    for match in matches:
        if match.given is not None:
            continue
        if match.basis is Basis.OFFERED and isinstance(match.answer, int):
            same_person.append(_who_it_is(match, roster))
        elif match.basis is Basis.OFFERED and match.answer in (Answer.NEW, Answer.GUEST):
            respelled.append(f"“{match.name}”")
        elif match.basis is Basis.REMEMBERED:
            remembered.append(_who_it_is(match, roster))
        elif match.basis is Basis.STRANGER and match.candidates:
            alike.append(
                gettext(
                    "“%(name)s” and %(member)s", name=match.name, member=roster.label(match.candidates[0])
                )
            )
    if same_person:
        yield gettext("Taken as the same person: %(names)s.", names=a_few(same_person))
    if remembered:
        yield gettext("As answered before: %(names)s.", names=a_few(remembered))
    if respelled:
        yield gettext("Taken as other spellings of names in the files: %(names)s.", names=a_few(respelled))
    if alike:
        yield gettext("Taken as different people, though the names are alike: %(names)s.", names=a_few(alike))
