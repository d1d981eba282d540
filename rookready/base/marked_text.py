"""Finding the marked text in the source, and bringing catalogues up to date with it. This is for developers."""

import ast
import io
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import jinja2
from babel.messages.catalog import Catalog, Message
from babel.messages.pofile import read_po, write_po
from jinja2.ext import extract_from_ast

from rookready.base.catalogues import CORE_CATALOGUES, forms_of, placeholder_fault

#: What the first arguments of each marking function are.
_MARKS = {
    "gettext": ("text",),
    "lazy_gettext": ("text",),
    "ngettext": ("text", "plural"),
    "Plural": ("text", "plural"),
    "pgettext": ("context", "text"),
    "lazy_pgettext": ("context", "text"),
}
_HEADERS = ("Language", "Plural-Forms", "MIME-Version", "Content-Type", "Content-Transfer-Encoding")
_jinja = jinja2.Environment(extensions=["jinja2.ext.i18n"])

#: A marking function's name, and its arguments: text where one is a literal, and otherwise None.
_Call = tuple[str, Sequence[str | None]]


@dataclass(frozen=True)
class Part:
    """The core or a plugin: its marked text, and the folder of its catalogues."""

    texts: Catalog
    folder: Path


def project_parts() -> list[Part]:
    """The core and the bundled plugins of a checkout. A text that the core has too is translated only there."""
    root = Path(__file__).parents[2]
    core = Part(marked_texts(root, "rookready", "templates"), CORE_CATALOGUES)
    plugins = [plugin_part(path.parent) for path in sorted(root.glob("plugins/*/__init__.py"))]
    for plugin in plugins:
        for message in _messages(plugin.texts):
            twin = core.texts.get(message.id, message.context)
            if twin and twin.id == message.id:
                plugin.texts.delete(message.id, message.context)
    return [core, *plugins]


def plugin_part(package: Path) -> Part:
    return Part(marked_texts(package, "."), package / "translations")


def marked_texts(root: Path, *folders: str) -> Catalog:
    """The texts in the order of the files' names, and within a file as they come."""
    texts = Catalog()
    paths = [path for folder in folders for path in (root / folder).rglob("*")]
    for name in sorted(path.relative_to(root).as_posix() for path in paths):
        for function, arguments in _calls_in(root / name):
            given = dict(zip(_MARKS[function], arguments, strict=False))
            text, plural = given.get("text"), given.get("plural")
            if text and None not in given.values():
                message = texts.add((text, plural) if plural else text, context=given.get("context"))
                message.locations = message.locations or [(name, 0)]
    return texts


def _calls_in(path: Path) -> Iterator[_Call]:
    if path.suffix not in (".py", ".html", ".txt"):
        return
    source = path.read_text(encoding="utf-8")
    if not any(mark in source for mark in _MARKS):
        return
    if path.suffix == ".py":
        yield from _python_calls(source)
        return
    for _line, function, arguments in extract_from_ast(
        _jinja.parse(source, filename=str(path)), list(_MARKS)
    ):
        yield function, arguments if isinstance(arguments, tuple) else [arguments]


def _python_calls(source: str) -> Iterator[_Call]:
    calls = [node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Call)]
    for call in sorted(calls, key=lambda call: (call.lineno, call.col_offset)):
        function = getattr(call.func, "id", None) or getattr(call.func, "attr", None)
        if function in _MARKS:
            yield function, [_literal(argument) for argument in call.args]


def _literal(node: ast.expr) -> str | None:
    return node.value if isinstance(node, ast.Constant) and isinstance(node.value, str) else None


def _messages(catalogue: Catalog) -> list[Message]:
    """All but the header."""
    return [message for message in catalogue if message.id]


def _read(part: Part, language: str) -> Catalog:
    path = part.folder / f"{language}.po"
    return read_po(io.BytesIO(path.read_bytes() if path.exists() else b""), language, abort_invalid=True)


class _UndatedCatalog(Catalog):
    """Its file changes only when a text does."""

    @property  # type: ignore[misc]
    def mime_headers(self) -> list[tuple[str, str]]:
        return [(name, value) for name, value in super().mime_headers if name in _HEADERS]


def update(part: Part, language: str) -> None:
    """Add the new texts, untranslated, and drop those that are no longer used."""
    before = _read(part, language)
    after = _UndatedCatalog(language, header_comment="", fuzzy=False)
    for text in _messages(part.texts):
        message = after.add(text.id, locations=text.locations, context=text.context)
        old = before.get(text.id, text.context)
        if old and old.id == text.id:
            message.string, message.user_comments = old.string, old.user_comments
            message.flags |= old.flags & {"fuzzy"}
        elif text.pluralizable:
            message.string = ("",) * after.num_plurals
        message.flags &= {"fuzzy"}
    written = io.BytesIO()
    write_po(written, after, width=0, include_lineno=False)
    part.folder.mkdir(exist_ok=True)
    (part.folder / f"{language}.po").write_bytes(written.getvalue().strip() + b"\n")


def faults(part: Part, language: str) -> list[str]:
    """Each translation that is missing, fuzzy or stale, or whose placeholders differ from the English."""
    catalogue = _read(part, language)
    found = []
    for text in _messages(part.texts):
        message = catalogue.get(text.id, text.context)
        if message is None or message.id != text.id or not all(forms_of(message.string)):
            found.append(f"missing: {text.id!r}")
        elif message.fuzzy:
            found.append(f"fuzzy: {text.id!r}")
        elif fault := placeholder_fault(message):
            found.append(f"{fault}: {text.id!r}")
    for message in [*_messages(catalogue), *catalogue.obsolete.values()]:
        if part.texts.get(message.id, message.context) is None:
            found.append(f"stale: {message.id!r}")
    return [f"{part.folder / language}.po: {fault}" for fault in found]
