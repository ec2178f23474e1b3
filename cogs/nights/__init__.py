"""UNO nights: tournaments that run themselves."""

from bot.client import UnoBot
from cogs.match import Notify
from cogs.nights.attending import AttendingCog
from cogs.nights.events import NightEventsCog
from cogs.nights.live.running import NightServices, RunningNights
from cogs.nights.live.scheduled_event import EventLister
from cogs.nights.live.threads import TableOpener
from cogs.nights.live.timekeeping import Timekeeper
from cogs.nights.organising import OrganisingCog
from cogs.nights.queries import PastNights
from cogs.nights.registry import Nights
from cogs.standings import past_of


async def setup(bot: UnoBot) -> None:
    database, notices = bot.store.database, bot.router.notices
    nights, past_nights = Nights(database, bot.tables.moment), PastNights(database)
    nights.watch(lambda night: notices.changed(night.id))
    nights.watch(lambda night: notices.changed(night.guild))
    services = NightServices(
        bot,
        nights,
        bot.channels,
        bot.choices,
        Timekeeper(bot, nights, bot.tables, bot.store, bot.reachability.since),
        TableOpener(bot, bot.requests, bot.channels, nights, bot.tables, bot.choices),
        EventLister(bot, bot.requests, bot.choices),
        bot.settings.pace,
    )
    running = RunningNights(services, bot.settings)
    await bot.add_cog(NightEventsCog(nights, past_nights, running, bot.background))
    await bot.add_cog(OrganisingCog(nights, Notify(database)))
    await bot.add_cog(AttendingCog(nights, past_nights, past_of(bot)))
