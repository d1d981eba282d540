"""How much one import may hold. Each is well above any real club."""

from rookready.sdk import Refusal, gettext, whole_text

MAX_FILES = 500
#: All of an import's files together.
MAX_BYTES = 50_000_000
MAX_UNPACKED_BYTES = 300_000_000
#: Lines of a table, or games of a PGN or TRF file.
MAX_ROWS = 500_000
MAX_ROSTER_ROWS = 20_000
#: Of one sheet, with all its sections.
MAX_CROSSTABLE_ROWS = 5_000
MAX_COLUMNS = 200
MAX_CELL_LENGTH = 500
#: Characters of a saved web page.
MAX_PAGE_LENGTH = 10_000_000
#: Opening and closing tags. It is also the limit of its tables' cells, which spans may multiply.
MAX_PAGE_TAGS = 500_000
MAX_PAGE_TABLES = 200
#: Tables within tables. Each reads the text of those inside it again.
MAX_PAGE_NESTING = 10
#: Characters of the text that is pasted on the upload page.
MAX_PASTED_LENGTH = 200_000
#: Of one DBF file. A rating report has a row for each player, and a column for each of up to 99 rounds.
MAX_DBF_RECORDS = 5000
MAX_DBF_FIELDS = 110


def too_many_rows() -> Refusal:
    return Refusal(gettext("The file has more than the limit of %(limit)s rows.", limit=whole_text(MAX_ROWS)))


def too_many_games() -> Refusal:
    return Refusal(
        gettext("The file has more than the limit of %(limit)s games.", limit=whole_text(MAX_ROWS))
    )
