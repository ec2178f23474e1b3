"""Past matches and races, and the files made from them."""

import asyncio

from bot.i18n import N_
from bot.storage import MatchReport
from bot.ui import export
from bot.ui.screens import files, history
from cogs.ask import Ask, Declined
from cogs.cog import Cog

cog = Cog()

_GONE = N_("That is not in this server’s history.")


@cog.command("uno history", N_("Look through this server’s past matches and races"))
async def show_history(ask: Ask) -> None:
    await turn_to(ask, "matches")


@cog.tap("history")
async def turn_to(ask: Ask, view: str = "", page: str = "0") -> None:
    past = ask.store.history
    if (view or "".join(ask.values)) == "races":
        await ask.show(history.races(ask.fmt, await past.races(ask.guild, int(page), history.LISTED)))
    else:
        await ask.show(history.matches(ask.fmt, await past.matches(ask.guild, int(page), history.LISTED)))


@cog.tap("past-match")
async def open_match(ask: Ask, match: str, came_from: str, page: str) -> None:
    report = await _over(ask, match)
    hands = await ask.store.history.match_hands(ask.guild, report.id, int(page), history.HANDS_LISTED)
    await ask.show(history.match(ask.fmt, report, hands, int(came_from)))


@cog.tap("past-race")
async def open_race(ask: Ask, number: str, came_from: str, page: str) -> None:
    race = await ask.store.history.race(ask.guild, int(number))
    if race is None:
        raise Declined(ask.fmt.say(_GONE))
    final = await ask.store.standings.board(ask.guild, "race", ask.now, asker=ask.user, race=race.number)
    hands = await ask.store.history.race_hands(ask.guild, race.number, int(page), history.HANDS_LISTED)
    await ask.show(history.race(ask.fmt, race, final, hands, int(came_from)))


@cog.tap("file")
async def hands_as_a_file(ask: Ask, match: str) -> None:
    report = await _over(ask, match)
    positions = await ask.store.history.positions(ask.guild, report.id)
    if not positions:
        raise Declined(ask.fmt.say(_GONE))
    limit = ask.interaction.filesize_limit
    file = await asyncio.to_thread(export.hands_file, ask.fmt, report.hands, positions, limit)
    await ask.reply.send(files.hands(ask.fmt, report.hands, file))


@cog.command("uno-admin export", N_("Get every member’s figures as a spreadsheet (CSV)"))
async def export_standings(ask: Ask) -> None:
    ask.require_manager()
    await ask.reply.defer()
    rows = await ask.store.standings.export(ask.guild, ask.now)
    if not rows:
        raise Declined(ask.fmt.say("Nobody has played on this server yet, so there is nothing to export."))
    file = await asyncio.to_thread(export.standings_file, ask.fmt, rows, ask.interaction.filesize_limit)
    await ask.reply.send(files.standings(ask.fmt, len(rows), file))


async def _over(ask: Ask, match: str) -> MatchReport:
    report = await ask.store.history.match(ask.guild, int(match))
    if report is None:
        raise Declined(ask.fmt.say(_GONE))
    if not report.over:
        raise Declined(ask.fmt.say("The cards of a match stay secret until it is over."))
    return report
