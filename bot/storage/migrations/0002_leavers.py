"""Record who left or was eliminated, and which hands were won by forfeit."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.add_column("entrants", sa.Column("left", sa.Boolean, nullable=False, server_default=sa.false()))
    op.add_column("entrants", sa.Column("out_in", sa.Integer, nullable=False, server_default="0"))
    op.add_column("hands", sa.Column("forfeit", sa.Boolean, nullable=False, server_default=sa.false()))
    # The position's last move is someone leaving.
    op.execute("""UPDATE hands SET forfeit = true WHERE position LIKE '% leave"]%'""")
