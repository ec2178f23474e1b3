"""The lobby's buttons and menus."""

from functools import partial

from bot.players import LEVELS
from bot.tables import lobby, seats, votes
from bot.tables.refusals import Refusal, Why
from bot.tables.view import seen_by
from bot.ui import ids
from bot.ui.screens import lobby as screens
from bot.ui.screens import options, settings
from cogs.ask import Ask
from cogs.cog import Cog

cog = Cog()


@cog.tap("join")
async def join(ask: Ask, match: str) -> None:
    seat = await ask.table(match)
    await seat.table.act(seats.join, ask.person)
    await seat.hand.answer(ask.reply, in_place=False)


@cog.tap("leave")
async def leave(ask: Ask, match: str) -> None:
    seat = await ask.table(match)
    if seat.table.match.phase != "lobby":
        raise Refusal(Why.STARTED)
    await seat.table.act(votes.leave, ask.user)


@cog.tap("computer")
async def add_computer(ask: Ask, match: str) -> None:
    await (await ask.table(match)).table.act(lobby.add_computer, ask.user)


@cog.tap("start")
async def start(ask: Ask, match: str) -> None:
    seat = await ask.table(match)
    await seat.table.act(lobby.start, ask.user)
    if ask.in_private:
        await seat.hand.answer(ask.reply, in_place=True)


@cog.tap("partner")
async def pick_partner(ask: Ask, match: str) -> None:
    await (await ask.table(match)).table.act(lobby.pick_partner, ask.user, int(ask.values[0]))


@cog.tap("rule")
async def set_rule(ask: Ask, match: str, setting: str) -> None:
    table = (await ask.table(match)).table
    if setting == "ask":
        lobby.hosted(table.match, ask.user)
        await ask.reply.form(
            options.target_form(ask.fmt, table.match.options, partial(ids.SetRule, table.match.id))
        )
    else:
        await ask.show(
            settings.lobby_rules(
                ask.fmt, seen_by(await table.act(lobby.adjust, ask.user, setting, ask.values))
            )
        )


@cog.tap("seats")
async def show_seats(ask: Ask, match: str) -> None:
    table = (await ask.table(match)).table
    lobby.hosted(table.match, ask.user)
    await ask.show(screens.seats(ask.fmt, seen_by(table.match)))


@cog.tap("level")
async def set_level(ask: Ask, match: str, key: str) -> None:
    table = (await ask.table(match)).table
    level = ask.values[0]
    if level not in LEVELS:
        raise Refusal(Why.BAD_OPTION)
    changed = await table.act(lobby.set_level, ask.user, int(key), level)
    await ask.show(screens.seats(ask.fmt, seen_by(changed)))


@cog.tap("remove")
async def remove(ask: Ask, match: str) -> None:
    table = (await ask.table(match)).table
    await ask.show(
        screens.seats(ask.fmt, seen_by(await table.act(seats.remove, ask.user, int(ask.values[0]))))
    )
