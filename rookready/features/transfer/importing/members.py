"""Importing a roster: new people are added and known ones updated. A blank cell erases nothing."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass, replace
from functools import partial

from sqlalchemy import select

from rookready.base.database import db
from rookready.base.prepared_writes import PreparedWrites
from rookready.core.clubs.actions import Actor
from rookready.core.events.models import Entry
from rookready.core.identity.models import ChangeKind
from rookready.core.jobs.declaring import Progress
from rookready.core.members import memos
from rookready.core.members.births import born_apart
from rookready.core.members.models import Member
from rookready.core.members.names import loose_key, name_key
from rookready.core.members.roster import members_with_roles
from rookready.core.members.service import MemberDetails
from rookready.features.transfer.choices import Answer, Choices
from rookready.features.transfer.importing import summaries
from rookready.features.transfer.importing.added_columns import AddedColumns
from rookready.features.transfer.importing.journal import Journal
from rookready.features.transfer.importing.matches import (
    Match,
    check_answered,
    match_notes,
    take_answers,
    who_is_who,
)
from rookready.features.transfer.importing.member_matching import RosterLine, match_roster
from rookready.features.transfer.importing.planning import UNWATCHED, Finish, Watcher, plan_then_write
from rookready.features.transfer.importing.report import Report, a_few
from rookready.features.transfer.importing.roster_index import RosterIndex
from rookready.features.transfer.importing.roster_writer import RosterWriter
from rookready.features.transfer.importing.updates import (
    MemberUpdate,
    ValueChange,
    changed_details,
    zeros_warnings,
)
from rookready.features.transfer.reading.layout import chosen_layouts
from rookready.features.transfer.reading.opening.sources import Source, at_place
from rookready.features.transfer.reading.problems import Problems
from rookready.features.transfer.reading.rosters.reader import MemberRow, read_members
from rookready.features.transfer.reading.table import check_chosen_columns
from rookready.sdk import Refusal, gettext


@dataclass(frozen=True)
class RosterReview:
    """What an import would work from. Making one saves nothing."""

    rows: list[MemberRow]
    notes: list[str]
    roster: RosterIndex
    #: One for each row.
    matches: list[Match]
    columns: AddedColumns


def review_members(actor: Actor, sources: Sequence[Source], choices: Choices) -> RosterReview:
    columns = AddedColumns(actor, choices)
    roster = RosterIndex(actor)
    rows, notes = _read_rosters(actor, sources, columns, roster)
    columns.of_plugins.check_size(rows, roster.members.keys())
    matches = match_roster(rows, roster)
    take_answers(matches, choices.answers, roster)
    return RosterReview(rows, notes, roster, matches, columns)


def _read_rosters(
    actor: Actor, sources: Sequence[Source], columns: AddedColumns, roster: RosterIndex
) -> tuple[list[MemberRow], list[str]]:
    schema, choices = columns.schema, columns.choices
    check_chosen_columns(sources, schema, choices)
    rows: list[MemberRow] = []
    notes: list[tuple[str, str]] = []
    problems = Problems()
    for source in sources:
        with problems.gathering():
            if not source.is_table:
                raise Refusal(
                    gettext(
                        "%(file)s: This is a %(format)s file. Import it as games.",
                        file=source.name,
                        format=source.kind,
                    )
                )
            notes += [(source.name, note.text) for note in source.notes]
            for layout in chosen_layouts(source, schema, choices):
                with problems.gathering(), at_place(layout.name):
                    own_rows, own_notes = read_members(
                        layout, schema, columns.dates, choices, actor.club.today(), roster.knows
                    )
                    own_notes += columns.leave_out_bad_values(own_rows)
                    rows += own_rows
                    notes += [(layout.name, note.text) for note in own_notes]
    problems.refuse_if_any()
    has_several_tables = len({row.file for row in rows}) > 1
    return rows, [f"{file}: {text}" if has_several_tables else text for file, text in notes]


@dataclass
class _Outcome:
    """What one line does to its member."""

    member_id: int
    name: str
    is_new: bool
    changed: list[ValueChange]


def import_members(
    actor: Actor, sources: Sequence[Source], choices: Choices, watcher: Watcher = UNWATCHED
) -> Report:
    return plan_then_write(actor, partial(_plan, actor, sources, choices, watcher.progress), watcher)


def _plan(
    actor: Actor, sources: Sequence[Source], choices: Choices, progress: Progress, writes: PreparedWrites
) -> Finish:
    progress(0.05, gettext("Reading the files"))
    review = review_members(actor, sources, choices)
    check_answered(review.matches, review.roster)
    lines = [
        RosterLine(row, match)
        for row, match in zip(review.rows, review.matches, strict=True)
        if match.answer is not Answer.SKIP
    ]
    _check_one_line_each(lines, review.roster)

    progress(0.5, gettext("Getting the members ready"))
    journal = Journal(actor, sources, writes)
    journal.digest.add(who_is_who(review.matches))
    writer = RosterWriter(actor)
    columns = review.columns
    notes = [*review.notes, *match_notes(review.matches, review.roster)]
    columns.add_new_fields(journal, notes)
    added = _add_new_members(writer, lines, review.roster, journal)
    stored = members_with_roles(line.match.answer for line in lines if isinstance(line.match.answer, int))
    name_uses = Counter(loose_key(line.row.name) for line in lines)
    outcomes = []
    rerated = []
    members_and_rows = []
    for line in lines:
        if isinstance(line.match.answer, int):
            before = stored[line.match.answer]
            if before.erased_on:
                continue
            member, changed = _update_details(writer, before, line.row, journal)
            if member.club_rating != before.club_rating:
                rerated.append(member)
        else:
            member, changed = added[id(line)], []
        is_new = id(line) in added
        changed += columns.prepare_custom_fields(member, line.row, writer, journal)
        members_and_rows.append((member, line.row))
        outcomes.append(_Outcome(member.id, member.name, is_new, changed))
        _remember_who(line, member, journal, has_namesakes=name_uses[loose_key(line.row.name)] > 1)
    columns.of_plugins.plan(members_and_rows, new_ids={member.id for member in added.values()})
    notes = [*_restart_warnings(actor, rerated), *notes]
    writer.prepare(writes)
    journal.prepare()
    return partial(_finish, review, outcomes, len(lines), journal, notes)


def _finish(
    review: RosterReview, outcomes: Sequence[_Outcome], line_count: int, journal: Journal, notes: list[str]
) -> Report:
    by_member = {each.member_id: each for each in outcomes}
    for change in review.columns.of_plugins.save(journal, notes):
        label = str(change.field.field.label)
        by_member[change.member_id].changed.append(ValueChange(label, change.before, change.after))
    added = sum(each.is_new for each in outcomes)
    updated = [MemberUpdate(each.name, each.changed) for each in outcomes if each.changed and not each.is_new]
    updated.sort(key=lambda update: not update.loses_zeros)
    unchanged = line_count - added - len(updated)
    summary = summaries.as_one(
        [
            summaries.MEMBERS_ADDED(num=added),
            summaries.UPDATED(num=len(updated)),
            summaries.UNCHANGED(num=unchanged),
        ]
    )
    report = journal.close(summary, [*zeros_warnings(updated), *notes, *_skipped_notes(review.matches)])
    return replace(report, updates=updated)


def _check_one_line_each(lines: Sequence[RosterLine], roster: RosterIndex) -> None:
    first_lines: dict[int, int] = {}
    problems = Problems()
    for row, match in lines:
        if not isinstance(match.answer, int):
            continue
        with problems.gathering():
            if match.answer in first_lines:
                raise Refusal(
                    gettext(
                        "%(place)s: this and line %(line)s are both taken as %(member)s. Leave one out, or say "
                        "who else it is.",
                        place=row.place,
                        line=first_lines[match.answer],
                        member=roster.label(match.answer),
                    ),
                    "answers",
                )
            first_lines[match.answer] = row.line
    problems.refuse_if_any()


def _add_new_members(
    writer: RosterWriter, lines: Sequence[RosterLine], roster: RosterIndex, journal: Journal
) -> dict[int, Member]:
    """Add a member for each line that is answered as new, and return them by the `id` of their lines."""
    new_lines = [line for line in lines if line.match.answer is Answer.NEW]
    details = [
        replace(row.details, club_rating=row.details.club_rating or row.outside_start) for row, _ in new_lines
    ]
    references = {member.reference for member in roster.members.values()}
    added = {}
    for line, member in zip(new_lines, writer.add(details), strict=True):
        member.archived_on = line.row.archived_on
        if line.row.reference and line.row.reference not in references:
            member.reference = line.row.reference
            references.add(line.row.reference)
        journal.note(ChangeKind.MEMBER_ADDED, member.id)
        added[id(line)] = member
    return added


def _update_details(
    writer: RosterWriter, member: Member, row: MemberRow, journal: Journal
) -> tuple[Member, list[ValueChange]]:
    """Return the member as they will be with the row's details, and those that change.

    Roles are only ever added, and only the club's own export can respell a name.
    """
    current = MemberDetails.of(member)
    given = asdict(row.details)
    given["staff_roles"] |= current.staff_roles
    name = {"first_name": given.pop("first_name"), "last_name": given.pop("last_name")}
    changes = {key: value for key, value in given.items() if value and value != getattr(current, key)}
    for key in row.incomplete:
        if getattr(current, key):
            changes.pop(key, None)
    if "birth_year" in changes and member.birth_date:
        if born_apart(row.details.born, member.born):
            changes["birth_date"] = None  # the admin has said that it is this member, born in another year
        else:
            del changes["birth_year"]
    if row.reference == member.reference and row.name != member.name:
        changes |= name
    if not changes:
        return member, []
    edited = writer.edit(member.id, current, replace(current, **changes))
    edited.reference = member.reference
    differences = memos.differences(memos.details_memo(member), memos.details_memo(edited))
    journal.note(ChangeKind.DETAILS, member.id, differences)
    return edited, changed_details(current, MemberDetails.of(edited))


def _remember_who(line: RosterLine, member: Member, journal: Journal, *, has_namesakes: bool) -> None:
    """Keep what a later file will need to find this member: another club's reference, or another name."""
    row, match = line
    if has_namesakes and row.reference and row.reference != member.reference:
        journal.remember(row.name, row.reference, member.id)
    elif isinstance(match.given, int) and name_key(row.name) != name_key(member.name):
        journal.remember(row.name, "", member.id)


def _restart_warnings(actor: Actor, rerated: Sequence[Member]) -> Iterator[str]:
    entered = select(Entry.member_id).where(Entry.club_id == actor.club.id).distinct()
    have_played = set(db.session.scalars(entered))
    names = [member.name for member in rerated if member.id in have_played]
    if names:
        yield (
            gettext(
                "This changes where the club rating started for %(names)s, and rates all their games "
                "again from there. If the column holds today's ratings, those games would count twice: "
                "leave it out.",
                names=a_few(names),
            )
        )


def _skipped_notes(matches: Sequence[Match]) -> Iterator[str]:
    """Each line goes by its key, which is what `--match` takes."""
    skipped = [f"{match.name} ({match.key})" for match in matches if match.answer is Answer.SKIP]
    if skipped:
        yield gettext("Left out %(names)s.", names=a_few(skipped))
