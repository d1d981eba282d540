"""The federations that get a file, and what differs between them."""

import io
import zipfile
from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from rookready.sdk import Download, Period
from rookready_federation.federations import FIDE, USCF, Kind
from rookready_federation.reports import fide, uscf
from rookready_federation.reports.report import Report

KindOf = Callable[[Sequence[Period]], Kind | None]


class Format(NamedTuple):
    #: The files, by name, of a report in which the check finds nothing to refuse.
    files: Callable[[Report], Mapping[str, bytes]]
    kind_of: KindOf
    most_rounds: int
    most_sections: int | None = None


FORMATS = {
    USCF.key: Format(uscf.files, uscf.kind_of, uscf.MOST, uscf.MOST),
    FIDE.key: Format(fide.files, fide.kind_of, fide.MOST_ROUNDS),
}


def download_of(report: Report, *, always_zipped: bool = False) -> Download:
    """A lone file as it is, and several in a zip."""
    files = FORMATS[report.federation.key].files(report)
    stem = f"{report.federation.key}-report-{report.event.id}"
    if len(files) == 1 and not always_zipped:
        [content] = files.values()
        return Download(f"{stem}.trf", content, "text/plain")
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return Download(f"{stem}.zip", stream.getvalue(), "application/zip")
