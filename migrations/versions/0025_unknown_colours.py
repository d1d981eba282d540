"""A game may have unknown colours."""

import sqlalchemy as sa
from alembic import op

revision = "0025"
down_revision = "0024"


def upgrade() -> None:
    op.add_column("games", sa.Column("colours_known", sa.Boolean(), nullable=False, server_default=sa.true()))
