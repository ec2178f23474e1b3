"""Add seasons, the guard, bans, lobby notices and friendly matches; keep rivalries with computers apart."""

import json
from collections import Counter, defaultdict
from itertools import permutations
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"

Big = sa.BigInteger().with_variant(sa.Integer(), "sqlite")
RIVALRY = ("hands", "hands_won", "hands_lost", "matches", "matches_won", "matches_lost")


def upgrade() -> None:
    op.add_column("preferences", sa.Column("auto_draw", sa.Boolean))
    op.add_column("hands", _required("ranked", sa.Boolean, server_default=sa.true()))
    op.add_column("matches", _required("ranked", sa.Boolean, server_default=sa.true()))
    op.add_column("matches", _required("aborted", sa.Boolean, server_default=sa.false()))
    op.add_column("matches", _required("guarded", sa.Boolean, server_default=sa.false()))

    _create("bans", _key("guild"), _key("person"), sa.Column("until", sa.Double))
    _create("notified", _key("guild"), _key("person"), _required("picked", sa.Double))
    op.create_index("notified_by_person", "notified", ["person"])
    taken = _required("day", sa.Integer), _required("points", sa.Integer)
    _create("takings", _key("ledger"), _key("person"), _key("other"), *taken)
    _add_seasons()
    _split_rivals()


def _add_seasons() -> None:
    op.add_column("ledgers", _required("season", sa.Text, server_default=""))
    op.add_column("ledgers", sa.Column("channel", Big))
    op.add_column("ledgers", sa.Column("role", Big))
    op.add_column("ledgers", _required("time_zone", sa.Text, server_default="UTC"))
    op.add_column("ledgers", _required("guard", sa.Boolean, server_default=sa.false()))
    op.add_column("ledgers", _required("language", sa.Text, server_default="en"))
    tried = sa.Column("tried_in", Big), sa.Column("tried_at", sa.Double)
    _create("seasons", _key("ledger"), _key("season", sa.Text), _required("told", sa.Boolean), *tried)
    _create("crowned", _key("ledger"), _key("person"), _key("role"))

    # Each month on record becomes a season. Only a server's latest is still to be announced.
    op.execute("""
        INSERT INTO seasons (ledger, season, told)
        SELECT DISTINCT ledger, substr(board, 7), true FROM scores WHERE board LIKE 'month %'
    """)
    op.execute("""
        UPDATE ledgers
        SET season = coalesce((SELECT max(season) FROM seasons WHERE ledger = ledgers.ledger), '')
    """)
    op.execute(
        "UPDATE seasons SET told = false WHERE (ledger, season) IN (SELECT ledger, season FROM ledgers)"
    )


def _split_rivals() -> None:
    pair = _key("ledger"), _key("person"), _key("other"), _key("with_computers", sa.Boolean)
    split = _create("split_rivals", *pair, *(_required(name, sa.Integer) for name in RIVALRY))
    op.execute(
        f"INSERT INTO split_rivals SELECT ledger, person, other, false, {', '.join(RIVALRY)} FROM rivals"
    )
    db = op.get_bind()
    for (ledger, person, other), counts in _with_computers(db).items():
        key = {"ledger": ledger, "person": person, "other": other}
        if whole := db.execute(split.select().filter_by(**key)).mappings().first():
            # The history does not say whose seat a computer was keeping, and such a seat won no match.
            part = {name: min(counts[name], whole[name]) for name in RIVALRY}
            db.execute(split.update().filter_by(**key), {name: whole[name] - part[name] for name in RIVALRY})
            db.execute(split.insert(), key | part | {"with_computers": True})
    op.drop_table("rivals")
    op.rename_table("split_rivals", "rivals")


def _with_computers(db: sa.Connection) -> dict[tuple[int, int, int], Counter[str]]:
    """What each person did against each other at tables with computers, counted again from the history."""
    counts: defaultdict[tuple[int, int, int], Counter[str]] = defaultdict(Counter)

    def count(ledger: int, what: str, merits: dict[int, int]) -> None:
        for one, other in permutations(merits, 2):
            won, lost = merits[one] > merits[other], merits[one] < merits[other]
            counts[ledger, one, other].update({what: 1, f"{what}_won": int(won), f"{what}_lost": int(lost)})

    mixed = sa.text("""
        SELECT ledger, match, finished AND with_computers AS counts FROM matches WHERE (ledger, match) IN (
            SELECT ledger, match FROM entrants GROUP BY ledger, match
            HAVING count(*) FILTER (WHERE computer) > 0 AND count(*) FILTER (WHERE NOT computer) > 1
        )
    """)
    its = "ledger = :ledger AND match = :match"
    entered = sa.text(f"SELECT slot, person, rank, listed FROM entrants WHERE {its} AND NOT computer")
    played = sa.text(f"SELECT seats FROM hands WHERE {its} AND with_computers")
    for match in map(dict, db.execute(mixed).mappings().all()):
        people = {row.slot: row for row in db.execute(entered, match)}
        for seats in db.scalars(played, match):
            won = {people[slot].person: won for slot, won, *_ in json.loads(seats) if slot in people}
            count(match["ledger"], "hands", won)
        if match["counts"]:
            placed = {row.person: -row.rank for row in people.values() if row.listed is not None}
            count(match["ledger"], "matches", placed)
    return counts


def _key(name: str, kind: Any = Big) -> sa.Column[Any]:
    return sa.Column(name, kind, primary_key=True, autoincrement=False)


def _required(name: str, kind: Any, **options: Any) -> sa.Column[Any]:
    return sa.Column(name, kind, nullable=False, **options)


def _create(name: str, *columns: sa.Column[Any]) -> sa.Table:
    return op.create_table(name, *columns, sqlite_with_rowid=False)
