"""Second factors, details of sign-ins, changes of address, and hashes in place of calendar feeds' secrets."""

import hashlib

import sqlalchemy as sa
from alembic import op

revision = "0029"
down_revision = "0028"


def _account_id(*, primary_key: bool) -> sa.Column[int]:
    return sa.Column(
        "account_id",
        sa.Integer(),
        sa.ForeignKey("accounts.id", ondelete="CASCADE"),
        primary_key=primary_key,
        autoincrement=False,
        nullable=False,
    )


def upgrade() -> None:
    op.add_column("logins", sa.Column("user_agent", sa.String(300), nullable=False, server_default=""))
    op.add_column("logins", sa.Column("last_used_at", sa.DateTime()))
    op.add_column("logins", sa.Column("awaits_code", sa.Boolean(), nullable=False, server_default=sa.false()))
    op.create_table(
        "second_factors",
        _account_id(primary_key=True),
        sa.Column("key", sa.String(32), nullable=False),
        sa.Column("last_step", sa.Integer(), nullable=False),
        sa.Column("wrong_codes", sa.Integer(), nullable=False),
        sa.Column("next_try_at", sa.DateTime()),
    )
    op.create_table(
        "recovery_codes",
        _account_id(primary_key=True),
        sa.Column("code_hash", sa.String(64), primary_key=True),
    )
    op.create_table("sign_in_rules", sa.Column("key", sa.String(40), primary_key=True))
    op.create_table(
        "address_changes",
        _account_id(primary_key=True),
        sa.Column("email", sa.String(254), nullable=False),
        sa.Column("token_hash", sa.String(64), nullable=False),
        sa.Column("expires_at", sa.DateTime(), nullable=False),
    )
    op.create_table(
        "former_addresses",
        _account_id(primary_key=True),
        sa.Column("email", sa.String(254), primary_key=True),
    )
    _hash_feed_tokens()


def _hash_feed_tokens() -> None:
    op.add_column("calendar_feeds", sa.Column("token_hash", sa.String(64), nullable=False, server_default=""))
    op.add_column("calendar_feeds", sa.Column("seed", sa.String(64), nullable=False, server_default=""))
    feeds = sa.table("calendar_feeds", sa.column("id"), sa.column("token"), sa.column("token_hash"))
    connection = op.get_bind()
    for feed_id, token in connection.execute(sa.select(feeds.c.id, feeds.c.token)).all():
        token_hash = hashlib.sha256(token.encode()).hexdigest()
        connection.execute(sa.update(feeds).where(feeds.c.id == feed_id).values(token_hash=token_hash))
    op.drop_index("ix_calendar_feeds_token", "calendar_feeds")
    op.drop_column("calendar_feeds", "token")
    op.create_index("ix_calendar_feeds_token_hash", "calendar_feeds", ["token_hash"], unique=True)
