"""Every marked text is translated into every language that is shipped. docs/languages.md says how to mend a failure."""

import pytest

from rookready.base.marked_text import faults, project_parts
from rookready.base.translation import ENGLISH, languages

pytestmark = pytest.mark.slow


def test_no_translation_is_missing_fuzzy_or_stale_or_has_other_placeholders():
    assert set(languages()) >= {"de", "es", "fr", "nl"}
    parts = project_parts()
    found = [
        fault for code in languages() if code != ENGLISH for part in parts for fault in faults(part, code)
    ]
    assert not found, "\n".join(found[:50])
