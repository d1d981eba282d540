"""Opening a dBase file, with every value as text."""

import io
import struct
import warnings
from datetime import date
from typing import NamedTuple

from rookready.features.transfer.reading import limits
from rookready.sdk import Refusal, gettext, whole_text

#: It has a character for every byte, so the true code page can be applied afterwards.
RAW = "latin-1"


class DbfTable(NamedTuple):
    name: str
    fields: list[str]
    #: Each by field name, in capitals. Those that are marked as deleted are left out.
    records: list[dict[str, str]]


def read_dbf(name: str, data: bytes) -> DbfTable:
    """A date is given as YYYYMMDD, and text as `RAW`."""
    from shapefile import DbfReader, ShapefileException  # on first use, since every command would pay for it

    try:
        # The library warns of harmless things, such as bytes after the last record.
        with warnings.catch_warnings(action="ignore"), DbfReader(io.BytesIO(data), encoding=RAW) as reader:
            fields = [field.name.upper() for field in reader.data_fields]
            _check_size(len(reader), len(fields))
            records = [dict(zip(fields, map(_text, record), strict=True)) for record in reader.iterRecords()]
    except (ShapefileException, struct.error, ValueError, LookupError, OverflowError):
        raise Refusal(gettext("%(file)s is damaged or cut short. Export it again.", file=name)) from None
    return DbfTable(name, fields, records)


def _check_size(records: int, fields: int) -> None:
    if records > limits.MAX_DBF_RECORDS or fields > limits.MAX_DBF_FIELDS:
        raise Refusal(
            gettext(
                "A DBF file can have up to %(rows)s rows and %(columns)s columns.",
                rows=whole_text(limits.MAX_DBF_RECORDS),
                columns=limits.MAX_DBF_FIELDS,
            )
        )


def _text(value: object) -> str:
    if isinstance(value, date):
        return f"{value:%Y%m%d}"
    if isinstance(value, float):
        return f"{value:.0f}"
    return "" if value is None else str(value).strip(" \0")
