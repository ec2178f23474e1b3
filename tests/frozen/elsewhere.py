"""What is played outside a channel: solo hands, the ladder, daily deals, a chat and nights."""

from msgspec.structs import replace

from bot.storage import PlaceReport
from bot.storage.daily.days import day_at
from bot.tables import lobby, seats, solo
from bot.tables.lobby import Setup
from bot.tables.options import Options
from bot.tables.registry import Tables
from bot.tables.table import TableContext
from bot.tables.venue import ChatVenue
from cogs.nights.registry import Nights
from cogs.nights.rules import entering, planning, rounds
from cogs.solo import daily
from cogs.solo.queries.boards import DailyBoards
from cogs.solo.queries.upkeep import Upkeep
from tests.frozen.playing import described, play_on, step

CHAT = 4242
FAR_AHEAD = 4_102_444_800.0  # 2100, so that the real clock does not start it
HOUR, DAY = 3600, 24 * 3600


async def played(tables, match, moves=None):
    """To its end, unless a number of moves is given."""
    table = await tables.add(match)
    table.close()
    for _ in range(moves or 0):
        await table.act(step)
    while moves is None and table.match.phase != "over":
        await table.act(play_on)
    if moves is None:
        await tables.retire(table)
    return table.match


async def daily_try(context, venue, person, days_later=0, moves=None):
    now, store = context.clock() + days_later * DAY, context.store
    then = Tables(TableContext(store, lambda: now, rng=context.rng))
    deal = await daily.DailyDeals(store.daily).of(day_at(now, await store.daily.zone(venue.guild)))
    match = await store.daily.enter(venue.guild, deal.day, person.id, person.name)
    fixed = solo.Fixed(match, deal.day, deal.seed)
    return await played(then, solo.dealt(venue, person, daily.SETUP, then.moment(), fixed), moves)


async def fill(tables, venue, people):
    context = tables.context
    ann, bob, cat, dan = people

    def alone(person):
        return solo.dealt(venue, person, solo.setup(Options(), "hard", 1), context.moment())

    def in_chat():
        at = context.moment()
        match = lobby.opened(ChatVenue(0, CHAT), ann, Setup(solo.setup(Options(), "easy", 0).options), at)
        return lobby.dealt(seats.join(match, at, bob), at)

    def on_rung(person, number):
        return solo.dealt_on_rung(venue, person, number, context.moment())

    await _earlier_days(context, venue, ann, bob)
    for rung in (1, 2):
        while await context.store.solo.beaten(dan.id) < rung:
            await played(tables, on_rung(dan, rung))
    finished = {
        "solo": (await played(tables, alone(ann))).id,
        "daily": (await daily_try(context, venue, ann)).id,
    }
    await played(tables, in_chat())
    waiting = {
        "solo": await played(tables, alone(bob), 4),
        "daily": await daily_try(context, venue, cat, moves=4),
        "chat": await played(tables, in_chat(), 4),
        "ladder": await played(tables, on_rung(dan, 3), 4),
    }
    held = {"finished": finished, "waiting": {name: described(match) for name, match in waiting.items()}}
    held |= {"person": ann.id, "night": await _two_nights(context, venue, people)}
    held["one-off"] = await _move_and_add_a_night(context, venue, people, held["night"])
    held["people"] = {person.name: person.id for person in people}
    held["read"] = await read(context, venue.guild, held)
    return held | {"progress": await progress(context, venue.guild, held)}


async def read(context, guild, held):
    store, night = context.store, await nights(context).get(held["night"])
    reports = [await store.solo.report(match, held["person"], guild) for match in held["finished"].values()]
    board = reports[1].board
    return {
        "solo": [f"{r.level} won {r.won} in {r.turns}, {r.record.hands} played" for r in reports],
        "daily": f"par {board.par}, streak {reports[1].streak.days}: {[each.name for each in board.entries]}",
        "secret": (await store.daily.secret()).hex(),
        "chat": [f"{e.name} {e.score}" for e in (await store.standings.board(-CHAT, "all_time", 0)).items],
        "nights won": [e.name for e in (await store.standings.board(guild, "nights", 0)).items],
        "night": f"{night.phase} {night.rounds} {night.weekly.time_zone} {[e.name for e in night.entrants]}",
    }


async def progress(context, guild, held):
    """What has been kept since 0.4.0."""
    store, boards = context.store, DailyBoards(context.store.database)
    return {
        "ladder": {name: await store.solo.beaten(person) for name, person in held["people"].items()},
        "regulars": sorted(
            f"{each.name}: {each.days_won} won, streak {each.streak.days}, "
            f"forgiven {each.streak.forgiven}, best {each.best}"
            for each in await boards.regulars(guild, context.clock())
        ),
        "server's streak": (await boards.morning(guild)).streak,
        "nights": [
            f"at {night.starts}, weekly {night.weekly and night.weekly.local}, "
            f"news {night.news and night.news.kind}, regulars {[each.name for each in night.regulars]}, "
            f"{len(night.invited)} invited"
            for night in await nights(context).live_in(guild)
        ],
    }


def nights(context):
    return Nights(context.store.database, context.moment)


def next_round(night, at):
    """Played at once, and won by the first seat."""
    night = rounds.tick(night, at._replace(now=night.deadline))
    for table in night.this_round:
        places = [
            PlaceReport(entrant.id, "", False, 100 - rank, rank, -rank, rank == 1, None, None, False)
            for rank, entrant in enumerate(night.at(table), 1)
        ]
        night = rounds.scored(night, at, table.match, places)
    return night


async def _earlier_days(context, venue, ann, bob):
    """Ann misses one day, which is forgiven. The bot is down for another."""
    upkeep = Upkeep(context.store.database)
    for days_later, people in {-5: (ann, bob), -4: (bob,), -3: (ann, bob), -1: (ann, bob)}.items():
        for person in people:
            await daily_try(context, venue, person, days_later)
        if days_later == -3:
            for hours in (0, 8):
                await upkeep.note_up(context.clock() - 2 * DAY + hours * HOUR, None, None)


async def _move_and_add_a_night(context, venue, people, series):
    """The series gets a regular and is an hour later this week. Gives the one-off that stands beside it."""
    saved, options = nights(context), planning.table_options(Options(), 10, "flip")
    await saved.act(series, entering.sign_up_weekly, people[0])
    await saved.act(series, planning.move, FAR_AHEAD + HOUR)
    night = planning.planned(venue, context.moment(), options, 1, FAR_AHEAD + 2 * DAY)
    await saved.create(replace(night, invited=(people[1].id,)))
    for person in people[1:]:
        await saved.act(night.id, entering.sign_up, person)
    return night.id


async def _two_nights(context, venue, people):
    """One is over, and the next is open."""
    saved, options = nights(context), planning.table_options(Options(), 10, None)
    for starts in (context.clock(), FAR_AHEAD):
        night = planning.planned(venue, context.moment(), options, 2, starts)
        await saved.create(night if starts < FAR_AHEAD else planning.weekly(night, "Europe/Rome"))
        for person in people[:3]:
            await saved.act(night.id, entering.sign_up, person)
        if starts < FAR_AHEAD:
            await saved.act(night.id, next_round)
            await saved.act(night.id, next_round)
            await saved.retire(night.id)
    return night.id
