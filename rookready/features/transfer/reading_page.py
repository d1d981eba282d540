"""What the reading step shows: the first rows or else the problems, and the choices that apply to these files."""

from collections.abc import Sequence

from wtforms import Field

from rookready.features.transfer import row_facts
from rookready.features.transfer.drafts import Draft
from rookready.features.transfer.importing.games import GamesReview
from rookready.features.transfer.importing.members import RosterReview
from rookready.features.transfer.reading.cells.words import UnknownWord
from rookready.features.transfer.reading.game_tables.columns import Sides, sides_of
from rookready.features.transfer.reading.notes import gathered_notes
from rookready.features.transfer.reading.opening.sources import FileKind, is_one_trf
from rookready.features.transfer.reading.problems import MAX_PROBLEMS, each_of
from rookready.features.transfer.reading.rosters.reader import roster_schema
from rookready.features.transfer.reading_form import ReadingStep
from rookready.features.transfer.words_form import WordQuestion, meaning_labels, word_questions
from rookready.sdk import Refusal, gettext, ngettext

_ROWS_SHOWN = 5
_OF_A_ROSTER = {"first name", "last name", "birth date", "email"}
#: The form's fields, in the order of the page.
_FIELDS = (
    "encoding",
    "sheets",
    "name_order",
    "date_order",
    "day",
    "time_control",
    "replace_clocks",
    "event",
    "in_progress",
    "unknown",
    "no_headings",
)


class ReadingPage:
    def __init__(
        self, draft: Draft, step: ReadingStep, outcome: RosterReview | GamesReview | Refusal
    ) -> None:
        self._draft = draft
        self._step = step
        self._kinds = {source.kind for source in step.sources}
        self._lacks_clocks = False
        self.is_read = not isinstance(outcome, Refusal)
        self.total = 0
        #: The first rows, each with its small print.
        self.rows: Sequence[tuple[object, list[str]]] = []
        self.notes: list[str] = []
        #: What only a change to the files can settle.
        self.to_mend: list[str] = []
        #: What a choice among the columns can settle.
        self.of_columns: list[str] = []
        #: The names of the fields that have a problem to settle.
        self._asked: set[str] = set()
        self.has_more_problems = False
        self.unknown_words: list[UnknownWord] = []
        if isinstance(outcome, Refusal):
            self._sort_problems(each_of(outcome))
        else:
            self._show_review(outcome)
        self._show_code_pages()

    def _show_review(self, review: RosterReview | GamesReview) -> None:
        if isinstance(review, GamesReview):
            games = review.read.rows
            self.total = len(games)
            self.rows = [(row, row_facts.game_facts(row)) for row in games[:_ROWS_SHOWN]]
            self.notes = list(review.read.notes)
            self._lacks_clocks = any(row.black and not row.time_control for row in games)
        else:
            self.total = len(review.rows)
            self.rows = [(row, row_facts.member_facts(row)) for row in review.rows[:_ROWS_SHOWN]]
            self.notes = list(review.notes)
        if FileKind.PGN in self._kinds:
            self.notes.append(
                gettext("The moves are not kept, only who played and the result. Keep your PGN files.")
            )

    def _show_code_pages(self) -> None:
        """The names that a code page affects stand beside its choice, and not among the notes."""
        by_file = [(source.name, source.code_page_notes) for source in self._step.sources]
        self._step.form.encoding.description = " ".join(gathered_notes(by_file))
        texts = tuple(note.text for _, notes in by_file for note in notes)
        self.notes = [note for note in self.notes if not note.endswith(texts)]

    def _sort_problems(self, problems: Sequence[Refusal]) -> None:
        """A problem stands beside the choice that would settle it."""
        form = self._step.form
        self.has_more_problems = len(problems) >= MAX_PROBLEMS
        by_field: dict[str, list[str]] = {}
        for problem in problems:
            if isinstance(problem, UnknownWord):
                self.unknown_words.append(problem)
            elif problem.field == "columns" and self._step.columns:
                self.of_columns.append(str(problem))
            elif problem.field and problem.field in form:
                by_field.setdefault(problem.field, []).append(str(problem))
            else:
                self.to_mend.append(str(problem))
        self._asked = set(by_field)
        for name, (first, *others) in by_field.items():
            more = ngettext("There is %(num)s more like it.", "There are %(num)s more like it.", len(others))
            if not form[name].errors:
                form[name].errors = [f"{first} {more}" if others else first]

    @property
    def has_assumed_letters(self) -> bool:
        is_chosen = bool(self._draft.choices.encoding)
        return not is_chosen and any(source.code_page_notes for source in self._step.sources)

    @property
    def _sides(self) -> Sides:
        return sides_of({each.column.meaning for each in self._step.columns})

    @property
    def words(self) -> list[WordQuestion]:
        return word_questions(self._draft.choices.words, self.unknown_words, self._sides)

    @property
    def word_meanings(self) -> dict[str, str]:
        return meaning_labels(self._sides)

    @property
    def asked(self) -> list[Field]:
        """The choices without which the files can't be read."""
        return self._fields(self._asked)

    @property
    def in_view(self) -> list[Field]:
        return self._fields(self._names_in_view() - self._asked)

    @property
    def folded(self) -> list[Field]:
        """The choices that apply to these files, but are rarely needed."""
        names = {"name_order", "day", "time_control", "replace_clocks", "event", "unknown"}
        if self._kinds - {FileKind.PGN, FileKind.DBF}:
            names.add("date_order")
        if FileKind.DBF in self._kinds:
            names.add("encoding")
        return self._fields(names - self._names_in_view() - self._asked)

    def _names_in_view(self) -> set[str]:
        """The choices that these files are likely to need, and any that was made or has a mistake."""
        step = self._step
        names = {name for name in _FIELDS if getattr(self._draft.choices, name, None)}
        names |= {name for name in step.form.errors if name}
        likely = {
            "encoding": any(source.code_page_notes for source in step.sources),
            "sheets": step.has_sheets,
            "time_control": self._lacks_clocks or "replace_clocks" in names,
            "in_progress": is_one_trf(step.sources),
            "name_order": self.is_read,
            "unknown": self.is_read,
        }
        names |= {name for name, is_likely in likely.items() if is_likely}
        if step.columns:
            names.discard("no_headings")  # it stands with the columns
        return names

    def _fields(self, names: set[str]) -> list[Field]:
        form = self._step.form
        return [form[name] for name in _FIELDS if name in names and name in form]

    @property
    def shows_columns(self) -> bool:
        """The columns are folded away unless there is likely something to choose among them."""
        choices, step = self._draft.choices, self._step
        if self.of_columns or choices.columns or choices.no_headings:
            return True
        lists = [step.form[each.field_name] for each in step.columns]
        # A column that isn't read may become a member field, or hold the dates that are missing.
        has_use_for_more = self._draft.subject == "members" or "day" in self._asked
        has_unread = not all(each.data for each in lists)
        return (has_use_for_more and has_unread) or any(each.errors for each in lists)

    @property
    def may_be_the_other_subject(self) -> bool:
        """Games are easily uploaded as members, and members as games."""
        if self._draft.subject == "games":
            schema = roster_schema({})
            meanings = {schema.meaning(each.column.label) for each in self._step.columns}
            return not self._asked and bool(meanings & _OF_A_ROSTER)
        return bool(self.of_columns) or any(not source.is_table for source in self._step.sources)
