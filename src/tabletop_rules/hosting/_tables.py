"""The tables. A change here, or to what their JSON may hold, needs a step in `_upgrades.py`."""

import sqlalchemy as sa

SCHEMA_VERSION = 3

Id = sa.BigInteger().with_variant(sa.Integer, "sqlite")
metadata = sa.MetaData()

schema = sa.Table("tabletop_schema", metadata, sa.Column("version", sa.Integer, nullable=False))
rooms = sa.Table(
    "tabletop_rooms",
    metadata,
    sa.Column("number", Id, primary_key=True),
    sa.Column("name", sa.Text, nullable=False, unique=True),
    sa.Column("state", sa.Text, nullable=False),
    sa.Column("due", sa.Double, index=True),
    sa.Column("front_end", sa.Text, nullable=False),
    sa.Column("chat", sa.Text, nullable=False),  # The chat front end's own state.
    sa.Column("version", sa.BigInteger, nullable=False),
    sa.Column("at", sa.Double, nullable=False),  # When it last changed.
    sa.Column("lease", sa.Double),  # Until then, one process has its bot thinking.
)
#: Who has a seat now, to find the room that a private message means.
members = sa.Table(
    "tabletop_members",
    metadata,
    sa.Column("room", Id, primary_key=True),
    sa.Column("person", sa.Text, primary_key=True),
    sa.Column("active", sa.Boolean, nullable=False),
    sa.Column("at", sa.Double, nullable=False),
    sa.Index("ix_tabletop_members_latest", "person", "active", "at"),
)
#: Each name that a user has had in a lobby or a match, so that they can be forgotten.
names = sa.Table(
    "tabletop_names",
    metadata,
    sa.Column("person", sa.Text, nullable=False, index=True),
    sa.Column("room", Id, nullable=False, index=True),
    sa.Column("token", sa.Text, nullable=False),
    sa.Column("name", sa.Text, nullable=False),
)
matches = sa.Table(
    "tabletop_matches",
    metadata,
    sa.Column("number", Id, primary_key=True),
    sa.Column("token", sa.Text, nullable=False, unique=True),
    sa.Column("room", Id, nullable=False, index=True),
    sa.Column("head", sa.Text, nullable=False),  # Its record, with no events.
    sa.Column("at", sa.Double, nullable=False),  # It has not changed since, unless it is live.
    # Schema 1 did not keep these.
    sa.Column("started", sa.Double),
    sa.Column("ended", sa.Double),
    sa.Column("players", sa.Text),
    sa.Column("outcome", sa.Text),
)
entries = sa.Table(
    "tabletop_entries",
    metadata,
    sa.Column("token", sa.Text, primary_key=True),
    sa.Column("position", sa.Integer, primary_key=True),
    sa.Column("entry", sa.Text, nullable=False),
    sqlite_with_rowid=False,  # A page less for each commit.
)
messages = sa.Table(
    "tabletop_messages",
    metadata,
    sa.Column("id", Id, primary_key=True),
    sa.Column("room", Id, nullable=False, index=True),
    sa.Column("replaces", Id),
    sa.Column("ref", sa.Text),
    sa.Column("at", sa.Double, nullable=False),
    sqlite_autoincrement=True,
)
deliveries = sa.Table(
    "tabletop_deliveries",
    metadata,
    sa.Column("digest", sa.Text, primary_key=True),
    sa.Column("room", Id, nullable=False, index=True),
    sa.Column("at", sa.Double, nullable=False),
    sqlite_with_rowid=False,
)
#: From and until when a front end's hosts that have those games were ticking.
spells = sa.Table(
    "tabletop_spells",
    metadata,
    sa.Column("front_end", sa.Text, nullable=False),
    sa.Column("games", sa.Text, nullable=False),
    sa.Column("began", sa.Double, nullable=False),
    sa.Column("ended", sa.Double, nullable=False, index=True),
)
