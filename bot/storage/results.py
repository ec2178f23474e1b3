"""What the end of a match does to a server's standings."""

from itertools import permutations
from typing import Any

from msgspec.structs import asdict

from bot.storage import ranking
from bot.storage.database import Transaction
from bot.storage.ledger import save_ledger, take_ledger
from bot.storage.query import Query, given, matching
from bot.storage.ratings import Skill, is_provisional, rate
from bot.storage.records import MatchResult, Place, Snapshot
from bot.storage.roster import ADD_FIGURES, ADD_RIVALRY, MEMBER, NO_FIGURES, NO_RIVALRY, enrol
from bot.storage.schema import entrants, matches, members

_CLOSE = Query(
    matches.update()
    .where(matching(matches, "ledger", "match"), matches.c.serial.is_(None))
    .values(given(matches, "channel", "serial", "started", "ended", "mode", "target"))
    .values(given(matches, "finished", "with_computers", "setup"))
)
_PLACE = Query(
    entrants.update()
    .where(matching(entrants, "ledger", "match", "slot"))
    .values(given(entrants, "listed", "total", "rank", "team", "champion", "left", "out_in"))
    .values(given(entrants, "rated_serial", "rating_before", "rating_after", "provisional"))
)
_RATE = Query(
    members.update()
    .where(matching(members, "ledger", "person"))
    .values(given(members, "rated", "mu", "sigma"))
)
_UNRATED = {"rated_serial": None, "rating_before": None, "rating_after": None, "provisional": False}


async def close_match(tx: Transaction, snapshot: Snapshot, result: MatchResult) -> None:
    ledger = await take_ledger(tx, snapshot.guild)
    slots = await enrol(tx, ledger.ledger, snapshot, result.places)
    key = {"ledger": ledger.ledger, "match": snapshot.match}
    ledger.matches += 1
    closing = {"channel": snapshot.channel, "serial": ledger.matches, "ended": snapshot.at}
    if not await tx.run(_CLOSE, **key, **closing, **asdict(result)):
        return
    await save_ledger(tx, ledger)

    people = [place for place in result.places if not place.computer]
    rated: dict[int, dict[str, Any]] = {}
    if result.finished:
        winners = [place.id for place in people if place.champion and place.id not in result.kept]
        await _count(tx, ledger.ledger, people, winners, result)
        if not result.with_computers:
            wins = [await ranking.gain(tx, ledger.ledger, "wins", person, 1) for person in winners]
            await ranking.move(tx, ledger.ledger, wins)
            rated = await _rate(tx, ledger.ledger, ledger.matches, people, result.kept)
    await tx.run_each(
        _PLACE,
        [
            asdict(place)
            | key
            | {"slot": slots[place.id], "listed": listed, "champion": place.champion and result.finished}
            | rated.get(place.id, _UNRATED)
            for listed, place in enumerate(result.places)
        ],
    )


async def _count(
    tx: Transaction, ledger: int, people: list[Place], winners: list[int], result: MatchResult
) -> None:
    def beat(one: Place, other: Place) -> int:
        return int(one.rank < other.rank and one.id not in result.kept)

    await tx.run_each(
        ADD_FIGURES,
        [
            NO_FIGURES
            | {"ledger": ledger, "person": place.id, "with_computers": result.with_computers}
            | {"matches": 1, "matches_won": int(place.id in winners)}
            for place in people
        ],
    )
    await tx.run_each(
        ADD_RIVALRY,
        [
            NO_RIVALRY
            | {"ledger": ledger, "person": one.id, "other": other.id, "matches": 1}
            | {"matches_won": beat(one, other), "matches_lost": beat(other, one)}
            for one, other in permutations(people, 2)
        ],
    )


async def _rate(
    tx: Transaction, ledger: int, serial: int, people: list[Place], kept: frozenset[int]
) -> dict[int, dict[str, Any]]:
    """Update the ratings, and give what each person's place says of it."""
    before, played = {}, {}
    for place in people:
        (row,) = await tx.all(MEMBER, ledger=ledger, person=place.id)
        played[place.id] = row["rated"]
        before[place.id] = Skill(row["mu"], row["sigma"]) if row["rated"] else Skill()
    after = rate(people, before)
    after |= {
        person: before[person] for person in kept & after.keys() if after[person].mu > before[person].mu
    }
    await tx.run_each(
        _RATE, [{"ledger": ledger, "person": p, "rated": played[p] + 1, **after[p]._asdict()} for p in after]
    )
    await ranking.move(
        tx,
        ledger,
        [ranking.Move("rating", p, before[p].shown if played[p] else None, after[p].shown) for p in after],
    )
    return {
        person: {
            "rated_serial": serial,
            "rating_before": before[person].shown,
            "rating_after": skill.shown,
            "provisional": is_provisional(played[person] + 1),
        }
        for person, skill in after.items()
    }
