"""What the end of a match does to a server's standings."""

from itertools import permutations
from typing import Any

from msgspec.structs import asdict
from sqlalchemy import bindparam
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.storage.crediting.guard import farmed, note_rated, rated_enough
from bot.storage.crediting.ledger import save_ledger, take_ledger
from bot.storage.crediting.ranking import add_points
from bot.storage.crediting.ratings import Skill, is_provisional, rate, without_gain_from
from bot.storage.crediting.roster import add_figures, add_rivalries, enrol
from bot.storage.db.rows import replaced, upsert
from bot.storage.db.schema import entrants, matches, members, scores
from bot.storage.records import MatchResult, Place, Snapshot

_UNRATED = {"rated_serial": None, "rating_before": None, "rating_after": None, "provisional": False}
_VERDICT = ("total", "rank", "team", "left", "out_in", "removed", "idle", "gains_nothing", "showed_up")


async def close_match(db: AsyncConnection, snapshot: Snapshot, result: MatchResult) -> None:
    ledger = await take_ledger(db, snapshot.guild)
    slots = await enrol(db, ledger.ledger, snapshot, result.places)
    key = {"ledger": ledger.ledger, "match": snapshot.match}
    ledger.matches += 1
    closing = {name: value for name, value in asdict(result).items() if name in matches.c}
    closing |= {"channel": snapshot.channel, "serial": ledger.matches, "ended": snapshot.at}
    if not (await db.execute(matches.update().filter_by(**key, serial=None), closing)).rowcount:
        return
    await save_ledger(db, ledger)

    people = [place for place in result.places if not place.computer]
    rated: dict[int, dict[str, Any]] = {}
    withheld: set[int] = set()
    if result.finished and result.ranked:
        await _count(db, ledger.ledger, people, result)
        if not result.with_computers:
            ids = {place.id for place in people}
            winners = {place.id for place in people if place.champion}
            withheld = winners & await farmed(db, ledger.ledger, snapshot.match)
            await add_points(
                db, ledger.ledger, [("wins", person, 1) for person in sorted(winners - withheld)]
            )
            if await rated_enough(db, ledger, snapshot.at, ids):
                await db.execute(matches.update().filter_by(**key).values(guarded=True))
            else:
                rated, cut = await _rate(db, ledger.ledger, ledger.matches, people)
                withheld |= cut
                await note_rated(db, ledger, snapshot.at, ids)
    if placed := [
        {"in_slot": slots[place.id], "listed": listed, "champion": place.champion and result.finished}
        | {name: getattr(place, name) for name in _VERDICT}
        | {"withheld": place.id in withheld}
        | rated.get(place.id, _UNRATED)
        for listed, place in enumerate(result.places)
    ]:
        await db.execute(entrants.update().filter_by(**key, slot=bindparam("in_slot")), placed)


async def _count(db: AsyncConnection, ledger: int, people: list[Place], result: MatchResult) -> None:
    def beat(one: Place, other: Place) -> int:
        return int(one.rank < other.rank and not one.gains_nothing and other.id not in one.gains_nothing_from)

    await add_figures(
        db,
        [
            {"ledger": ledger, "person": place.id, "with_computers": result.with_computers}
            | {"matches": 1, "matches_won": int(place.champion)}
            for place in people
        ],
    )
    await add_rivalries(
        db,
        [
            {"ledger": ledger, "person": one.id, "other": other.id, "with_computers": result.with_computers}
            | {"matches": 1, "matches_won": beat(one, other), "matches_lost": beat(other, one)}
            for one, other in permutations(people, 2)
        ],
    )


async def _rate(
    db: AsyncConnection, ledger: int, serial: int, people: list[Place]
) -> tuple[dict[int, dict[str, Any]], set[int]]:
    """Update the ratings. Give what each person's place says of it, and whose gain the guard cut."""
    query = members.select().filter_by(ledger=ledger).where(members.c.person.in_([p.id for p in people]))
    known = {row["person"]: row for row in (await db.execute(query)).mappings()}
    before = {p: Skill(row["mu"], row["sigma"]) if row["rated"] else Skill() for p, row in known.items()}
    after = rate(people, before)
    throwers, cut = {place.id for place in people if place.threw}, set()
    for place in people if after else ():
        most = min(after[place.id], before[place.id]) if place.gains_nothing else after[place.id]
        earned = without_gain_from(place.gains_nothing_from, place, people, before, most)
        after[place.id] = without_gain_from(
            place.gains_nothing_from | throwers, place, people, before, earned
        )
        if after[place.id] != earned:
            cut.add(place.id)
    played = {person: known[person]["rated"] + 1 for person in after}
    await upsert(
        db, members, [{**known[p], **after[p]._asdict(), "rated": played[p]} for p in after], replaced
    )
    board = {"ledger": ledger, "board": "rating"}
    await upsert(db, scores, [board | {"person": p, "score": after[p].shown} for p in after], replaced)
    return {
        person: {
            "rated_serial": serial,
            "rating_before": before[person].shown,
            "rating_after": skill.shown,
            "provisional": is_provisional(played[person]),
        }
        for person, skill in after.items()
    }, cut
