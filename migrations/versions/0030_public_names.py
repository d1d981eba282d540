"""Each member's public name, and their consent to a public rating."""

import sqlalchemy as sa
from alembic import op

revision = "0030"
down_revision = "0029"


def upgrade() -> None:
    op.create_table(
        "name_choices",
        sa.Column(
            "member_id", sa.Integer(), sa.ForeignKey("members.id", ondelete="CASCADE"), primary_key=True
        ),
        sa.Column("voice", sa.String(20), primary_key=True),
        sa.Column("form", sa.String(20), nullable=False),
        sa.Column("chosen_at", sa.DateTime(), nullable=False),
        sa.Column("chosen_by_id", sa.Integer(), sa.ForeignKey("accounts.id")),
    )
    op.create_table(
        "rating_consents",
        sa.Column("id", sa.Integer(), primary_key=True),
        sa.Column(
            "member_id",
            sa.Integer(),
            sa.ForeignKey("members.id", ondelete="CASCADE"),
            nullable=False,
            index=True,
        ),
        sa.Column("given_at", sa.DateTime(), nullable=False),
        sa.Column("by_guardian", sa.Boolean(), nullable=False),
        sa.Column("given_by_id", sa.Integer(), sa.ForeignKey("accounts.id")),
        sa.Column("withdrawn_at", sa.DateTime()),
        sa.Column("withdrawn_by_id", sa.Integer(), sa.ForeignKey("accounts.id")),
        sqlite_autoincrement=True,
    )
