"""Marked text reaches the reader in their language, from the core's catalogues and the plugins'."""

import json

import pytest
from babel.messages.catalog import Catalog, Message
from babel.messages.pofile import write_po
from click.testing import CliRunner
from flask import render_template_string
from flask_babel import force_locale

from rookready.base import translation
from rookready.base.catalogues import placeholder_fault, read_catalogue
from rookready.cli.translations import translations
from rookready.core.custom_fields.service import FieldDetails, delete_field, save_field
from rookready.core.identity.erasing import erase_guardian, erase_member
from rookready.core.members.service import edit_member
from rookready.core.plugins.registry import PluginRegistry
from rookready.sdk import gettext, lazy_gettext, ngettext
from tests.support.databases import every_row

pytestmark = [pytest.mark.one_database, pytest.mark.own_app]

GERMAN = {"Accept-Language": "de-DE,de;q=0.9"}
FIELD_DELETED = (
    "Deleted the member field %(field)s with %(num)s value",
    "Deleted the member field %(field)s with %(num)s values",
)
CORE_TEXTS = {
    "Members": "Mitglieder",
    "Events": "<b>Turniere</b>",
    "Added %(member)s to the roster": "%(member)s wurde aufgenommen",
    "Changed the details of %(member)s": "Die Angaben von %(mitglied)s",
    "Last name": "Nachname",
    "Full-point bye": "Spielfrei",
    "Parent's phone": "Telefon der Eltern",
    FIELD_DELETED: ("%(field)s mit %(num)s Wert gelöscht", "%(field)s mit %(num)s Werten gelöscht"),
}


def write_catalogue(folder, texts):
    catalogue = Catalog("de", fuzzy=False)
    for source, translated in texts.items():
        catalogue.add(source, translated)
    folder.mkdir()
    with (folder / "de.po").open("wb") as file:
        write_po(file, catalogue)
    return folder


@pytest.fixture
def club(request, tmp_path, monkeypatch, shared_app):
    """A club in an app that has German, with one plugin that has it too and one whose catalogue is damaged.

    The shared app is made first, or it would keep these catalogues for other tests.
    """
    monkeypatch.setattr(translation, "CORE_CATALOGUES", write_catalogue(tmp_path / "core", CORE_TEXTS))
    plugin = write_catalogue(tmp_path / "plugin", {"Stake": "Einsatz", "Members": "Leute"})
    damaged = write_catalogue(tmp_path / "damaged", {})
    (damaged / "de.po").write_text("not a catalogue")
    monkeypatch.setattr(
        PluginRegistry, "catalogue_folders", lambda _self: [damaged, plugin, tmp_path / "none"]
    )
    return request.getfixturevalue("kit")


def test_a_page_is_in_the_browsers_language_and_a_translation_stays_text(club):
    admin = club.signed_in("admin")
    page = admin.get("members", headers=GERMAN)
    assert page.soup.html["lang"] == "de"
    assert page.texts(".main-nav a")[1:4] == ["Ratings", "Mitglieder", "<b>Turniere</b>"]
    assert page.texts(".main-nav [aria-current]") == ["Mitglieder"]

    english = admin.get("members", headers={"Accept-Language": "fi"})
    assert english.soup.html["lang"] == "en"
    assert page.soup.select(".main-nav svg") == english.soup.select(".main-nav svg") != []


def test_a_plugin_brings_its_own_text_and_cannot_reword_the_cores(club):
    label = lazy_gettext("Stake")
    assert str(label) == "Stake"
    with force_locale("de"):
        assert (str(label), gettext("Members")) == ("Einsatz", "Mitglieder")


def test_a_plugin_without_a_catalogue_keeps_its_english(club):
    club.enable("elo")
    page = club.signed_in("admin").get("ratings/elo/about", headers=GERMAN)
    assert "Mitglieder" in page.words
    assert "expected score" in page.words


def test_a_users_text_stays_text_inside_marked_text(club):
    template = '{{ lazy }} {{ gettext("Hello, %(name)s", name="<i>") }}'
    with club.app.test_request_context():
        html = render_template_string(template, lazy=lazy_gettext("Hello, %(name)s", name="<i>"))
    assert html == "Hello, &lt;i&gt; Hello, &lt;i&gt;"


def test_the_log_is_worded_for_its_reader_whoever_wrote_it(club):
    admin = club.signed_in("admin")
    with force_locale("de"):
        edit_member(club.actor, club.member("Ann Lee"), last_name="Low")
        delete_field(club.actor, save_field(club.actor, None, FieldDetails("Schule")))

    assert "Added Ann Lee to the roster" in admin.get("settings/log?q=added").words
    german = admin.get("settings/log", headers=GERMAN).words
    assert "Ann Lee wurde aufgenommen" in german
    assert "Schule mit 0 Werten gelöscht" in german
    # This translation has a wrong placeholder, so the English is shown.
    assert "Changed the details of Ann Low Nachname: Lee" in german


def test_erasure_finds_what_was_logged_in_another_language(club):
    email = club.signed_in("guardian", "Bo").email
    with force_locale("de"):
        ann = club.member("Ann Maidenname")
        club.event("2025-01-07", ("Ann Maidenname", "Bo", "1-0"))
        edit_member(club.actor, ann, last_name="Low")
        edit_member(club.actor, club.member("Bo"), parent_email=email, parent_phone="555 0199")
        erase_member(club.actor, ann)
        erase_guardian(club.actor, club.member("Bo").guardians[0])
    stored = json.dumps(every_row()).lower()
    assert [secret for secret in ("maidenname", "555 0199") if secret in stored] == []


def test_files_are_the_same_in_every_language(club):
    club.enable("elo")
    club.event("2025-01-07", ("Ann", "Bo", "1-0"), ("Ann", None, "bye 1"))
    admin = club.signed_in("admin")
    assert "Spielfrei" in admin.get("members/1/games", headers=GERMAN).words
    for path in ("games.csv", "members/1/history/elo.csv", "members/1/data.json"):
        assert admin.get(path, headers=GERMAN).data == admin.get(path).data


def test_marked_text_works_without_an_app():
    assert (
        ngettext("%(num)s game of %(name)s", "%(num)s games of %(name)s", 1200, name="Bo")
        == "1,200 games of Bo"
    )


def test_the_command_keeps_a_catalogue_up_to_date_and_finds_each_kind_of_fault(tmp_path):
    def run(*options):
        return CliRunner().invoke(translations, ["de", "--plugin", str(tmp_path), *options])

    code, catalogue = tmp_path / "code.py", tmp_path / "translations" / "de.po"
    code.write_text('gettext("Hi %(name)s", name=lazy_pgettext("result", "Draw"))\ngettext("Old")')
    (tmp_path / "page.html").write_text(
        '{{ ngettext("%(num)s game", "%(num)s games", 2) }}{{ gettext("Win") }}'
    )
    assert run().output == "de: 5 of 5 texts need work.\n"
    written = catalogue.read_text()
    assert "#: code.py\n" in written
    assert "Date" not in written
    for source, translated in {"Hi %(name)s": "Hallo", "Draw": "Remis", "Old": "Alt", "Win": "Sieg"}.items():
        written = written.replace(f'"{source}"\nmsgstr ""', f'"{source}"\nmsgstr "{translated}"')
    catalogue.write_text(written.replace('msgid "Win"', '#, fuzzy\nmsgid "Win"'))
    code.write_text(code.read_text().replace('gettext("Old")', ""))

    checked = run("--check")
    assert checked.exit_code == 1
    assert [line.split(".po: ")[1] for line in checked.output.splitlines()[:-1]] == [
        "it lacks %(name)s: 'Hi %(name)s'",
        "missing: ('%(num)s game', '%(num)s games')",
        "fuzzy: 'Win'",
        "stale: 'Old'",
    ]
    run()
    assert "Remis" in catalogue.read_text()
    assert "Alt" not in catalogue.read_text()


@pytest.mark.parametrize(
    ("source", "translated", "is_right"),
    [
        ("%(a)s and %(b)s", "%(b)s und %(a)s", True),
        ("%(a)s", "%(a)d", False),
        ("%(a)s", "%(a)s %(b)s", False),
        ("%(a)s%%", "%(a)s %%", True),
        ("%(a)s%%", "%(a)s %", False),
        ("Share", "Anteil in %", False),
        ("Share", "Anteil in %%", False),
        ("50% or more", "ab 50 %", True),
        (("One game", "%(num)s games"), ("%(num)s partie", "%(num)s parties"), True),
        (("%(num)s game", "%(num)s games"), ("Eine Partie", "Partien"), False),
    ],
)
def test_a_translation_has_the_placeholders_of_the_english(source, translated, is_right):
    assert (placeholder_fault(Message(source, translated)) is None) == is_right


def test_a_catalogue_is_parsed_once_and_again_when_it_or_its_compiled_form_changes(tmp_path, monkeypatch):
    path, compiled = write_catalogue(tmp_path / "texts", {"Draw": "Remis"}) / "de.po", tmp_path / "compiled"
    read_catalogue(path, compiled)
    with monkeypatch.context() as patch:
        patch.delattr("babel.messages.pofile.read_po")
        assert read_catalogue(path, compiled).gettext("Draw") == "Remis"
    path.write_text(path.read_text().replace("Remis", "Unentschieden"))
    assert read_catalogue(path, compiled).gettext("Draw") == "Unentschieden"
    [kept] = compiled.iterdir()
    kept.write_bytes(b"")
    assert read_catalogue(path, compiled).gettext("Draw") == "Unentschieden"
