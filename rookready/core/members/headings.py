"""The roster's own columns in a file, and the other headings that mean each. A custom field can't take their names."""

from rookready.base.sheets import Value
from rookready.core.members.models import Member


def _headings(*languages: str) -> tuple[str, ...]:
    return tuple(heading for language in languages for heading in language.split(", "))


#: Headings of one column of names that say that the surname comes first, each with its usual number of words.
SURNAME_FIRST_HEADINGS = {
    "last name first name": 1,
    "surname first name": 1,
    "name vorname": 1,
    "nachname vorname": 1,
    "apellidos y nombre": 2,
    "apellidos y nombres": 2,
    "apellidos nombre": 2,
    "nom prénom": 1,
    "nom et prénom": 1,
    "achternaam voornaam": 1,
}

#: Spanish headings of a whole name, which ends in two surnames.
TWO_SURNAME_HEADINGS = ("nombre", "nombres", "nombre completo", "nombre y apellidos", "jugador")

#: English, German, Spanish, French and Dutch. Case, accents, spaces and punctuation don't matter.
ROSTER_COLUMNS = {
    "first name": _headings(
        "first, given name, forename, child's first name, student first name",
        "vorname, vornamen",
        "nombre de pila",
        "prénom, prénoms",
        "voornaam, roepnaam",
    ),
    "last name": _headings(
        "last, surname, family name, child's last name, child's surname, student last name",
        "nachname, familienname, zuname",
        "apellido, apellidos, primer apellido, apellido 1, apellido paterno",
        "nom de famille",
        "achternaam, familienaam",
    ),
    # Beside a column of first names, “Nom” is the last name. Beside one of last names, “Nombre” is the first.
    "name": _headings(
        "full name, player, member, player name, member name, child's name, child name, student name, pupil name",
        "spieler, spielername, mitglied, teilnehmer, vor- und nachname, vorname name, vorname nachname",
        *TWO_SURNAME_HEADINGS,
        "nom, nom complet, prénom nom, prénom et nom, joueur",
        "naam, volledige naam, speler",
        *SURNAME_FIRST_HEADINGS,
    ),
    "email": _headings(
        "email address, mail",
        "e-mail-adresse, mailadresse",
        "correo, correo electrónico, dirección de correo electrónico",
        "courriel, adresse e-mail, adresse mail, mél",
        "e-mailadres, mailadres",
    ),
    "phone": _headings(
        "telephone, tel, mobile, phone number, mobile number",
        "telefon, telefonnummer, handy, handynummer, mobil",
        "teléfono, móvil, celular",
        "numéro de téléphone, portable",
        "telefoon, telefoonnummer, mobiel, gsm",
    ),
    "birth date": _headings(
        "date of birth, dob, born, birthday",
        "geburtsdatum, geburtstag, geboren, geb., geb.-datum",
        "fecha de nacimiento, fecha nacimiento, fecha nac., nacimiento",
        "date de naissance, naissance, né le, né(e) le",
        "geboortedatum",
    ),
    "role": ("roles",),
    "club rating": _headings(
        "rating, club-recorded rating, elo",
        "dwz, wertung, wertungszahl",
        "elo del club",
        "classement elo",
        "clubrating, speelsterkte",
    ),
    "parent name": _headings(
        "parent, parent's name, guardian, guardian name, parent/guardian, parents, mother's name, father's name",
        "eltern, elternteil, erziehungsberechtigte, erziehungsberechtigter, name der eltern",
        "padres, padre/madre, tutor legal, nombre del tutor",
        "nom du parent, responsable légal, représentant légal",
        "ouder, ouders, naam ouder, ouder/verzorger",
    ),
    "parent email": _headings(
        "parent's email, guardian email, parent/guardian email, parent email address, parents' emails, "
        "parent emails, guardian emails, parent email 1, parent 1 email, mother's email, mother email",
        "e-mail eltern, e-mail der eltern, eltern-e-mail, e-mail mutter",
        "correo de los padres, correo padres, correo del tutor, email padres, email tutor, correo de la madre",
        "e-mail parent, e-mail parents, e-mail des parents, e-mail du parent, courriel des parents, e-mail mère",
        "e-mail ouder, e-mail ouders, e-mailadres ouder, e-mailadres ouders, e-mail moeder",
    ),
    "parent phone": _headings(
        "parent's phone, guardian phone, parent/guardian phone, parent mobile, mother's phone, father's phone",
        "telefon eltern, telefon der eltern, handy eltern",
        "teléfono de los padres, teléfono padres, teléfono del tutor",
        "téléphone parent, téléphone parents, téléphone des parents, téléphone du parent",
        "telefoon ouder, telefoon ouders, telefoonnummer ouders",
    ),
    "archived on": (),
    "outside start": (),
    "rookready ref": (),
}

#: Columns that are read into one of the above. A custom field may have such a name, and then gets the column.
PART_COLUMNS = {
    "last name prefix": ("tussenvoegsel", "tussenvoegsels", "tussenv.", "voorvoegsel"),
    "second last name": ("segundo apellido", "apellido 2", "apellido materno"),
    "birth year": _headings(
        "year of birth, yob, year born",
        "geburtsjahr, jahrgang",
        "año de nacimiento, año nacimiento",
        "année de naissance",
        "geboortejaar",
    ),
    "second parent email": _headings(
        "parent email 2, parent 2 email, father's email, father email",
        "e-mail vater",
        "correo del padre",
        "e-mail père",
        "e-mail vader",
    ),
}


def private_cells(member: Member) -> dict[str, Value]:
    """The details that not everyone may see, by their column."""
    return {
        "email": member.email,
        "phone": member.phone,
        "birth date": member.born,
        "club rating": member.club_rating,
        "parent name": member.parent_name,
        "parent email": member.parent_email,
        "parent phone": member.parent_phone,
    }
