"""Scores on boards, and the places that they give."""

from collections.abc import Iterable
from typing import Any

from sqlalchemy import Select, exists, func, select
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.storage.crediting.ledger import find_ledger
from bot.storage.db.rows import Values, upserting
from bot.storage.db.schema import scores, seasons


def race_board(number: int) -> str:
    return f"race {number}"


def season_board(season: str) -> str:
    return f"month {season}"


async def add_points(
    db: AsyncConnection, ledger: int, gains: Iterable[tuple[str, int, int]]
) -> dict[tuple[str, int], int]:
    """Add each board, person and points, and give the new scores by board and person."""
    rows = [{"ledger": ledger, "board": board, "person": person, "score": n} for board, person, n in gains]
    if not rows:
        return {}
    add = upserting(db.dialect.name, scores, _added).returning(scores)
    return {(row.board, row.person): row.score for row in await db.execute(add, rows)}


def _added(new: Any) -> Values:
    return {"score": scores.c.score + new.score}


def scored_on(ledger: int, board: str, *, live: bool) -> Select[Any]:
    """The forgotten keep their places in a race or season that is over, and hold none on a live board."""
    everyone = select(scores.c.person, scores.c.score).filter_by(ledger=ledger, board=board)
    return everyone.where(scores.c.person > 0) if live else everyone


async def count(db: AsyncConnection, query: Select[Any]) -> int:
    return (await db.execute(query.with_only_columns(func.count()))).scalar_one()


async def place_of(db: AsyncConnection, ledger: int, board: str, score: int) -> int:
    return 1 + await count(db, scored_on(ledger, board, live=True).where(scores.c.score > score))


async def past_seasons(db: AsyncConnection, guild: int, now: float) -> list[str]:
    """The seasons that have ended with someone on their board, the latest first."""
    ledger, season = await find_ledger(db, guild), seasons.c.season
    scored = exists().where(scores.c.ledger == ledger.ledger, scores.c.board == season_board("") + season)
    ended = select(season).filter_by(ledger=ledger.ledger).where(season < ledger.season_at(now))
    return list(await db.scalars(ended.where(scored).order_by(season.desc())))
