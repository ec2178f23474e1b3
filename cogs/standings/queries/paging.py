"""A page of a board. Every count passes over the board's index, so as little is counted as can be."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from sqlalchemy import Row, Select, select
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.storage.crediting.ranking import count_on, scored_on
from bot.storage.crediting.ratings import is_provisional
from bot.storage.db.schema import members, scores
from bot.storage.reports import Board, Entry, Page, turn_to


async def board_page(
    db: AsyncConnection, ledger: int, board: str, *, live: bool, asker: int | None, page: int, size: int
) -> tuple[Page[Entry], Entry | None]:
    """The page, and the asker's own entry."""
    scored = scored_on(ledger, board, live=live)

    def entry(place: int, row: Row[Any]) -> Entry:
        return Entry(place, row.person, row.name, row.score, board == "rating" and is_provisional(row.rated))

    own, counted = None, partial(count_on, db, ledger, board, live=live)
    if asker is not None and (found := await _named(db, ledger, scored.filter_by(person=asker))):
        above = await counted(scores.c.score > found[0].score)
        own, total = entry(above + 1, found[0]), above + await counted(scores.c.score <= found[0].score)
    else:
        total = await counted()

    shown, pages = turn_to(page, size, total)
    before = shown * size
    after = max(0, total - before - size)
    if before <= after:
        some = scored.order_by(scores.c.score.desc(), scores.c.person.desc()).offset(before)
    else:
        some = scored.order_by(scores.c.score, scores.c.person).offset(after)

    listed: list[Entry] = []
    for row in await _named(db, ledger, some.limit(total - before - after)):
        if own and row.score == own.score:
            place = own.place
        elif not listed and before:  # a tie may have begun on an earlier page
            level = await counted(scores.c.score == row.score, scores.c.person > row.person)
            place = before + 1 - level
        elif not listed or row.score != listed[-1].score:
            place = before + 1 + len(listed)
        listed.append(entry(place, row))
    return Page(tuple(listed), shown, pages, total), own


def page_of(entries: Sequence[Entry], asker: int, page: int, size: int) -> Board:
    """The same for a board that is at hand as a whole."""
    shown, pages = turn_to(page, size, len(entries))
    own = next((entry for entry in entries if entry.id == asker), None)
    return Board(tuple(entries[shown * size :][:size]), shown, pages, len(entries), own, race=0)


async def _named(db: AsyncConnection, ledger: int, scored: Select[Any]) -> Sequence[Row[Any]]:
    # Cut to size first, so that names are looked up for these few alone.
    few = scored.subquery()
    member = (members.c.ledger == ledger) & (members.c.person == few.c.person)
    named = select(few, members.c.name, members.c.rated).join_from(few, members, member)
    return (await db.execute(named.order_by(few.c.score.desc(), few.c.person.desc()))).all()
