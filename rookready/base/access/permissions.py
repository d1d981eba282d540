"""What can be done, which role may do it, and how a route declares it."""

from collections.abc import Callable
from enum import Enum, StrEnum, auto
from typing import TypeVar

View = TypeVar("View", bound=Callable[..., object])


class Permission(Enum):
    # Outside any club.
    PUBLIC = auto()
    SIGNED_IN = auto()
    CREATE_CLUB = auto()
    RUN_SERVER = auto()
    # Within one club.
    VIEW_CLUB = auto()
    RUN_EVENTS = auto()
    POST_NOTICES = auto()
    TAKE_REGISTER = auto()
    SEE_PRIVATE_DETAILS = auto()
    SEE_ALL_RATINGS = auto()
    CORRECT_RATINGS = auto()
    MANAGE_MEMBERS = auto()
    MANAGE_CLUB = auto()
    READ_AUDIT_LOG = auto()


class Role(StrEnum):
    ADMIN = "admin"
    COACH = "coach"
    DIRECTOR = "director"
    MEMBER = "member"
    GUARDIAN = "guardian"


#: The roles that an admin hands out. The other two follow from being on the roster or managing a child.
STAFF_ROLES = (Role.ADMIN, Role.COACH, Role.DIRECTOR)

#: What the installation's owner may do, whatever their roles in its clubs.
OWNERS_PERMISSIONS = frozenset({Permission.CREATE_CLUB, Permission.RUN_SERVER})

_OUTSIDE_CLUBS = OWNERS_PERMISSIONS | {Permission.PUBLIC, Permission.SIGNED_IN}

GRANTS: dict[Role, frozenset[Permission]] = {
    Role.ADMIN: frozenset(Permission) - _OUTSIDE_CLUBS,
    Role.COACH: frozenset(
        {
            Permission.VIEW_CLUB,
            Permission.POST_NOTICES,
            Permission.TAKE_REGISTER,
            Permission.SEE_PRIVATE_DETAILS,
            Permission.SEE_ALL_RATINGS,
        }
    ),
    Role.DIRECTOR: frozenset({Permission.VIEW_CLUB, Permission.POST_NOTICES, Permission.RUN_EVENTS}),
    Role.MEMBER: frozenset({Permission.VIEW_CLUB}),
    Role.GUARDIAN: frozenset({Permission.VIEW_CLUB}),
}


def requires(permission: Permission) -> Callable[[View], View]:
    """Declare a route's permission. The gate refuses a route that declares none."""

    def declare(view: View) -> View:
        view.__dict__["permission"] = permission
        return view

    return declare


def declared_permission(view: Callable[..., object]) -> Permission | None:
    return getattr(view, "permission", None)
