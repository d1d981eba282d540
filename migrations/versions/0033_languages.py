"""The language of an account, of a club and of a job."""

import sqlalchemy as sa
from alembic import op

revision = "0033"
down_revision = "0032"


def upgrade() -> None:
    op.add_column("accounts", sa.Column("language", sa.String(20)))
    op.add_column("accounts", sa.Column("browser_language", sa.String(20)))
    op.add_column("clubs", sa.Column("language", sa.String(20), nullable=False, server_default="en"))
    op.add_column("jobs", sa.Column("language", sa.String(20), nullable=False, server_default="en"))
