"""Keeping a club's own words for results and byes from one import to the next."""

from collections.abc import Mapping
from dataclasses import replace

from sqlalchemy import select

from rookready.base.database import db
from rookready.core.clubs import audit
from rookready.core.clubs.actions import Actor, user_action
from rookready.core.clubs.models import Club, Topic
from rookready.core.identity.models import ImportRecord, ImportWord
from rookready.features.transfer.choices import Choices
from rookready.features.transfer.importing.journal import Journal
from rookready.features.transfer.importing.roster_index import RosterIndex
from rookready.features.transfer.reading.cells.words import is_worth_remembering, readings, word_key
from rookready.sdk import Refusal, gettext, lazy_gettext

_FORGOTTEN = audit.Action(
    "import.word_forgotten", Topic.IMPORT, lazy_gettext("Forgot what “%(word)s” means in imported files")
)


def _stored_words(club: Club) -> list[ImportWord]:
    query = select(ImportWord).join(ImportRecord).where(ImportRecord.club_id == club.id)
    return list(db.session.scalars(query.order_by(ImportWord.import_id)))


def remembered_words(club: Club) -> dict[str, str]:
    """Each word's newest meaning, in alphabetical order."""
    newest = {word_key(each.word): (each.word, each.meaning) for each in _stored_words(club)}
    return dict(newest[key] for key in sorted(newest))


def with_remembered_words(club: Club, choices: Choices, roster: RosterIndex) -> Choices:
    """A word that has since become a member's name stands for that member."""
    words = {
        word: meaning for word, meaning in remembered_words(club).items() if not roster.count_called(word)
    }
    return replace(choices, remembered_words=words)


def remember_words(club: Club, words: Mapping[str, str], journal: Journal) -> list[str]:
    """Prepare keeping the words that are new or have a new meaning, and return a note of them."""
    known = {word_key(word): word_key(meaning) for word, meaning in remembered_words(club).items()}
    news = {
        word_key(word): (word, meaning)
        for word, meaning in words.items()
        if is_worth_remembering(word) and known.get(word_key(word)) != word_key(meaning)
    }
    if not news:
        return []
    rows = [
        {"import_id": journal.import_id, "word": word, "meaning": meaning} for word, meaning in news.values()
    ]
    journal.writes.insert(ImportWord, rows)
    return [gettext("Remembered for the next import: %(words)s.", words=readings(dict(news.values())))]


@user_action
def forget_word(actor: Actor, word: str) -> None:
    stored = [each for each in _stored_words(actor.club) if word_key(each.word) == word_key(word)]
    if not stored:
        raise Refusal(gettext("That word has been forgotten already."))
    audit.record(actor, _FORGOTTEN(word=stored[-1].word))
    for each in stored:
        db.session.delete(each)
