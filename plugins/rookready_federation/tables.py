from sqlalchemy import Boolean, Column, Date, Integer, MetaData, String, Table, Text, UniqueConstraint, false

metadata = MetaData()

ids = Table(
    "plugin_federation_ids",
    metadata,
    Column("member_id", Integer, primary_key=True, autoincrement=False),
    Column("federation", String(10), primary_key=True),
    Column("club_id", Integer, nullable=False),
    Column("number", String(12), nullable=False),
    # An admin has said that this ID is the member's, whatever name the federation has for it.
    Column("confirmed", Boolean, nullable=False),
    # The federation's word for what is wrong with this ID, such as DuplicateId. Null if nothing is.
    Column("status", String(30)),
    UniqueConstraint("club_id", "federation", "number", name="uq_plugin_federation_ids_number"),
)

ratings = Table(
    "plugin_federation_ratings",
    metadata,
    Column("member_id", Integer, primary_key=True, autoincrement=False),
    Column("federation", String(10), primary_key=True),
    # The ID that it was found under, or "" if it was typed. A changed ID hides its ratings and deletes none.
    Column("number", String(12), primary_key=True),
    Column("kind", String(10), primary_key=True),
    Column("day", Date, primary_key=True),
    Column("club_id", Integer, nullable=False, index=True),
    Column("rating", Integer),
    Column("provisional", Boolean, nullable=False),
    Column("games", Integer),
    Column("title", String(40), nullable=False),
    Column("expires_on", Date),
    Column("source", Text, nullable=False),
    Column("inactive", Boolean, nullable=False, server_default=false()),
)

reports = Table(
    "plugin_federation_reports",
    metadata,
    Column("event_id", Integer, primary_key=True, autoincrement=False),
    Column("federation", String(10), primary_key=True),
    Column("club_id", Integer, nullable=False),
    Column("is_marked", Boolean, nullable=False),
    # The ids of the sections that aren't reported, with spaces between. A section added later is reported.
    Column("left_out", Text, nullable=False),
)

details = Table(
    "plugin_federation_details",
    metadata,
    Column("club_id", Integer, primary_key=True, autoincrement=False),
    Column("federation", String(10), primary_key=True),
    Column("name", String(20), primary_key=True),
    Column("value", String(100), nullable=False),
)
