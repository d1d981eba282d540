"""Names in the ASCII that both federations' files are kept in."""

from rookready.sdk import Player, fold

_STAND_INS = {"þ": "th", "–": "-", "—": "-", "‘": "'", "“": '"', "”": '"', "⁄": "/"}


def in_ascii(text: str) -> str:
    """Accents are dropped. A letter of another alphabet becomes a question mark."""
    return "".join(_plain(letter) for letter in text)


def _plain(letter: str) -> str:
    if letter.isspace():
        return " "
    plain = "".join(_STAND_INS.get(each, each) for each in fold(letter))
    if not plain.isascii():
        return "?"
    return plain.capitalize() if letter.isupper() else plain


def loses_letters(text: str) -> bool:
    return in_ascii(text).count("?") > text.count("?")


def listed_name(player: Player) -> str:
    """Surname first, as the federations list players."""
    return in_ascii(", ".join(filter(None, (player.last_name, player.first_name))))
