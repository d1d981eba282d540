"""A club's own words for results and byes are remembered."""

import sqlalchemy as sa
from alembic import op

revision = "0026"
down_revision = "0025"


def upgrade() -> None:
    op.create_table(
        "import_words",
        sa.Column(
            "import_id", sa.Integer(), sa.ForeignKey("imports.id", ondelete="CASCADE"), primary_key=True
        ),
        sa.Column("word", sa.Text(), primary_key=True),
        sa.Column("meaning", sa.Text(), nullable=False),
    )
