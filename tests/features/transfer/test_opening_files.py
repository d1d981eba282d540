"""What kind of file it is, and which letters its bytes stand for."""

import pytest

from rookready.features.transfer.reading.opening.decoding import CODE_PAGES, checked_code_page, decode
from rookready.features.transfer.reading.opening.sources import FileKind, open_sources
from rookready.sdk import Refusal
from tests.features.transfer.test_import_games import read
from tests.support.files import pgn, zipped

DBF = b"\x03\x7d\x03\x04" + bytes(28) + b"D_NAME\0\0\0\0\0C" + bytes(20)


@pytest.mark.parametrize(
    ("name", "saved_in", "chosen"),
    [
        ("Łukasz Żółć", "cp1250", "Windows-1250"),
        ("Юлия Ёлкина", "cp1251", "cp1251"),
        ("Юлия Ёлкина", "koi8-r", "KOI8-R"),
        ("Zoë O’Brien", "cp1252", ""),
    ],
)
def test_a_code_page_is_read_and_the_note_has_the_names_that_it_affects(name, saved_in, chosen):
    text = f"white;black;result\nBo Lind;{name};1-0\n{name};Al Roy;0-1\n"
    decoded, [note] = decode(text.encode(saved_in), chosen)
    assert decoded == text
    assert note.text.endswith(f"spelled: {name}.")
    assert ("assumed" in note.text) == (not chosen)
    for unicode in ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"):
        assert decode(text.encode(unicode), chosen) == (text, [])


def test_short_and_odd_texts_are_not_taken_for_another_encoding():
    for text, code_page in (("n;r\nAl Roy ½-½;½;½;½\n", "cp1252"), ("name\nЯн Ли\nЯн Ли\n", "cp1251")):
        assert decode(text.encode(), code_page) == (text, [])
    for text, code_page in (("Zoë Müller;1500\n", "cp1252"), ("Łukasz Żółć\n", "cp1250")):
        assert decode(text.encode(code_page), code_page).text == text
    for czech in ("name\nŠťastný Jiří", "name\nŠťastný Jiří\n"):
        with pytest.raises(Refusal) as refused:
            decode(czech.encode("cp1250"))
        assert refused.value.field == "encoding"


@pytest.mark.parametrize("unicode", ["utf-16-le", "utf-16-be"])
@pytest.mark.parametrize("text", ["name\nAl", "Ann - Bo ½-½\n", "名前\n田中 一\n", "имя\nЯн"])
def test_utf_16_needs_no_byte_order_mark(text, unicode):
    assert decode(text.encode(unicode)) == (text, [])


def test_a_file_in_two_encodings_shows_its_garbled_names_before_the_others():
    older = "".join(f"René {letter}\n" for letter in "ABCDEFGHIJKL") * 200
    _, [note] = decode(older.encode("cp1252") + "Zoë Müller\nSeán O’Neill\n".encode())
    assert "spelled: ZoÃ« MÃ¼ller, SeÃ¡n Oâ€™Neill, René A, " in note.text


def test_every_offered_code_page_is_known_and_an_unknown_one_is_refused():
    assert [checked_code_page(name) for name in CODE_PAGES] == list(CODE_PAGES)
    for name in ("polish", "rot13", "zip", "a\0"):
        with pytest.raises(Refusal, match="isn't a known encoding"):
            checked_code_page(name)


@pytest.mark.parametrize("saved_as", ["utf-8", "cp1252"])
def test_symbols_in_a_pgns_comments_leave_its_tags_alone(saved_as):
    game = pgn("Zoë Lind", "Bo Ek", "1-0", Event="Cup {Köln}").encode(saved_as) + b"\n{\x81\xa3 better}"
    [source] = open_sources([("a.pgn", game)])
    assert ("Zoë Lind" in source.text, "Cup {Köln}" in source.text) == (True, True)
    assert bool(source.notes) == (saved_as == "cp1252")


def test_dbf_files_make_one_source_whether_loose_or_zipped():
    parts = {"TDEXPORT.DBF": DBF, "THEXPORT.DBF": DBF}
    for files in (list(parts.items()), [("report.zip", zipped(parts | {"__MACOSX/._A.DBF": b"x"}))]):
        [source] = open_sources(files)
        assert (source.kind, source.parts) == (FileKind.DBF, parts)


def test_each_file_of_another_kind_is_told_which_kinds_are_read():
    others = [
        b"%PDF-1.7\n",
        b"{\\rtf1 Ann}",
        b'[{"white": "A"}]',
        b'<?xml version="1.0"?><players/>',
        bytes(range(256)),
        zipped({"word/document.xml": b""}),
    ]
    with pytest.raises(Refusal) as refused:
        open_sources([("file", data) for data in others])
    told = [("These can: a spreadsheet" in str(each), each.field) for each in refused.value.each]
    assert told == [(True, None)] * len(others)


@pytest.mark.parametrize(
    ("content", "choice"),
    [
        ("Dear all,\nThe hall is shut, sorry.", None),
        ("date,white,result\n2025-01-07,Al,1-0", None),
        ("date,white,other,result\n2025-01-07,Al,Bo,1-0", "columns"),
        ("2025-01-07,Al,Bo,1-0,x", "columns"),
        ("white,black,result\nAl,Bo,1-0", "day"),
    ],
)
def test_a_refusal_names_only_a_choice_that_could_settle_it(content, choice):
    with pytest.raises(Refusal) as refused:
        read(content)
    assert refused.value.field == choice
