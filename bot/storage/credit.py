"""What a finished hand does to a server's standings."""

from itertools import permutations

import msgspec
from sqlalchemy import select

from bot.storage import ranking
from bot.storage.database import Transaction
from bot.storage.ledger import RACE_TARGET, end_race, save_ledger, take_ledger
from bot.storage.query import Query, insert, matching, storable
from bot.storage.records import HandResult, SeatResult, Snapshot
from bot.storage.roster import ADD_FIGURES, ADD_RIVALRY, NO_FIGURES, NO_RIVALRY, StoredSeat, enrol
from bot.storage.schema import hands, titles

_KNOWN = Query(select(hands.c.number).where(matching(hands, "ledger", "match", "number")))
_RECORD = insert(hands)
_TITLE = insert(titles)


async def credit_hand(tx: Transaction, snapshot: Snapshot, hand: HandResult) -> None:
    ledger = await take_ledger(tx, snapshot.guild)
    key = {"ledger": ledger.ledger, "match": snapshot.match, "number": hand.number}
    if await tx.one(_KNOWN, **key):
        return
    slots = await enrol(tx, ledger.ledger, snapshot, hand.seats)
    people = [seat for seat in hand.seats if not seat.computer]
    await _count(tx, ledger.ledger, hand, people)
    race_points = await _score(tx, ledger.ledger, ledger.race, snapshot.at, people)
    champions = [person for person, points in race_points.items() if points >= RACE_TARGET]

    if race_points:
        if not ledger.race_hands:
            ledger.race_started = snapshot.at
        ledger.race_hands += 1
    seats = [
        StoredSeat(
            slots[s.id],
            s.won,
            s.total,
            s.credit,
            s.practice,
            race_points.get(s.id),
            s.id in champions,
            s.seat,
            s.left,
        )
        for s in hand.seats
    ]
    await tx.run(
        _RECORD,
        **key,
        at=snapshot.at,
        race=ledger.race,
        race_serial=ledger.race_hands if race_points else None,
        winner=slots[hand.winner],
        points=hand.points,
        with_computers=hand.with_computers,
        forfeit=hand.forfeit,
        seats=msgspec.json.encode(seats),
        position=storable(hand.position),
    )
    if champions:
        await tx.run_each(_TITLE, [key | {"race": ledger.race, "person": person} for person in champions])
        await end_race(tx, ledger, snapshot.at)
    elif race_points:
        await save_ledger(tx, ledger)


async def _score(
    tx: Transaction, ledger: int, race: int, at: float, people: list[SeatResult]
) -> dict[int, int]:
    """Feed the boards, and give the race points of those who were credited."""
    moves = []
    race_points = {}
    for seat in people:
        if seat.practice:
            moves.append(await ranking.gain(tx, ledger, "practice", seat.id, seat.practice))
        if seat.credit:
            for board in ("all_time", ranking.month_board(at), ranking.race_board(race)):
                moves.append(await ranking.gain(tx, ledger, board, seat.id, seat.credit))
            race_points[seat.id] = moves[-1].after or 0
            if race_points[seat.id] >= RACE_TARGET:
                moves.append(await ranking.gain(tx, ledger, "titles", seat.id, 1))
    await ranking.move(tx, ledger, moves)
    return race_points


async def _count(tx: Transaction, ledger: int, hand: HandResult, people: list[SeatResult]) -> None:
    await tx.run_each(
        ADD_FIGURES,
        [
            NO_FIGURES
            | msgspec.structs.asdict(seat)
            | dict.fromkeys(("hands_won", "streak", "best_streak"), int(seat.won))
            | {"ledger": ledger, "person": seat.id, "with_computers": hand.with_computers}
            | {"hands": 1, "best_hand": seat.credit + seat.practice}
            for seat in people
        ],
    )
    await tx.run_each(
        ADD_RIVALRY,
        [
            NO_RIVALRY
            | {"ledger": ledger, "person": one.id, "other": other.id, "hands": 1}
            | {"hands_won": int(one.won and not other.won), "hands_lost": int(other.won and not one.won)}
            for one, other in permutations(people, 2)
        ],
    )
