"""Putting a time control that is written in German, Spanish, French or Dutch into the English that is parsed.

Every language is understood whoever is reading, since a file or an invitation may come from anywhere.
"""

import re


def _words(alternatives: str) -> re.Pattern[str]:
    """Whole words, though a number may touch them, as in 30sek."""
    return re.compile(rf"(?<![^\W\d])(?:{alternatives})(?![^\W\d])")


#: Each pattern with what replaces it. A later one may rely on an earlier.
_REWORDINGS = (
    (_words(r"(?:pro|je|par|por|per) (?:spieler|joueur|jugador|speler|persoon)|p\.p\.p\.p\.?"), ""),
    (_words(r"ab zug 1|ab dem (?:1\.|ersten) zug|vanaf zet 1|desde la (?:jugada 1|primera jugada)"), ""),
    (_words(r"(?:dès|depuis) le (?:1er|premier) coup"), ""),
    (_words("std|stunden?|heures?|horas?|uur|u"), "h"),
    (_words("minuten|minutos?|minuut|mn"), "min"),
    (_words("sek|sekunden?|seconde[sn]?|segundos?|seg"), "sec"),
    (_words("zug|coup|jugada|movimiento|zet"), "move"),
    (_words("z(?:ü|ue)gen?|coups|jugadas|movimientos|zetten"), "moves"),
    (_words("(?:pro|je|par|por) move"), "per move"),
    (_words("moves en"), "moves in"),
    (_words("für|pour|para|voor"), "for"),
    (_words("mit|avec|con|met|m[aá]s"), "plus"),
    (_words("dann|danach|puis|luego|despu[eé]s|daarna|dan"), "then"),
    (_words("inkrement|zuschlag|(?:de )?incremento|(?:d')?incrément"), "inc"),
    (_words("verzögerung|(?:de )?retardo|(?:de )?délai|vertraging"), "delay"),
    (_words("for (?:den|le|el|de) rest[eo]?(?: (?:der|de la|van de) parti(?:e|da|j))?"), ""),
    (_words("rest[eo]?:?"), "sd"),
)
#: A comma further on may part two periods, as in 40/90,30.
_DECIMAL_COMMA = re.compile(r"^([0-9]{1,2}),([0-9]{1,2})(?= ?[hm'+])")
_HOURS_AND_MINUTES = re.compile(r"(?<![0-9.])([0-9]) ?h\.? ?([0-5][0-9])(?![0-9]| ?[s\"])(?: ?min\b\.?)?")
_TIME_FOR_MOVES = re.compile(r"([0-9.]+ ?(?:h|min|minutes|')?\.?) ?(?:for|/) ?([0-9]+) moves")


def in_english_words(text: str) -> str:
    """`text` is in lower case, with single spaces."""
    for pattern, english in _REWORDINGS:
        text = pattern.sub(english, text)
    text = _DECIMAL_COMMA.sub(r"\1.\2", " ".join(text.split()))
    text = _HOURS_AND_MINUTES.sub(lambda time: f"{60 * int(time[1]) + int(time[2])} min", text)
    return _TIME_FOR_MOVES.sub(r"\2/\1", text)
