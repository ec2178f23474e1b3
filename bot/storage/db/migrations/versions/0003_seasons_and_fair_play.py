"""Keep friendly and aborted matches, bans, and who wants to hear of a lobby."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"

Big = sa.BigInteger().with_variant(sa.Integer(), "sqlite")


def upgrade() -> None:
    op.add_column("preferences", sa.Column("auto_draw", sa.Boolean))
    op.add_column("hands", sa.Column("ranked", sa.Boolean, nullable=False, server_default=sa.true()))
    op.add_column("matches", sa.Column("ranked", sa.Boolean, nullable=False, server_default=sa.true()))
    op.add_column("matches", sa.Column("aborted", sa.Boolean, nullable=False, server_default=sa.false()))
    op.add_column("matches", sa.Column("guarded", sa.Boolean, nullable=False, server_default=sa.false()))

    _create("bans", "guild person", sa.Column("until", sa.Double))
    _create("notified", "guild person", sa.Column("picked", sa.Double, nullable=False))
    op.create_index("notified_by_person", "notified", ["person"])


def _create(name: str, key: str, *columns: sa.schema.SchemaItem) -> None:
    keys = (sa.Column(each, Big, primary_key=True, autoincrement=False) for each in key.split())
    op.create_table(name, *keys, *columns, sqlite_with_rowid=False)
