"""Scores on boards, and the places that they give."""

from collections.abc import Iterable
from typing import Any

from sqlalchemy import ColumnElement, Select, exists, func, select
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


async def count_on(
    db: AsyncConnection, ledger: int, board: str, *conditions: ColumnElement[bool], live: bool
) -> int:
    """How many of `scored_on` meet the conditions.

    It takes the few who are forgotten from a count of everyone, which is quicker than testing each person.
    """
    scored = select(func.count()).select_from(scores).where(scores.c.ledger == ledger, *conditions)
    total = scored.where(scores.c.board == board).scalar_subquery()
    # Joining "" to the name keeps the planner from passing over the whole board's index for these too.
    forgotten = scored.where(scores.c.person < 0, scores.c.board + "" == board).scalar_subquery()
    return int((await db.execute(select(total - forgotten if live else total))).scalar_one())


async def place_of(db: AsyncConnection, ledger: int, board: str, score: int) -> int:
    return 1 + await count_on(db, ledger, board, scores.c.score > score, live=True)


async def past_seasons(db: AsyncConnection, guild: int, now: float) -> list[str]:
    """The seasons that have ended with someone on their board, the latest first."""
    ledger, season = await find_ledger(db, guild), seasons.c.season
    scored = exists().where(scores.c.ledger == ledger.ledger, scores.c.board == season_board("") + season)
    ended = select(season).filter_by(ledger=ledger.ledger).where(season < ledger.season_at(now))
    return list(await db.scalars(ended.where(scored).order_by(season.desc())))
