"""What US Chess says about an ID itself, apart from its ratings."""

from rookready.sdk import lazy_gettext

#: An expired membership is a good record, whose date gives its own warning.
_GOOD = ("", "None", "Active", "Expired", "NewFromLogin", "NewFromImport")
_LONGEST = 30


def read_status(written: object) -> str:
    """The word for what is wrong, or "" if nothing is. A word that isn't known counts as wrong."""
    word = "".join(filter(str.isalnum, str(written or "")))[:_LONGEST]
    return "" if word in _GOOD else word


def status_warning(status: str) -> str:
    """The text is lazy, since it also goes into the log."""
    match status:
        case "":
            return ""
        case "DuplicateId":
            return lazy_gettext("US Chess lists this ID as a duplicate of another.")
        case "Deceased":
            return lazy_gettext("US Chess lists this player as deceased.")
        case "Suspended":
            return lazy_gettext("US Chess lists this membership as suspended.")
        case "Revoked":
            return lazy_gettext("US Chess lists this membership as revoked.")
        case "RevokedButCanPlay":
            return lazy_gettext("US Chess lists this membership as revoked, but allows them to play.")
        case "Inactive":
            return lazy_gettext("US Chess lists this ID as inactive.")
    return lazy_gettext("US Chess gives this ID the status “%(status)s”.", status=status)
