"""What a finished hand does to a server's standings."""

from itertools import permutations

import msgspec
from msgspec.structs import replace
from sqlalchemy import select
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.storage.crediting.guard import Counted, take_points
from bot.storage.crediting.ledger import RACE_TARGET, Ledger, end_race, save_ledger, take_ledger, turn_season
from bot.storage.crediting.ranking import add_points, race_board, season_board
from bot.storage.crediting.roster import StoredSeat, add_figures, add_rivalries, enrol
from bot.storage.db.rows import storable
from bot.storage.db.schema import hands, titles
from bot.storage.records import HandResult, SeatResult, Snapshot


async def credit_hand(db: AsyncConnection, snapshot: Snapshot, hand: HandResult) -> None:
    ledger = await take_ledger(db, snapshot.guild)
    key = {"ledger": ledger.ledger, "match": snapshot.match, "number": hand.number}
    if await db.scalar(select(hands.c.number).filter_by(**key)) is not None:
        return
    slots = await enrol(db, ledger.ledger, snapshot, hand.seats)
    people = [seat for seat in hand.seats if hand.ranked and not seat.computer]
    counted = await take_points(db, ledger, snapshot.at, people)
    cut = [(s.id, s.credit, counted[s.id]) for s in people if s.credit]
    capped = {person: counts.race for person, credit, counts in cut if counts.race < credit}
    all_time = {person: counts.all_time for person, credit, counts in cut if counts.all_time < credit}
    played = [replace(s, credit=all_time.get(s.id, s.credit)) for s in people if not s.removed]
    await count_hand(db, ledger.ledger, hand, played)
    race_points = await _score(db, ledger, snapshot.at, people, counted)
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
            s.credit if hand.ranked else 0,
            s.practice if hand.ranked else 0,
            race_points.get(s.id),
            s.id in champions,
            s.seat,
            s.left,
            capped.get(s.id),
            s.unchosen,
            all_time.get(s.id),
        )
        for s in hand.seats
    ]
    record = {
        "at": snapshot.at,
        "race": ledger.race,
        "race_serial": ledger.race_hands if race_points else None,
        "winner": slots[hand.winner],
        "points": hand.points,
        "with_computers": hand.with_computers,
        "forfeit": hand.forfeit,
        "ranked": hand.ranked,
        "seats": msgspec.json.encode(seats),
        "position": storable(hand.position),
    }
    await db.execute(hands.insert(), key | record)
    if champions:
        await add_points(db, ledger.ledger, [("titles", person, 1) for person in champions])
        won = [{"ledger": ledger.ledger, "race": ledger.race, "person": person} for person in champions]
        await db.execute(titles.insert(), won)
        await end_race(db, ledger, snapshot.at)
    elif race_points:
        await save_ledger(db, ledger)


async def _score(
    db: AsyncConnection, ledger: Ledger, at: float, people: list[SeatResult], counted: dict[int, Counted]
) -> dict[int, int]:
    """Feed the boards, and give the race points of those who moved on in it."""
    racing = {person: counts.race for person, counts in counted.items() if counts.race}
    if racing:
        await turn_season(db, ledger, at)
    race, season = race_board(ledger.race), season_board(ledger.season)
    gains = [(board, person, points) for person, points in racing.items() for board in (season, race)]
    gains += [("all_time", person, counts.all_time) for person, counts in counted.items() if counts.all_time]
    gains += [("practice", seat.id, seat.practice) for seat in people if seat.practice]
    scores = await add_points(db, ledger.ledger, gains)
    return {person: scores[race, person] for person in racing}


async def count_hand(db: AsyncConnection, ledger: int, hand: HandResult, people: list[SeatResult]) -> None:
    await add_figures(
        db,
        [
            msgspec.structs.asdict(seat)
            | dict.fromkeys(("hands_won", "streak", "best_streak"), int(seat.won))
            | {"ledger": ledger, "person": seat.id, "with_computers": hand.with_computers}
            | {"hands": 1, "best_hand": seat.credit + seat.practice + seat.knock_outs}
            for seat in people
        ],
    )
    await add_rivalries(
        db,
        [
            {"ledger": ledger, "person": one.id, "other": other.id, "with_computers": hand.with_computers}
            | {"hands": 1}
            | {"hands_won": int(one.won and not other.won), "hands_lost": int(other.won and not one.won)}
            for one, other in permutations(people, 2)
        ],
    )
