"""Record leavers, eliminations and forfeits; keep plain scores, with no histogram of them."""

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

    op.drop_table("tallies")
    op.drop_index("scores_in_order", "scores")
    op.alter_column("scores", "standing", new_column_name="score")
    op.execute("UPDATE scores SET score = score >> 8")  # the last byte only spread ties in the histogram
    op.create_index("scores_in_order", "scores", ["ledger", "board", "score", "person"])
