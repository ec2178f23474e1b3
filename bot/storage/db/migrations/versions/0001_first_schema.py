"""The first schema."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None

Big = sa.BigInteger().with_variant(sa.Integer(), "sqlite")
LIVE = sa.text("state = 'live'")


def upgrade() -> None:
    op.create_table(
        "snapshots",
        sa.Column("match", Big, nullable=False, autoincrement=False),
        sa.Column("guild", Big, nullable=False),
        sa.Column("channel", Big, nullable=False),
        sa.Column("state", sa.Text, nullable=False),
        sa.Column("version", Big, nullable=False),
        sa.Column("people", sa.Text, nullable=False),
        sa.Column("at", sa.Double, nullable=False),
        sa.Column("data", sa.LargeBinary, nullable=False),
        sa.PrimaryKeyConstraint("match"),
    )
    op.create_index(
        "one_live_match_a_channel",
        "snapshots",
        ["channel"],
        unique=True,
        sqlite_where=LIVE,
        postgresql_where=LIVE,
    )
    op.create_index("snapshots_by_channel", "snapshots", ["channel"])
    op.create_index("snapshots_by_guild", "snapshots", ["guild"])
    op.create_table(
        "seated",
        sa.Column("match", Big, nullable=False),
        sa.Column("person", Big, nullable=False),
        sa.PrimaryKeyConstraint("match", "person"),
        sqlite_with_rowid=False,
    )
    op.create_index("seated_by_person", "seated", ["person"])
    op.create_table(
        "set_aside",
        sa.Column("match", Big, nullable=False),
        sa.Column("at", sa.Double, nullable=False),
        sa.Column("guild", Big, nullable=False),
        sa.Column("channel", Big, nullable=False),
        sa.Column("people", sa.Text, nullable=False),
        sa.Column("reason", sa.Text, nullable=False),
        sa.Column("data", sa.LargeBinary, nullable=False),
        sa.PrimaryKeyConstraint("match", "at"),
    )
    op.create_table(
        "preferences",
        sa.Column("person", Big, nullable=False, autoincrement=False),
        sa.Column("language", sa.Text),
        sa.Column("pings", sa.Boolean, nullable=False),
        sa.Column("plain", sa.Boolean, nullable=False),
        sa.PrimaryKeyConstraint("person"),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "servers",
        sa.Column("guild", Big, nullable=False, autoincrement=False),
        sa.Column("language", sa.Text),
        sa.Column("channels", sa.Text, nullable=False),
        sa.Column("options", sa.LargeBinary),
        sa.PrimaryKeyConstraint("guild"),
    )
    op.create_table(
        "removals",
        sa.Column("guild", Big, nullable=False, autoincrement=False),
        sa.Column("at", sa.Double, nullable=False),
        sa.PrimaryKeyConstraint("guild"),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "ledgers",
        sa.Column("ledger", Big, nullable=False, autoincrement=False),
        sa.Column("guild", Big),
        sa.Column("race", sa.Integer, nullable=False),
        sa.Column("race_started", sa.Double, nullable=False),
        sa.Column("race_hands", sa.Integer, nullable=False),
        sa.Column("matches", sa.Integer, nullable=False),
        sa.PrimaryKeyConstraint("ledger"),
        sqlite_with_rowid=False,
    )
    op.create_index("ledgers_by_guild", "ledgers", ["guild"], unique=True)
    op.create_table(
        "matches",
        sa.Column("ledger", Big, nullable=False),
        sa.Column("match", Big, nullable=False),
        sa.Column("channel", Big, nullable=False),
        sa.Column("serial", sa.Integer),
        sa.Column("started", sa.Double, nullable=False),
        sa.Column("ended", sa.Double),
        sa.Column("mode", sa.Text, nullable=False),
        sa.Column("target", sa.Integer, nullable=False),
        sa.Column("finished", sa.Boolean, nullable=False),
        sa.Column("with_computers", sa.Boolean, nullable=False),
        sa.Column("setup", sa.LargeBinary, nullable=False),
        sa.PrimaryKeyConstraint("ledger", "match"),
    )
    op.create_index("matches_in_order", "matches", ["ledger", "serial"])
    op.create_index("matches_by_channel", "matches", ["ledger", "channel", "serial"])
    op.create_table(
        "entrants",
        sa.Column("ledger", Big, nullable=False),
        sa.Column("match", Big, nullable=False),
        sa.Column("slot", sa.Integer, nullable=False),
        sa.Column("person", Big, nullable=False),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("computer", sa.Boolean, nullable=False),
        sa.Column("listed", sa.Integer),
        sa.Column("total", sa.Integer, nullable=False),
        sa.Column("rank", sa.Integer, nullable=False),
        sa.Column("team", sa.Integer, nullable=False),
        sa.Column("champion", sa.Boolean, nullable=False),
        sa.Column("rated_serial", sa.Integer),
        sa.Column("rating_before", sa.Integer),
        sa.Column("rating_after", sa.Integer),
        sa.Column("provisional", sa.Boolean, nullable=False),
        sa.PrimaryKeyConstraint("ledger", "match", "slot"),
        sqlite_with_rowid=False,
    )
    op.create_index("entrants_by_person", "entrants", ["person", "ledger", "rated_serial"])
    op.create_table(
        "hands",
        sa.Column("ledger", Big, nullable=False),
        sa.Column("match", Big, nullable=False),
        sa.Column("number", sa.Integer, nullable=False),
        sa.Column("at", sa.Double, nullable=False),
        sa.Column("race", sa.Integer, nullable=False),
        sa.Column("race_serial", sa.Integer),
        sa.Column("winner", sa.Integer, nullable=False),
        sa.Column("points", sa.Integer, nullable=False),
        sa.Column("with_computers", sa.Boolean, nullable=False),
        sa.Column("seats", sa.LargeBinary, nullable=False),
        sa.Column("position", sa.Text, nullable=False),
        sa.PrimaryKeyConstraint("ledger", "match", "number"),
    )
    op.create_index("hands_by_race", "hands", ["ledger", "race", "race_serial"])
    op.create_table(
        "races",
        sa.Column("ledger", Big, nullable=False),
        sa.Column("race", sa.Integer, nullable=False),
        sa.Column("started", sa.Double, nullable=False),
        sa.Column("ended", sa.Double, nullable=False),
        sa.Column("hands", sa.Integer, nullable=False),
        sa.PrimaryKeyConstraint("ledger", "race"),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "titles",
        sa.Column("ledger", Big, nullable=False),
        sa.Column("race", sa.Integer, nullable=False),
        sa.Column("person", Big, nullable=False),
        sa.PrimaryKeyConstraint("ledger", "race", "person"),
        sqlite_with_rowid=False,
    )
    op.create_index("titles_by_person", "titles", ["person"])
    op.create_table(
        "members",
        sa.Column("ledger", Big, nullable=False),
        sa.Column("person", Big, nullable=False),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("rated", sa.Integer, nullable=False),
        sa.Column("mu", sa.Double),
        sa.Column("sigma", sa.Double),
        sa.PrimaryKeyConstraint("ledger", "person"),
        sqlite_with_rowid=False,
    )
    op.create_index("members_by_person", "members", ["person"])
    op.create_table(
        "figures",
        sa.Column("ledger", Big, nullable=False),
        sa.Column("person", Big, nullable=False),
        sa.Column("with_computers", sa.Boolean, nullable=False),
        sa.Column("hands", sa.Integer, nullable=False),
        sa.Column("hands_won", sa.Integer, nullable=False),
        sa.Column("matches", sa.Integer, nullable=False),
        sa.Column("matches_won", sa.Integer, nullable=False),
        sa.Column("calls", sa.Integer, nullable=False),
        sa.Column("catches", sa.Integer, nullable=False),
        sa.Column("caught", sa.Integer, nullable=False),
        sa.Column("bluffs_caught", sa.Integer, nullable=False),
        sa.Column("challenges_won", sa.Integer, nullable=False),
        sa.Column("best_hand", sa.Integer, nullable=False),
        sa.Column("streak", sa.Integer, nullable=False),
        sa.Column("best_streak", sa.Integer, nullable=False),
        sa.PrimaryKeyConstraint("ledger", "person", "with_computers"),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "rivals",
        sa.Column("ledger", Big, nullable=False),
        sa.Column("person", Big, nullable=False),
        sa.Column("other", Big, nullable=False),
        sa.Column("hands", sa.Integer, nullable=False),
        sa.Column("hands_won", sa.Integer, nullable=False),
        sa.Column("hands_lost", sa.Integer, nullable=False),
        sa.Column("matches", sa.Integer, nullable=False),
        sa.Column("matches_won", sa.Integer, nullable=False),
        sa.Column("matches_lost", sa.Integer, nullable=False),
        sa.PrimaryKeyConstraint("ledger", "person", "other"),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "scores",
        sa.Column("ledger", Big, nullable=False),
        sa.Column("person", Big, nullable=False),
        sa.Column("board", sa.Text, nullable=False),
        sa.Column("standing", Big, nullable=False),
        sa.PrimaryKeyConstraint("ledger", "person", "board"),
        sqlite_with_rowid=False,
    )
    op.create_index("scores_in_order", "scores", ["ledger", "board", "standing", "person"])
    op.create_table(
        "tallies",
        sa.Column("ledger", Big, nullable=False),
        sa.Column("board", sa.Text, nullable=False),
        sa.Column("level", sa.Integer, nullable=False),
        sa.Column("bucket", Big, nullable=False),
        sa.Column("people", sa.Integer, nullable=False),
        sa.PrimaryKeyConstraint("ledger", "board", "level", "bucket"),
        sqlite_with_rowid=False,
    )
