"""A member may have only a year of birth."""

import sqlalchemy as sa
from alembic import op

revision = "0027"
down_revision = "0026"


def upgrade() -> None:
    op.add_column("members", sa.Column("birth_year", sa.Integer()))
