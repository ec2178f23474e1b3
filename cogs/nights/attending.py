"""The buttons with which a member comes to a night, goes, and sees its standings."""

from collections.abc import Callable

from discord import Interaction
from discord.ext import commands

from bot.clock import now
from bot.tables.match import Moment
from bot.ui import links
from bot.ui.ask import Ask, Declined
from bot.ui.checks import refuse_if_banned
from bot.ui.router import on_tap
from cogs.nights import ids
from cogs.nights.answers import Answers
from cogs.nights.queries import PastNights
from cogs.nights.registry import Nights
from cogs.nights.rules import entering
from cogs.nights.rules.night import MOST, Night, NightRefusal, NightWhy
from cogs.nights.screens import attending as screens
from cogs.standings import Past


class AttendingCog(commands.Cog):
    """Whatever a member taps, the answer says where they now stand, and so why nothing changed."""

    def __init__(self, nights: Nights, past_nights: PastNights, past: Past) -> None:
        self._nights, self._past_nights, self._past = nights, past_nights, past
        self._answers = Answers(nights, "attending")

    def interaction_check(self, interaction: Interaction, /) -> bool:
        Ask.of(interaction).require_server()
        return True

    @on_tap(ids.SignUp)
    async def sign_up(self, ask: Ask, tap: ids.SignUp) -> None:
        await refuse_if_banned(ask)
        await self._act(ask, tap, lambda night, at: entering.sign_up(night, at, ask.person))

    @on_tap(ids.SignUpWeekly)
    async def sign_up_weekly(self, ask: Ask, tap: ids.SignUpWeekly) -> None:
        await refuse_if_banned(ask)
        await self._act(ask, tap, lambda night, at: entering.sign_up_weekly(night, at, ask.person))

    @on_tap(ids.StopWeekly)
    async def stop_weekly(self, ask: Ask, tap: ids.StopWeekly) -> None:
        """The button may be from an earlier week."""
        series = next((night for night in await self._nights.live_in(ask.guild) if night.weekly), None)
        if series and series.is_regular(ask.user):
            tap = ids.StopWeekly(series.id)
        await self._act(ask, tap, lambda night, at: entering.stop_weekly(night, at, ask.user))

    @on_tap(ids.SitOut)
    async def sit_out(self, ask: Ask, tap: ids.SitOut) -> None:
        await self._act(ask, tap, lambda night, at: entering.sit_out(night, at, ask.user))

    @on_tap(ids.LeaveNight)
    async def leave(self, ask: Ask, tap: ids.LeaveNight) -> None:
        await self._act(ask, tap, lambda night, at: entering.leave(night, at, ask.user))

    @on_tap(links.OpenNight)
    async def open_standings(self, ask: Ask, tap: links.OpenNight) -> None:
        fmt, user, night = ask.fmt, ask.user, await self._nights.get(tap.night)
        if night and night.live and night.guild == ask.guild:
            await self._answers.show(
                ask, night, lambda night: screens.standings(fmt, night, user, tap.page or 0)
            )
        elif result := await self._past_nights.one(ask.guild, tap.night, await self._past.sight_of(ask)):
            await ask.show(screens.past(fmt, result, user, tap))
        else:
            await self._answers.say_over(ask, tap.night)

    async def _act(self, ask: Ask, tap: ids.InNight, action: Callable[[Night, Moment], Night]) -> None:
        if (night := await self._answers.live_night(ask, tap.night)) is None:
            return
        fmt, user, has_left = ask.fmt, ask.user, isinstance(tap, ids.LeaveNight)
        try:
            night = await self._nights.act(night.id, action)
        except NightRefusal as refusal:
            if refusal.why is NightWhy.FULL and isinstance(tap, ids.SignUpWeekly):
                raise Declined(f"{fmt.say(screens.FULL, most=MOST)}\n{screens.as_of(fmt, now())}") from None
            has_left = False
        await self._answers.show(ask, night, lambda night: screens.status(fmt, night, user, has_left))
