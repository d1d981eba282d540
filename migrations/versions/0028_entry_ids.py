"""A guest may have an ID for one event."""

import sqlalchemy as sa
from alembic import op

revision = "0028"
down_revision = "0027"


def upgrade() -> None:
    op.add_column("entries", sa.Column("federation_ids", sa.String(200), nullable=False, server_default=""))
