"""The visible sheets of an XLSX, XLS or ODS workbook, as text."""

import json
import subprocess
import sys
from pathlib import Path

from rookready.features.transfer.reading import limits
from rookready.sdk import Refusal, gettext
from rookready.sdk.text import tidy

#: A row's line number and its cells, before they have meanings.
RawRow = tuple[int, list[str]]

_OLD_OFFICE = b"\xd0\xcf\x11\xe0"
_MAX_SECONDS = 120


def is_old_workbook(data: bytes) -> bool:
    return data.startswith(_OLD_OFFICE)


def read_workbook(data: bytes) -> dict[str, list[RawRow]]:
    """Each sheet's rows, by its name. Empty sheets are left out."""
    script = Path(__file__).with_name("workbook_process.py")
    command = [sys.executable, "-P", str(script), str(limits.MAX_ROWS), str(limits.MAX_BYTES)]
    try:
        finished = subprocess.run(command, input=data, capture_output=True, check=True, timeout=_MAX_SECONDS)
    except subprocess.SubprocessError:
        raise Refusal(
            gettext(
                "The workbook is damaged, or has cells far outside its table. Open it and save the sheet as CSV."
            )
        ) from None
    sheets = json.loads(finished.stdout)
    if sheets == "password":
        raise Refusal(gettext("The workbook is protected by a password. Save a copy without one."))
    if sheets == "too much text":
        megabytes = limits.MAX_BYTES // 1_000_000
        raise Refusal(
            gettext("The workbook's cells hold more than the limit of %(size)s MB of text.", size=megabytes)
        )
    if sum(len(rows) for _, rows in sheets) > limits.MAX_ROWS:
        raise limits.too_many_rows()
    return {tidy(name): [(line, cells) for line, cells in rows] for name, rows in sheets if rows}
