"""Members' federation IDs and dated ratings."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "plugin_federation_ids",
        sa.Column("member_id", sa.Integer(), primary_key=True, autoincrement=False),
        sa.Column("federation", sa.String(10), primary_key=True),
        sa.Column("club_id", sa.Integer(), nullable=False),
        sa.Column("number", sa.String(12), nullable=False),
        sa.Column("confirmed", sa.Boolean(), nullable=False),
        sa.UniqueConstraint("club_id", "federation", "number", name="uq_plugin_federation_ids_number"),
    )
    op.create_table(
        "plugin_federation_ratings",
        sa.Column("member_id", sa.Integer(), primary_key=True, autoincrement=False),
        sa.Column("federation", sa.String(10), primary_key=True),
        sa.Column("number", sa.String(12), primary_key=True),
        sa.Column("kind", sa.String(10), primary_key=True),
        sa.Column("day", sa.Date(), primary_key=True),
        sa.Column("club_id", sa.Integer(), nullable=False, index=True),
        sa.Column("rating", sa.Integer()),
        sa.Column("provisional", sa.Boolean(), nullable=False),
        sa.Column("games", sa.Integer()),
        sa.Column("title", sa.String(40), nullable=False),
        sa.Column("expires_on", sa.Date()),
        sa.Column("source", sa.Text(), nullable=False),
    )
