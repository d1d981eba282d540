"""Finding accounts across the server's clubs."""

from sqlalchemy import func, select

from rookready.base.database import db
from rookready.core.accounts.models import Account
from rookready.sdk.text import fold


def find_accounts(search: str) -> list[Account]:
    words = fold(search).split()
    accounts = db.session.scalars(select(Account).order_by(func.lower(Account.name), Account.id))
    return [each for each in accounts if all(word in fold(f"{each.name} {each.email}") for word in words)]


def the_owner() -> Account | None:
    return db.session.scalar(select(Account).where(Account.is_owner).order_by(Account.id).limit(1))
