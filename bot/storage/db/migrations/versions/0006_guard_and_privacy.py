"""The guard by keyed hash, who may see a match, logs of posts, homes, challenges and streaks."""

import contextlib
import functools
import hmac
import json
import secrets
import time
from collections import Counter
from collections.abc import Callable, Sequence
from datetime import datetime
from typing import Any
from zoneinfo import ZoneInfo

import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"

Big = sa.BigInteger().with_variant(sa.Integer(), "sqlite")


def upgrade() -> None:
    flags = [("entrants", name) for name in ("removed", "gains_nothing", "showed_up", "withheld")]
    flags.append(("matches", "claimed"))
    for table, column in (*flags, ("solo_hands", "shared"), ("daily_boards", "struck")):
        op.add_column(table, _required(column, sa.Boolean, server_default=sa.false()))
    for table, column in (("preferences", "challenges"), ("servers", "morning_post")):
        op.add_column(table, _required(column, sa.Boolean, server_default=sa.true()))
    op.add_column("servers", sa.Column("home", Big))
    op.add_column("servers", _required("home_language", sa.Text, server_default="en"))
    op.add_column("past_nights", sa.Column("ranked", sa.Boolean))
    op.add_column("past_nights", sa.Column("channel", Big))
    _create(
        "threads", _key("ledger"), _key("thread"), sa.Column("parent", Big), _required("private", sa.Boolean)
    )
    _log_posts()
    chores = _create("chores", _key("name", sa.Text), _required("ticket", Big))
    _create("spent_tries", _key("day", sa.Integer), _key("person"))
    _create("aliases", _key("alias"), _required("person", Big), _required("until", sa.Double))
    key = functools.cache(_make_key)
    _hash_takings(key)
    _count_rated_today(key)
    _mark_weekly_nights()
    _keep_streaks_and_ladders()
    _keep_challenges()
    # Servers that have the bot already are not greeted.
    op.bulk_insert(chores, [{"name": "greeted", "ticket": int(time.time()) + 1}])


def _log_posts() -> None:
    """A podium that may have been posted becomes an unconfirmed attempt in its server's log."""
    logs = op.create_table(
        "post_logs", _key("guild"), _key("owner", sa.Text), _required("data", sa.LargeBinary)
    )
    attempts: dict[int, dict[str, Any]] = {}
    for guild, season, channel, at in _rows(
        "SELECT guild, seasons.season, tried_in, tried_at FROM seasons"
        " JOIN ledgers ON ledgers.ledger = seasons.ledger"
        " WHERE tried_in IS NOT NULL AND guild IS NOT NULL AND NOT told"
    ):
        attempts.setdefault(guild, {})[season] = [channel, at, ""]
    op.bulk_insert(
        logs,
        [
            {"guild": guild, "owner": "season", "data": json.dumps({"attempts": tried}).encode()}
            for guild, tried in attempts.items()
        ],
    )
    op.drop_column("seasons", "tried_in")
    op.drop_column("seasons", "tried_at")


def _keep_challenges() -> None:
    op.create_table(
        "challenges",
        _key("challenge"),
        *(_required(name, Big) for name in ("guild", "version")),
        _required("people", sa.Text),
        _required("until", sa.Double),
        _required("data", sa.LargeBinary),
    )
    _create(
        "recent_challenges",
        _key("challenge"),
        *(_required(name, Big) for name in ("challenger", "friend")),
        _required("at", sa.Double),
        _required("ending", sa.Text),
        _required("until", sa.Double),
    )
    op.create_index("recent_challenges_by_challenger", "recent_challenges", ["challenger"])


def _keep_streaks_and_ladders() -> None:
    op.add_column("solo_hands", _required("rung", sa.Integer, server_default="0"))
    op.add_column("daily_deals", sa.Column("position", sa.Text))
    _create("ladders", _key("person"), *_integers("beaten"))
    _create("daily_servers", _key("guild"), *_integers("settled", "played", "streak", "told"))
    _create("outages", _key("since", sa.Double), _required("until", sa.Double))
    _create("heartbeats", _key("shard", sa.Integer), _required("at", sa.Double))
    # A deal was picked on each day that the bot ran, so that is when it was last known to be up.
    op.execute("INSERT INTO heartbeats SELECT 0, day * 86400.0 FROM daily_deals ORDER BY day DESC LIMIT 1")

    streaks = _create(
        "daily_streaks", _key("person"), *_integers("last"), _required("days", sa.Text), *_integers("best")
    )
    latest: dict[int, dict[str, Any]] = {}
    for person, day, streak in _rows("SELECT person, day, streak FROM daily_tries ORDER BY day"):
        best = max(streak, latest.get(person, {}).get("best", 0))
        latest[person] = {"person": person, "last": day, "days": "p" * streak, "best": best}
    op.bulk_insert(streaks, list(latest.values()))
    op.drop_column("daily_tries", "streak")

    players = _create(
        "daily_players", _key("guild"), _key("person"), _required("name", sa.Text), *_integers("won", "since")
    )
    op.create_index("daily_players_by_person", "daily_players", ["person"])
    named = {
        (guild, person): {"guild": guild, "person": person, "name": name, "won": 0, "since": 0}
        for guild, person, name in _rows("SELECT guild, person, name FROM daily_boards ORDER BY day")
    }
    op.bulk_insert(players, list(named.values()))


def _mark_weekly_nights() -> None:
    op.add_column("nights", _required("weekly", sa.Boolean, server_default=sa.false()))
    nights = sa.table(
        "nights", sa.column("night", Big), sa.column("data", sa.LargeBinary), sa.column("weekly", sa.Boolean)
    )
    for night, data, _ in op.get_bind().execute(nights.select()).all():
        with contextlib.suppress(ValueError, AttributeError):  # the bot sets aside what cannot be read
            if json.loads(data).get("weekly"):
                op.execute(nights.update().where(nights.c.night == night).values(weekly=True))
    op.drop_index("one_live_night_a_server", "nights")
    live = sa.text("state = 'live'")
    op.create_index(
        "one_live_night_of_a_kind",
        "nights",
        ["guild", "weekly"],
        unique=True,
        sqlite_where=live,
        postgresql_where=live,
    )


def _hash_takings(key: Callable[[], bytes]) -> None:
    query = "SELECT takings.*, time_zone FROM takings JOIN ledgers ON ledgers.ledger = takings.ledger"
    rows = op.get_bind().execute(sa.text(query)).all()
    op.drop_table("takings")
    takings = _create(
        "takings",
        _key("ledger"),
        _key("person"),
        _key("other"),
        _required("until", sa.Double),
        _required("points", sa.Integer),
        _required("thrown", sa.Integer),
    )
    op.bulk_insert(
        takings,
        [
            {"ledger": row.ledger, "person": _hashed(key(), row.person), "other": _hashed(key(), row.other)}
            | {"until": _day_end(row.day, row.time_zone), "points": row.points, "thrown": 0}
            for row in rows
        ],
    )


def _count_rated_today(key: Callable[[], bytes]) -> None:
    """The guard used to count these in the history."""
    groups = _create(
        "rated_groups",
        _key("ledger"),
        _key("people", sa.Text),
        _required("until", sa.Double),
        _required("matches", sa.Integer),
    )
    now = int(time.time()) + 1
    rated: dict[tuple[int, int, float], list[int]] = {}
    for ledger, match, ended, zone, person in _rows(
        "SELECT ledger, match, ended, time_zone, person"
        " FROM matches JOIN entrants USING (ledger, match) JOIN ledgers USING (ledger)"
        f" WHERE rating_after IS NOT NULL AND ended BETWEEN {now - 25 * 3600} AND {now}"
    ):
        if (until := _day_end(datetime.fromtimestamp(ended, ZoneInfo(zone)).toordinal(), zone)) > now:
            rated.setdefault((ledger, match, until), []).append(_hashed(key(), person))
    counts = Counter(
        (ledger, " ".join(map(str, sorted(people))), until) for (ledger, _, until), people in rated.items()
    )
    op.bulk_insert(
        groups,
        [
            {"ledger": ledger, "people": people, "until": until, "matches": count}
            for (ledger, people, until), count in counts.items()
        ],
    )


def _make_key() -> bytes:
    key = secrets.token_bytes(32)
    kept_secrets = sa.table("kept_secrets", sa.column("name", sa.Text), sa.column("value", sa.LargeBinary))
    op.bulk_insert(kept_secrets, [{"name": "hashes", "value": key}])
    return key


def _hashed(key: bytes, person: int) -> int:
    return int.from_bytes(hmac.digest(key, str(person).encode(), "sha256")[:8]) >> 1


def _day_end(ordinal: int, zone: str) -> float:
    return datetime.fromordinal(ordinal + 1).replace(tzinfo=ZoneInfo(zone)).timestamp()


def _rows(query: str) -> Sequence[Sequence[Any]]:
    return op.get_bind().execute(sa.text(query)).all()


def _integers(*names: str) -> list[sa.Column[Any]]:
    return [_required(name, sa.Integer) for name in names]


def _key(name: str, kind: Any = Big) -> sa.Column[Any]:
    return sa.Column(name, kind, primary_key=True, autoincrement=False)


def _required(name: str, kind: Any, **options: Any) -> sa.Column[Any]:
    return sa.Column(name, kind, nullable=False, **options)


def _create(name: str, *columns: sa.Column[Any]) -> sa.Table:
    return op.create_table(name, *columns, sqlite_with_rowid=False)
