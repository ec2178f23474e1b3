"""Archiving a race, wiping a server, and forgetting a member. Each asks first."""

from bot.i18n import N_
from bot.storage import new_alias
from bot.ui.components import plain
from bot.ui.screens import deleting
from cogs.ask import Ask, Declined
from cogs.cog import Cog

cog = Cog()

_LATER_RACE = N_("That question was about an earlier race, so nothing changed. Use `/uno-admin reset` again.")


@cog.command("uno-admin reset", N_("Archive the race and start a new one, or delete this server’s data"))
async def reset(ask: Ask) -> None:
    ask.require_manager()
    await ask.show(deleting.reset(ask.fmt, await ask.store.standings.current_race(ask.guild)))


@cog.tap("archive")
async def archive(ask: Ask, race: str) -> None:
    ask.require_manager()
    number = await ask.store.standings.reset(ask.guild, ask.now, only=race)
    if number is None:
        raise Declined(ask.fmt.say(_LATER_RACE))
    await ask.show(plain(ask.fmt.say("Race {number} is archived. The next starts from 0.", number=number)))


@cog.tap("ask-wipe")
async def ask_wipe(ask: Ask) -> None:
    ask.require_manager()
    await ask.show(deleting.wipe(ask.fmt, await ask.store.standings.current_race(ask.guild)))


@cog.tap("wipe")
async def wipe(ask: Ask, race: str) -> None:
    ask.require_manager()
    if (await ask.store.standings.current_race(ask.guild)).key != race:
        raise Declined(ask.fmt.say(_LATER_RACE))
    await ask.reply.defer()
    try:
        await ask.store.privacy.wipe(ask.guild)
    finally:
        # The settings go in the first of many writes.
        ask.choices.servers.drop(ask.guild)
        ask.stage.redraw(guild=ask.guild)
    await ask.show(plain(ask.fmt.say("This server’s standings, history and settings are deleted.")))


@cog.command("uno forget-me", N_("Remove your name and id from everything this bot stores"), anywhere=True)
async def forget_me(ask: Ask) -> None:
    await ask.show(deleting.forget(ask.fmt))


@cog.tap("forget", anywhere=True)
async def forget(ask: Ask) -> None:
    await ask.reply.defer()
    alias = new_alias()
    # The tables come first, or the end of a hand could store the name again.
    await ask.tables.forget(ask.user, alias)
    await ask.store.privacy.forget(ask.user, alias)
    ask.choices.members.drop(ask.user)
    await ask.show(plain(ask.fmt.say("Your name and id are removed. If you play again, you start afresh.")))


@cog.tap("cancel", anywhere=True)
async def cancel(ask: Ask) -> None:
    await ask.show(plain(ask.fmt.say("Cancelled. Nothing changed.")))
