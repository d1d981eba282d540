"""A club's public site."""

import sqlalchemy as sa
from alembic import op

revision = "0031"
down_revision = "0030"


def upgrade() -> None:
    op.add_column("clubs", sa.Column("change_stamp", sa.BigInteger(), nullable=False, server_default="0"))
    op.add_column("notices", sa.Column("is_public", sa.Boolean(), nullable=False, server_default=sa.false()))
    op.create_table(
        "public_sites",
        sa.Column("club_id", sa.Integer(), sa.ForeignKey("clubs.id"), primary_key=True),
        sa.Column("parts", sa.JSON(), nullable=False),
        sa.Column("description", sa.Text(), nullable=False),
        sa.Column("shows_age_categories", sa.Boolean(), nullable=False),
        sa.Column("embedders", sa.JSON(), nullable=False),
        sa.Column("logo_digest", sa.String(16)),
        sa.Column("logo", sa.LargeBinary()),
    )
