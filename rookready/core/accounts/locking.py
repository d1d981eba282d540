from sqlalchemy import update

from rookready.base.database import db
from rookready.core.accounts.models import Account


def lock_account(account: Account) -> None:
    """Make other changes to the account wait until this transaction ends."""
    # A write that changes nothing takes the lock on SQLite and PostgreSQL alike.
    db.session.execute(update(Account).where(Account.id == account.id).values(created_at=Account.created_at))
    db.session.refresh(account)
