"""One user action is one transaction, made by someone, in one club."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import wraps
from typing import Concatenate, ParamSpec, TypeVar

from sqlalchemy import inspect

from rookready.base.database import IS_AN_ACTION, db, transaction
from rookready.core.clubs.change_stamp import renew_change_stamp
from rookready.core.clubs.models import Club
from rookready.core.clubs.revision import ACTING_CLUB
from rookready.sdk import lazy_gettext

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")

#: These are stored in place of an actor's name, and worded when they are shown.
COMMAND_LINE = "Command line"
SERVERS_OWNER = "The server's owner"
ERASED_ACTOR = "An erased person"
_WORDINGS = {
    COMMAND_LINE: lazy_gettext("Command line"),
    SERVERS_OWNER: lazy_gettext("The server's owner"),
    ERASED_ACTOR: lazy_gettext("An erased person"),
}


@dataclass(frozen=True)
class Actor:
    club: Club
    name: str = COMMAND_LINE
    account_id: int | None = None


def worded_actor(stored_name: str) -> str:
    return str(_WORDINGS.get(stored_name, stored_name))


def user_action(
    service: Callable[Concatenate[Actor, Arguments], Result],
) -> Callable[Concatenate[Actor, Arguments], Result]:
    """Run a service in a transaction that holds the club's lock, so that what it checks stays true."""

    @wraps(service)
    def run(actor: Actor, /, *args: Arguments.args, **kwargs: Arguments.kwargs) -> Result:
        with club_transaction(actor.club):
            return service(actor, *args, **kwargs)

    return run


@contextmanager
def club_transaction(club: Club) -> Iterator[None]:
    with transaction():
        club_id = _id_of(club)
        if db.session.info.get(ACTING_CLUB) != club_id:
            _lock(club_id)
        yield


def _id_of(club: Club) -> int:
    """After a commit, `club.id` would read the whole row again."""
    identity = inspect(club).identity
    assert identity  # a club is stored before anyone acts in it
    return int(identity[0])


def _lock(club_id: int) -> None:
    db.session.flush()
    db.session.info[ACTING_CLUB] = club_id
    db.session.info[IS_AN_ACTION] = True
    # Writing the club's row takes the lock on SQLite and PostgreSQL alike.
    renew_change_stamp(db.session(), club_id)
    db.session.expire_all()  # what was read before the lock may be old
