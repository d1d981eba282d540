"""The kind of club that its founder chose."""

import sqlalchemy as sa
from alembic import op

revision = "0034"
down_revision = "0033"


def upgrade() -> None:
    op.add_column("clubs", sa.Column("kind", sa.String(20)))
