"""A guest may have an ID for one event."""

revision = "0028"
down_revision = "0027"


def upgrade() -> None:
    pass
