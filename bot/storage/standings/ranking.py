"""Scores on boards, and the places that they give."""

import time
from collections.abc import Iterable
from typing import Any

from sqlalchemy import func, select
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.storage.db.rows import Values, upserting
from bot.storage.db.schema import scores


def race_board(number: int) -> str:
    return f"race {number}"


def month_board(at: float) -> str:
    return time.strftime("month %Y-%m", time.gmtime(at))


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


async def place_of(db: AsyncConnection, ledger: int, board: str, score: int) -> int:
    above = select(func.count()).where(scores.c.ledger == ledger, scores.c.board == board)
    return 1 + (await db.execute(above.where(scores.c.score > score))).scalar_one()
