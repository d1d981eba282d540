"""A club's own words for results and byes are remembered."""

revision = "0026"
down_revision = "0025"


def upgrade() -> None:
    pass
