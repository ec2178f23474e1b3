"""What the boards and stats cost on a very large server, and what saving costs.

A million hands would take many minutes to commit one by one, so the history is written in bulk from a seeded
simulation. All that is timed goes through Store.
"""

import argparse
import asyncio
import json
import random
import statistics
import tempfile
import time
from collections import Counter, defaultdict
from functools import partial
from itertools import accumulate, permutations
from pathlib import Path
from typing import get_args

import msgspec

from bot.storage import BoardName, Change, HandResult, SeatResult, Snapshot
from bot.storage.crediting import ranking
from bot.storage.crediting.ledger import take_ledger
from bot.storage.crediting.months import month_of
from bot.storage.crediting.roster import StoredSeat, add_figures, add_rivalries
from bot.storage.db import schema
from bot.storage.db.address import locate
from bot.storage.db.opening import open_database
from tests.stores import WholeStore

NOW = 1_800_000_000.0
FIRST_ID = 10**17
HANDS_A_MATCH = 8
LIMIT_MS = 50
GUILD = 1
ADDED_UP = {"figures": add_figures, "rivals": add_rivalries}
SEATS = msgspec.json.encode([StoredSeat(slot, slot == 0, 120, 60, 0, None, False) for slot in range(4)])


def match_rows(rows, match, players, points):
    key = {"match": match, "with_computers": False}
    rows["matches"].append(
        key
        | {"channel": 1, "serial": match, "started": NOW, "ended": NOW + match, "mode": "classic"}
        | {"target": 500, "finished": True, "setup": b"", "ranked": True, "aborted": False, "guarded": False}
    )
    for slot, person in enumerate(players):
        rows["entrants"].append(
            key
            | {
                "slot": slot,
                "person": person,
                "name": "Member",
                "computer": False,
                "listed": slot,
                "total": 0,
            }
            | {"rank": slot + 1, "team": slot, "champion": slot == 0, "rated_serial": match}
            | {"rating_before": 1500, "rating_after": 1500, "provisional": False, "left": False, "out_in": 0}
        )
    for number, worth in enumerate(points, 1):
        rows["hands"].append(
            key
            | {"number": number, "at": NOW, "race": 1, "race_serial": None, "winner": 0, "points": worth}
            | {"seats": SEATS, "position": "{}", "forfeit": False, "ranked": True}
        )
    rows["rivals"] += [
        {"person": a, "other": b, "with_computers": False, "matches": 1} for a, b in permutations(players, 2)
    ]


async def fill(url, members, hands):
    """Every member is on every board, which is the worst case. A few play far more than the rest."""
    rng = random.Random(members)
    people = [FIRST_ID + n * 4_194_319 for n in range(members)]
    weights = list(accumulate(1 / (n + 10) for n in range(members)))
    points, wins = Counter(), Counter()
    database = await open_database(locate(url))
    ledger = (await database.write(lambda db: take_ledger(db, GUILD))).ledger

    async def store(db, rows):
        for table, values in rows.items():
            values = [row | {"ledger": ledger} for row in values]
            if table in ADDED_UP:
                await ADDED_UP[table](db, values)
            else:
                await db.execute(schema.metadata.tables[table].insert(), values)

    try:
        rows = defaultdict(list)
        for match in range(1, hands // HANDS_A_MATCH + 1):
            players = list(
                dict.fromkeys([*rng.choices(people, cum_weights=weights, k=3), rng.choice(people)])
            )
            worth = [rng.randint(5, 200) for _ in range(HANDS_A_MATCH)]
            for amount in worth:
                points[rng.choice(players)] += amount
            wins[players[0]] += 1
            match_rows(rows, match, players, worth)
            if match % 5000 == 0:
                await database.write(partial(store, rows=rows), None)
                rows.clear()
        rows["members"] = [
            {"person": p, "name": "Member", "rated": 9, "mu": 25.0, "sigma": 5.0} for p in people
        ]
        rows["figures"] = [{"person": p, "with_computers": c} for p in people for c in (False, True)]
        await database.write(partial(store, rows=rows), None)
        for board, score in {
            ranking.race_board(1): lambda p: rng.randint(1, 499),
            "titles": lambda p: 1 + points[p] // 5000,
            "nights": lambda p: 1 + points[p] // 20_000,
            "all_time": lambda p: 1 + points[p],
            ranking.season_board(month_of(NOW, "UTC")): lambda p: 1 + points[p] // 12,
            "wins": lambda p: 1 + wins[p],
            "rating": lambda p: round(rng.gauss(1500, 200)),
            "practice": lambda p: 1 + int(rng.expovariate(1 / 3000)),
        }.items():
            scored = [{"board": board, "person": p, "score": score(p)} for p in people]
            await database.write(partial(store, rows={"scores": scored}), None)
        if database.kind == "postgresql":
            # Autovacuum does this on a real server. Without it no count can be made from the index alone.
            connection = await database.connect()
            await connection.execute("VACUUM ANALYZE")
            await connection.close()
    finally:
        await database.aclose()


async def cases(store, members):
    found = {}
    for name in get_args(BoardName):
        board = partial(store.standings.board, GUILD, name, NOW)
        last = await board(page=members)
        assert last.total == members == last.page * 10 + len(last.items)
        # Whoever is on the page shown needs no count of their own, which would flatter the last page.
        asker = (await board(page=last.page - 1)).items[-1].id
        for label, page in (("first", 0), ("middle", last.pages // 2), ("last", last.page)):
            found[f"{name}, {label} page"] = partial(board, page=page, asker=asker)
    lowest = (await store.standings.board(GUILD, "rating", NOW, page=members)).items[-1].id
    found["stats, busiest member"] = partial(store.standings.stats, GUILD, FIRST_ID, lowest)
    found["stats, lowest rated"] = partial(store.standings.stats, GUILD, lowest, FIRST_ID)
    return found


async def time_read(case, call, repeats):
    times = []
    for _ in range(repeats):
        began = time.perf_counter()
        await call()
        times.append((time.perf_counter() - began) * 1000)
    return {"case": case, "ms": statistics.median(times), "worst_ms": max(times)}


async def time_commits(store, first, tables, moves, with_hand):
    people = tuple(FIRST_ID + n * 4_194_319 for n in range(4))
    seats = tuple(SeatResult(p, "Member", False, p == FIRST_ID, 0, 60 * (p == FIRST_ID)) for p in people)

    async def play(match, versions):
        for version in versions:
            snapshot = Snapshot(match, GUILD, match, "live", version, people, NOW, random.randbytes(1500))
            hand = HandResult(version, FIRST_ID, 60, False, seats, "{}") if with_hand else None
            await store.matches.commit(Change(snapshot, hand))

    await asyncio.gather(*(play(first + n, [1]) for n in range(tables)))
    cpu, wall = time.process_time(), time.perf_counter()
    await asyncio.gather(*(play(first + n, range(2, moves + 2)) for n in range(tables)))
    cpu, wall = time.process_time() - cpu, time.perf_counter() - wall
    case = f"{'end of a hand' if with_hand else 'move'}, {tables} at a time"
    return {"case": case, "cpu_ms": cpu * 1000 / (tables * moves), "per_second": tables * moves / wall}


async def measure(url, members, hands, repeats):
    await fill(url, members, hands)
    store = await WholeStore.open(url)
    try:
        reads = [await time_read(*case, repeats) for case in (await cases(store, members)).items()]
        commits = [
            await time_commits(store, 10**9, 1, 20 * repeats, False),
            await time_commits(store, 2 * 10**9, 20, 2 * repeats, False),
            await time_commits(store, 3 * 10**9, 1, 4 * repeats, True),
        ]
    finally:
        await store.close()
    slowest = max(row["ms"] for row in reads)
    summary = {"members": members, "hands": hands, "slowest_ms": slowest, "met": slowest < LIMIT_MS}
    return summary | {"reads": reads, "commits": commits}


def show(result):
    print(f"{result['members']:,} members and {result['hands']:,} hands; the asker is near the bottom\n")
    print(f"{'':26}{'median, ms':>12}{'worst, ms':>11}")
    for row in result["reads"]:
        print("{case:26}{ms:12.2f}{worst_ms:11.2f}".format(**row))
    print(f"\nUnder {LIMIT_MS} ms: {'met' if result['met'] else 'MISSED'}\n")
    print(f"{'Saving':30}{'CPU, ms':>8}{'a second':>10}")
    for row in result["commits"]:
        print("{case:30}{cpu_ms:8.3f}{per_second:10.0f}".format(**row))


def main():
    parser = argparse.ArgumentParser(prog="python -m benchmarks.standings", description=__doc__)
    parser.add_argument("--json", action="store_true", help="print one JSON object")
    parser.add_argument("--quick", action="store_true", help="a fiftieth of the size")
    parser.add_argument("--database", metavar="URL", help="an empty database to fill")
    args = parser.parse_args()
    size = (2_000, 20_000, 5) if args.quick else (100_000, 1_000_000, 51)
    with tempfile.TemporaryDirectory() as folder:
        result = asyncio.run(measure(args.database or f"sqlite:///{Path(folder, 'uno.db')}", *size))
    if args.json:
        print(json.dumps(result))
    else:
        show(result)


if __name__ == "__main__":
    main()
