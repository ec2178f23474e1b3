"""Keeping a banned member from the tables."""

from bot.ui.asks.ask import Ask, Declined
from bot.ui.clock import now


async def refuse_if_banned(ask: Ask) -> None:
    ban = await ask.store.bans.of(ask.guild, ask.user, now())
    if ban is None:
        return
    if ban.until is None:
        raise Declined(ask.fmt.say("You are banned from UNO on this server until a manager lifts the ban."))
    when = f"<t:{round(ban.until)}:f>"
    raise Declined(ask.fmt.say("You are banned from UNO on this server until {when}.", when=when))
