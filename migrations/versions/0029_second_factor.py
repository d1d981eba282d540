"""Second factors, details of sign-ins, and changes of address."""

revision = "0029"
down_revision = "0028"


def upgrade() -> None:
    pass
