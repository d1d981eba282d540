"""Each member's public name, and their consent to a public rating."""

revision = "0030"
down_revision = "0029"


def upgrade() -> None:
    pass
