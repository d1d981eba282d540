"""Custom fields, remembered names, merges, and imports that can be undone."""

import secrets

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def _club() -> sa.Column[int]:
    return sa.Column("club_id", sa.Integer(), sa.ForeignKey("clubs.id"), nullable=False, index=True)


def _to(table: str) -> sa.ForeignKey:
    return sa.ForeignKey(f"{table}.id", ondelete="CASCADE")


def upgrade() -> None:
    for name, length in (
        ("parent_name", 121),
        ("parent_email", 254),
        ("parent_phone", 40),
        ("reference", 20),
    ):
        op.add_column("members", sa.Column(name, sa.String(length), nullable=False, server_default=""))
    op.add_column("members", sa.Column("erased_on", sa.Date()))
    _give_references()
    op.add_column("games", sa.Column("import_id", sa.Integer()))
    op.create_index("ix_games_import_id", "games", ["import_id"])
    op.create_table(
        "known_names",
        sa.Column("club_id", sa.Integer(), sa.ForeignKey("clubs.id"), primary_key=True),
        sa.Column("name", sa.Text(), primary_key=True),
        sa.Column("tag", sa.Text(), primary_key=True),
        sa.Column("member_id", sa.Integer(), _to("members"), index=True),
        sa.Column("newest_member_id", sa.Integer(), nullable=False),
    )
    op.create_table(
        "custom_fields",
        sa.Column("id", sa.Integer(), primary_key=True),
        _club(),
        sa.Column("label", sa.String(40), nullable=False),
        sa.Column("kind", sa.String(20), nullable=False),
        sa.Column("choices", sa.JSON(), nullable=False),
        sa.Column("seen_by", sa.String(20), nullable=False),
        sa.Column("edited_by", sa.String(20), nullable=False),
        sa.Column("on_roster", sa.Boolean(), nullable=False),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "custom_values",
        sa.Column("field_id", sa.Integer(), _to("custom_fields"), primary_key=True),
        sa.Column("member_id", sa.Integer(), _to("members"), primary_key=True, index=True),
        sa.Column("text", sa.Text(), nullable=False),
    )
    op.create_table(
        "merges",
        sa.Column("id", sa.Integer(), primary_key=True),
        _club(),
        sa.Column("at", sa.DateTime(), nullable=False),
        sa.Column("kept_id", sa.Integer(), nullable=False, index=True),
        sa.Column("duplicate_id", sa.Integer(), nullable=False),
        sa.Column("duplicate_name", sa.Text(), nullable=False),
        sa.Column("memo", sa.JSON(), nullable=False),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "imports",
        sa.Column("id", sa.Integer(), primary_key=True),
        _club(),
        sa.Column("at", sa.DateTime(), nullable=False),
        sa.Column("title", sa.Text(), nullable=False),
        sa.Column("summary", sa.Text(), nullable=False),
        sa.Column("undone_at", sa.DateTime()),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "import_changes",
        sa.Column("id", sa.Integer(), primary_key=True),
        sa.Column("import_id", sa.Integer(), _to("imports"), nullable=False, index=True),
        sa.Column("kind", sa.String(20), nullable=False),
        sa.Column("member_id", sa.Integer(), index=True),
        sa.Column("memo", sa.JSON(), nullable=False),
    )


def _give_references() -> None:
    members, connection = sa.table("members", sa.column("id"), sa.column("reference")), op.get_bind()
    for member_id in connection.scalars(sa.select(members.c.id)).all():
        reference = "".join(secrets.choice("bcdfghjkmnpqrstvwxz") for _ in range(10))
        connection.execute(members.update().where(members.c.id == member_id).values(reference=reference))
