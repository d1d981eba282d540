"""The events that are to be reported, and the details that every report needs."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.create_table(
        "plugin_federation_reports",
        sa.Column("event_id", sa.Integer(), primary_key=True, autoincrement=False),
        sa.Column("federation", sa.String(10), primary_key=True),
        sa.Column("club_id", sa.Integer(), nullable=False),
        sa.Column("is_marked", sa.Boolean(), nullable=False),
        sa.Column("left_out", sa.Text(), nullable=False),
    )
    op.create_table(
        "plugin_federation_details",
        sa.Column("club_id", sa.Integer(), primary_key=True, autoincrement=False),
        sa.Column("federation", sa.String(10), primary_key=True),
        sa.Column("name", sa.String(20), primary_key=True),
        sa.Column("value", sa.String(100), nullable=False),
    )
