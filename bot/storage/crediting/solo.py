"""What the end of a solo hand does to the standings, the ladder and the daily streak."""

from typing import Any

from msgspec.structs import asdict, replace
from sqlalchemy import case, select
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.storage.chats import note_play
from bot.storage.crediting.credit import count_hand
from bot.storage.crediting.ledger import take_ledger
from bot.storage.crediting.ranking import add_points
from bot.storage.crediting.roster import add_figures, add_members
from bot.storage.daily.streaks import note_played
from bot.storage.db.rows import Values, storable, upsert
from bot.storage.db.schema import ladders, solo_hands, solo_records
from bot.storage.records import Snapshot, SoloResult

# Its opponent lets itself be beaten with many cards in hand, so only the first win earns points.
_GENTLE_RUNG = 1


async def close_solo(db: AsyncConnection, snapshot: Snapshot, result: SoloResult) -> None:
    if result.person < 0:  # they have asked to be forgotten
        return
    hand = result.hand
    own = [seat for seat in hand.seats if not seat.computer] if hand else []
    beaten = select(ladders.c.beaten).filter_by(person=result.person)
    if result.rung == _GENTLE_RUNG and await db.scalar(beaten):
        own = [replace(seat, practice=0) for seat in own]
    practice = sum(seat.practice for seat in own)
    position = hand.position if hand else result.position
    row = asdict(result) | {"match": snapshot.match, "at": snapshot.at, "practice": practice, "shared": False}
    row["position"] = position and storable(position)
    await upsert(db, solo_hands, [{column.name: row[column.name] for column in solo_hands.c}], None)
    if not result.turns:
        return
    taken = await take_ledger(db, snapshot.guild)
    ledger = taken.ledger
    await note_play(db, snapshot)
    await add_members(db, ledger, {result.person: result.name})
    if result.day and hand:
        await note_played(db, result.person, result.day, taken.time_zone)
    if not result.rung:
        record = {"ledger": ledger, "person": result.person, "level": result.level}
        await upsert(db, solo_records, [record | {"hands": 1, "won": int(result.won)}], _added)
    elif result.won:
        await upsert(db, ladders, [{"person": result.person, "beaten": result.rung}], _higher)
    if hand:
        await count_hand(db, ledger, hand, own)
    else:
        lost = {"ledger": ledger, "person": result.person, "with_computers": True, "hands": 1}
        await add_figures(db, [lost])
    await add_points(db, ledger, [("practice", result.person, practice)] if practice else [])


def _added(new: Any) -> Values:
    return {name: solo_records.c[name] + new[name] for name in ("hands", "won")}


def _higher(new: Any) -> Values:
    return {"beaten": case((new.beaten > ladders.c.beaten, new.beaten), else_=ladders.c.beaten)}
