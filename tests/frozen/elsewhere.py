"""What is played outside a server's channel: solo hands, the daily deal, a private chat, and nights."""

from bot.storage import PlaceReport
from bot.tables import lobby, seats, solo
from bot.tables.lobby import Setup
from bot.tables.options import Options
from bot.tables.venue import ChatVenue
from cogs.nights.registry import Nights
from cogs.nights.rules import entering, planning, rounds
from cogs.solo import daily
from tests.frozen.playing import described, play_on, step

CHAT = 4242
FAR_AHEAD = 4_102_444_800.0  # 2100, so that the real clock does not start it


async def fill(tables, venue, people):
    context, store = tables.context, tables.context.store
    ann, bob, cat, _ = people

    async def played(match, moves=None):
        table = await tables.add(match)
        table.close()
        for _ in range(moves or 0):
            await table.act(step)
        while moves is None and table.match.phase != "over":
            await table.act(play_on)
        if moves is None:
            await tables.retire(table)
        return table.match

    async def todays(person, moves=None):
        deal = await daily.DailyDeals(store).of(daily.day_at(context.clock()))
        match = await store.daily.enter(venue.guild, deal.day, person.id, person.name)
        fixed = solo.Fixed(match, deal.day, deal.seed)
        return await played(solo.dealt(venue, person, daily.SETUP, context.moment(), fixed), moves)

    def alone(person):
        return solo.dealt(venue, person, solo.setup(Options(), "hard", 1), context.moment())

    def in_chat():
        at = context.moment()
        match = lobby.opened(ChatVenue(0, CHAT), ann, Setup(solo.setup(Options(), "easy", 0).options), at)
        return lobby.dealt(seats.join(match, at, bob), at)

    finished = {"solo": (await played(alone(ann))).id, "daily": (await todays(ann)).id}
    await played(in_chat())
    waiting = {
        "solo": await played(alone(bob), 4),
        "daily": await todays(cat, 4),
        "chat": await played(in_chat(), 4),
    }
    held = {"finished": finished, "waiting": {name: described(match) for name, match in waiting.items()}}
    held |= {"person": ann.id, "night": await _two_nights(context, venue, people)}
    return held | {"read": await read(context, venue.guild, held)}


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
