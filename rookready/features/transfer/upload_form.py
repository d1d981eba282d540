"""The first step of an import: files, or text that is pasted."""

import io
from typing import IO

from flask import request
from wtforms import MultipleFileField, RadioField, TextAreaField
from wtforms.validators import Length

from rookready.base.web.forms import Form
from rookready.features.transfer.importing.summaries import PASTED_NAME
from rookready.features.transfer.reading import limits
from rookready.features.transfer.reading.problems import each_of
from rookready.sdk import Refusal, gettext, lazy_gettext, whole_text
from rookready.sdk.text import tidy
from rookready.sdk.translation import lazy_text

_MAX_FILE_NAME = 120

_PASTED_LIMIT = lazy_text(lambda: whole_text(limits.MAX_PASTED_LENGTH))


class UploadForm(Form):
    subject = RadioField(
        lazy_gettext("What to import"),
        choices=lambda: {"members": gettext("Members"), "games": gettext("Games")},
    )
    files = MultipleFileField(
        lazy_gettext("Files"),
        description=lazy_gettext(
            "A spreadsheet, a text file or a saved web page. "
            "For games also a crosstable, PGN, TRF or US Chess's DBF files. Up to %(size)s MB in all.",
            size=limits.MAX_BYTES // 1_000_000,
        ),
    )
    pasted = TextAreaField(
        lazy_gettext("Or paste the text"),
        [
            Length(
                max=limits.MAX_PASTED_LENGTH,
                message=lazy_gettext("This is too long to paste. Save it as a file, and choose that above."),
            )
        ],
        description=lazy_gettext(
            "From a spreadsheet, a web page or a message. Up to %(most)s characters.", most=_PASTED_LIMIT
        ),
        render_kw={"rows": 4, "spellcheck": "false", "wrap": "off"},
    )

    def uploads(self) -> list[tuple[str, IO[bytes]]]:
        """Each file's name and content. Pasted text is one more file."""
        files = [
            (tidy(upload.filename)[-_MAX_FILE_NAME:], upload.stream)
            for upload in request.files.getlist("files")
            if upload.filename
        ]
        text = self.pasted.data or ""
        if text.strip():
            # The byte-order mark leaves no doubt about the encoding.
            files.append((PASTED_NAME, io.BytesIO(text.encode("utf-8-sig", errors="replace"))))
        if not files:
            raise Refusal(gettext("Choose a file, or paste some text."))
        return files

    def show(self, refusal: Refusal) -> None:
        """One problem stands beside the field that it came from, and several above the form."""
        problems = [str(each) for each in each_of(refusal)]
        if len(problems) > 1:
            self.form_errors += problems
        elif problems[0].startswith(f"{PASTED_NAME}: "):
            self.pasted.errors = problems
        else:
            self.files.errors = problems
