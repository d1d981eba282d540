"""Reading a catalogue: one language's `.po` file.

Nothing is compiled beforehand, so a checkout, a wheel and a plugin all work alike. Parsing is slow, though, so the
compiled form is kept in the data folder.
"""

import hashlib
import io
import logging
import re
import uuid
from contextlib import suppress
from pathlib import Path

from babel.messages.catalog import Message
from babel.support import Translations

log = logging.getLogger(__name__)

#: The app speaks English, and each language that has a catalogue here.
CORE_CATALOGUES = Path(__file__).parents[1] / "translations"

_PLACEHOLDER = re.compile(r"%\(\w+\)[-+#0-9.]*[a-z]")
_NUMBER = "%(num)s"


def read_catalogue(path: Path, compiled_folder: Path) -> Translations:
    """A compiled file is named by the contents that it came from, so it can't be out of date."""
    source = path.read_bytes()
    owner = f"{path.parents[1].name}-{path.stem}"
    kept = compiled_folder / f"{owner}-{hashlib.sha256(source).hexdigest()[:16]}.mo"
    with suppress(Exception):  # it is missing or damaged
        return Translations(io.BytesIO(kept.read_bytes()))
    compiled = _compile(source, path)
    with suppress(OSError):  # keeping it only saves time
        compiled_folder.mkdir(exist_ok=True)
        for older in compiled_folder.glob(f"{owner}-*"):
            older.unlink()
        unfinished = kept.with_suffix(f".{uuid.uuid4().hex}")
        unfinished.write_bytes(compiled)
        unfinished.replace(kept)
    return Translations(io.BytesIO(compiled))


def _compile(source: bytes, path: Path) -> bytes:
    from babel.messages.mofile import write_mo
    from babel.messages.pofile import read_po

    catalogue = read_po(io.BytesIO(source), locale=path.stem, abort_invalid=True)
    for message in list(catalogue):
        if message.id and (fault := placeholder_fault(message)):  # it would break the page that shows it
            log.error("%s: the translation of %r is left out: %s", path, message.id, fault)
            catalogue.delete(message.id, message.context)
    compiled = io.BytesIO()
    write_mo(compiled, catalogue)
    return compiled.getvalue()


def forms_of(text: str | tuple[str, ...] | list[str] | None) -> list[str]:
    """A message's text, or each of its plural forms."""
    return list(text) if isinstance(text, tuple | list) else [text or ""]


def placeholder_fault(message: Message) -> str | None:
    """What is wrong with the placeholders or percent signs of a translation, if anything."""
    sources = forms_of(message.id)
    allowed = set(_PLACEHOLDER.findall(" ".join(sources)))
    if message.pluralizable:
        allowed.add(_NUMBER)
    for index, translated in enumerate(forms_of(message.string)):
        if not translated:
            continue
        needed = set(_PLACEHOLDER.findall(sources[-1] if index else sources[0]))
        if message.pluralizable and index == 0:
            needed.discard(_NUMBER)  # the number may be written as a word
        found = set(_PLACEHOLDER.findall(translated))
        if found - allowed:
            return f"the English has no {min(found - allowed)}"
        if needed - found:
            return f"it lacks {min(needed - found)}"
        if fault := _percent_fault(" ".join(sources), translated, has_values=bool(allowed)):
            return fault
    return None


def _percent_fault(source: str, translated: str, *, has_values: bool) -> str | None:
    if _has_lone_percent(translated) and not _has_lone_percent(source):
        return "a percent sign must be written %%, and only where the English has one or a placeholder"
    if "%%" in translated and "%%" not in source and not has_values:
        return "the English has no %%"
    return None


def _has_lone_percent(text: str) -> bool:
    return "%" in _PLACEHOLDER.sub("", text.replace("%%", ""))
