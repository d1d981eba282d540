"""Reading the CFC's and US Chess's JSON. None means that the ID isn't known."""

from datetime import date
from typing import Any

from rookready.sdk import Refusal, gettext
from rookready_federation.federations import Kind
from rookready_federation.listings import Listing, read_cfc_mark, read_expiry, read_mark
from rookready_federation.statuses import read_status

_KINDS = {"R": Kind.STANDARD, "Q": Kind.RAPID, "B": Kind.BLITZ}


def cfc_listing(number: str, reply: Any, today: date) -> Listing | None:
    if reply.get("apicode"):
        raise Refusal(gettext("The CFC answered with its error %(code)s.", code=int(reply["apicode"])))
    player = reply["player"]
    if "regular_rating" not in player:  # an unknown ID is no 404, but a player with nothing filled in
        return None
    _check_same_id(number, player["cfc_id"])
    day = min(today, date.fromisoformat(reply["updated"][:10]))
    marks = []
    for event in reversed(player.get("events") or []):
        if event["rating_type"] in ("R", "Q"):
            kind = _KINDS[event["rating_type"]]
            ended = min(day, date.fromisoformat(event["date_end"]))
            marks.append(read_cfc_mark(kind, ended, event["rating_post"], event["rating_indicator"]))
    marks.append(read_cfc_mark(Kind.STANDARD, day, player["regular_rating"], player["regular_indicator"]))
    marks.append(read_cfc_mark(Kind.RAPID, day, player["quick_rating"], player["quick_indicator"]))
    name = f"{player['name_last']}, {player['name_first']}"
    return Listing(number, name, marks, expires_on=read_expiry(player.get("cfc_expiry"), today))


def uscf_listing(number: str, reply: Any, today: date) -> Listing:
    """US Chess gives the ratings that were published for this month. An unrated one has no `rating` key."""
    _check_same_id(number, reply["id"])
    given = {each["ratingSystem"]: each for each in reply.get("ratings") or []}
    marks = []
    for letter, kind in _KINDS.items():
        each = given.get(letter, {})
        games = int(each.get("gamesPlayed") or 0)
        marks.append(
            read_mark(kind, today.replace(day=1), each.get("rating"), bool(each.get("isProvisional")), games)
        )
    name = f"{reply.get('lastName', '')}, {reply.get('firstName', '')}"
    title = str(reply.get("fideTitle") or reply.get("uscfTitle") or "")
    expires_on = read_expiry(reply.get("expirationDate"), today)
    status = read_status(reply.get("status"))
    return Listing(number, name, marks, title=title, expires_on=expires_on, status=status)


def _check_same_id(number: str, answered: object) -> None:
    if str(answered).lstrip("0") != number.lstrip("0"):
        raise Refusal(gettext("The answer was about another ID."))
