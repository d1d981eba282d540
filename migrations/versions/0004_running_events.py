"""What it takes to pair and run an event."""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"


def _flag(name: str) -> sa.Column[bool]:
    return sa.Column(name, sa.Boolean(), nullable=False, server_default=sa.false())


def _entry(name: str, *, index: bool = False) -> sa.Column[int]:
    return sa.Column(
        name, sa.Integer(), sa.ForeignKey("entries.id", ondelete="CASCADE"), primary_key=True, index=index
    )


def upgrade() -> None:
    op.add_column("events", sa.Column("public_token", sa.String(40)))
    op.create_index("ix_events_public_token", "events", ["public_token"], unique=True)
    op.add_column("sections", sa.Column("format", sa.String(20), nullable=False, server_default="by hand"))
    op.add_column("sections", sa.Column("planned_rounds", sa.Integer()))
    op.add_column("sections", sa.Column("rating_system", sa.String(100)))
    op.add_column("sections", sa.Column("tie_breaks", sa.String(100), nullable=False, server_default=""))
    op.add_column("sections", sa.Column("bye_result", sa.String(20), nullable=False, server_default="bye 1"))
    op.add_column("sections", sa.Column("top_seed_is_white", sa.Boolean()))
    op.execute(
        "UPDATE sections SET format = 'night' WHERE event_id IN (SELECT id FROM events WHERE kind = 'night')"
    )
    for name in ("start_number", "playoff_seed", "estimate"):
        op.add_column("entries", sa.Column(name, sa.Integer()))
    op.add_column("entries", _flag("withdrawn"))
    for name in ("requested", "postponed"):
        op.add_column("games", _flag(name))
    for name in ("white_says", "black_says"):
        op.add_column("games", sa.Column(name, sa.String(20)))
    op.create_table(
        "bye_requests",
        _entry("entry_id"),
        sa.Column("round_number", sa.Integer(), primary_key=True),
        sa.Column("result", sa.String(20), nullable=False),
    )
    op.create_table("kept_apart", _entry("first_id"), _entry("second_id", index=True))
