"""`/uno-night`, and the buttons with which an organiser plans, moves, starts, skips or cancels a night."""

import contextlib
from collections.abc import Awaitable, Callable
from datetime import date, datetime, time
from functools import partial
from typing import cast

from discord import Interaction, app_commands
from discord.app_commands import Choice, Range
from discord.ext import commands
from msgspec.structs import replace

from bot.clock import now
from bot.delivery.screen import Screen
from bot.engine.decks import DeckName
from bot.i18n import N_
from bot.storage import ServerSettings
from bot.tables.match import Moment
from bot.tables.options import FEWEST_MINUTES
from bot.tables.venue import ChannelVenue
from bot.ui import permissions
from bot.ui.ask import Ask, Declined
from bot.ui.checks import allowed_here, require_own_permissions
from bot.ui.choices import default_options
from bot.ui.components import button, plain
from bot.ui.router import on_tap
from bot.ui.rule_words import DECK_CHOICES
from bot.ui.tree import NIGHT
from cogs.match import Notify
from cogs.nights import ids
from cogs.nights.answers import Answers
from cogs.nights.registry import Nights
from cogs.nights.rules import planning, rounds, times
from cogs.nights.rules.night import Night, NightRefusal, NightWhy
from cogs.nights.screens import organising as screens
from cogs.nights.screens.attending import as_of

_MOST_INVITED = 500  # ten messages of mentions
_DAY_NAMES = (
    N_("Monday"),
    N_("Tuesday"),
    N_("Wednesday"),
    N_("Thursday"),
    N_("Friday"),
    N_("Saturday"),
    N_("Sunday"),
)
_DAYS = [Choice(name=name, value=day) for name, day in zip(_DAY_NAMES, times.WEEKDAYS, strict=True)]


class OrganisingCog(commands.Cog):
    """For those with Manage Server or Manage Events."""

    def __init__(self, nights: Nights, notify: Notify) -> None:
        self._nights, self._notify = nights, notify
        self._answers = Answers(nights, "organising")

    def interaction_check(self, interaction: Interaction, /) -> bool:
        """For taps too: anyone can tap the board's buttons."""
        ask, allowed = Ask.of(interaction), interaction.permissions
        ask.require_server()
        if not (allowed.manage_guild or allowed.manage_events):
            raise Declined(ask.fmt.say("That takes the Manage Server or the Manage Events permission."))
        return True

    @app_commands.command(description=N_("Plan a tournament over many tables, in this channel"), extras=NIGHT)
    @app_commands.describe(
        day=N_("On which day of the week"),
        at=N_("At what time, in the server’s time zone, such as 8pm or 20:30"),
        starts_in=N_("In how many minutes it starts"),
        minutes=N_("How long each round lasts; 10 if left out"),
        rounds=N_("How many rounds; 3 if left out"),
        deck=N_("The standard deck, Flip or No Mercy"),
        weekly=N_("Hold it again every week, at the same time"),
    )
    @app_commands.choices(day=_DAYS, deck=DECK_CHOICES)
    async def create(
        self,
        interaction: Interaction,
        day: str | None = None,
        at: Range[str, 1, screens.LONGEST_TIME] | None = None,
        weekly: bool = False,
        starts_in: Range[int, 1, planning.FURTHEST_AHEAD] | None = None,
        minutes: Range[int, FEWEST_MINUTES, planning.LONGEST_ROUND] = planning.MINUTES,
        rounds: Range[int, 1, planning.MOST_ROUNDS] = planning.ROUNDS,
        deck: str | None = None,
    ) -> None:
        ask, weekday = Ask.of(interaction), times.WEEKDAYS.index(day) if day else None
        plan = ids.PlanNight(minutes, rounds, cast(DeckName | None, deck), weekly, weekday)
        await _may_plan_here(ask)
        if starts_in and (day or at):
            words = ask.fmt.say("Give either `starts_in`, or `day` and `at`, but not both.")
            raise Declined(words, screens.time_button(ask.fmt, plan))
        if starts_in:
            await self._plan(ask, plan, round(now()) + 60 * starts_in)
        elif at:
            await self._read_start(ask, plan, None, at, partial(self._plan_at, ask, plan))
        else:
            await ask.show(screens.when_question(ask.fmt, plan, await self._nights.time_zone(ask.guild)))

    @on_tap(ids.PlanNight)
    async def choose_start(self, ask: Ask, tap: ids.PlanNight) -> None:
        if tap.local is not None:
            await self._plan_at(ask, tap, ids.unpacked(tap.local))
        elif ask.values:
            await self._read_start(
                ask, tap, _day_picked(ask), ask.values[-1], partial(self._plan_at, ask, tap)
            )
        else:
            zone = await self._nights.time_zone(ask.guild)
            await _open_form(ask, tap, times.next_day(tap.weekday, now(), zone), None, zone)

    @on_tap(ids.PlanInAnHour)
    async def plan_in_an_hour(self, ask: Ask, tap: ids.PlanInAnHour) -> None:
        await self._plan(
            ask, ids.PlanNight(tap.minutes, tap.rounds, tap.deck, tap.weekly), round(now()) + 3600
        )

    @on_tap(ids.MoveNight)
    async def move(self, ask: Ask, tap: ids.MoveNight) -> None:
        if (night := await self._answers.live_night(ask, tap.night)) is None:
            return
        zone = await self._nights.time_zone(ask.guild)
        planned = times.on_clocks(night.starts, zone)

        async def move_to(local: datetime) -> None:
            move = partial(planning.move, starts=times.instant(local, zone))
            await self._reschedule(ask, night, move, ask.fmt.say("You moved the night."))

        if night.round:
            await self._show_controls(ask, night, ask.fmt.say("The UNO night has begun."))
        elif tap.local is not None:
            await move_to(ids.unpacked(tap.local))
        elif ask.values:
            await self._read_start(
                ask, tap, _day_picked(ask) or planned.date(), ask.values[-1], move_to, night
            )
        else:
            await _open_form(ask, tap, planned.date(), planned.time(), zone)

    @on_tap(ids.MoveSeries)
    async def move_series(self, ask: Ask, tap: ids.MoveSeries) -> None:
        if night := await self._answers.live_night(ask, tap.night):
            move = partial(planning.move_series, time_zone=await self._nights.time_zone(ask.guild))
            await self._reschedule(ask, night, move, ask.fmt.say("You moved the night."))

    @on_tap(ids.StartNight)
    async def start_now(self, ask: Ask, tap: ids.StartNight) -> None:
        if night := await self._answers.live_night(ask, tap.night):
            await self._reschedule(ask, night, rounds.start_now, ask.fmt.say("The UNO night has begun."))

    @app_commands.command(description=N_("Call off this server’s UNO night, or skip a week"), extras=NIGHT)
    async def cancel(self, interaction: Interaction) -> None:
        ask = Ask.of(interaction)
        nights = await self._nights.live_in(ask.guild)
        if not nights:
            plan = ids.PlanNight(planning.MINUTES, planning.ROUNDS, None, False)
            words = ask.fmt.say("This server has no UNO night. `/uno-night create` plans one.")
            raise Declined(f"{words}\n{as_of(ask.fmt, now())}", button(ask.fmt.say("Plan a night"), plan))
        if len(nights) == 1:
            await self._ask(ask, nights[0], "cancel")
        else:
            await self._answers.choose(ask, nights, partial(screens.which_night, ask.fmt))

    @on_tap(ids.AskOrganiser)
    async def ask_first(self, ask: Ask, tap: ids.AskOrganiser) -> None:
        if night := await self._answers.live_night(ask, tap.night):
            await self._ask(ask, night, tap.whether)

    @on_tap(ids.CancelNight, ids.SkipNight)
    async def call_off(self, ask: Ask, tap: ids.CancelNight) -> None:
        whether, end = ("skip", rounds.skip) if isinstance(tap, ids.SkipNight) else ("cancel", rounds.cancel)

        def end_as_asked(night: Night, at: Moment) -> Night:
            """A question from before the start did not say that play would go for nothing."""
            return night if night.round and not tap.round else end(night, at)

        if night := await self._answers.live_night(ask, tap.night):
            with contextlib.suppress(NightRefusal):
                night = await self._nights.act(night.id, end_as_asked)
            await self._ask(ask, night, whether)

    @on_tap(ids.KeepNight)
    async def keep(self, ask: Ask, tap: ids.KeepNight) -> None:
        if night := await self._answers.live_night(ask, tap.night):
            await self._show_controls(ask, night, ask.fmt.say("You kept the night."))

    @on_tap(ids.ShowNight)
    async def show(self, ask: Ask, tap: ids.ShowNight) -> None:
        if night := await self._answers.live_night(ask, tap.night):
            await self._show_controls(ask, night, f"<#{night.channel}>")

    async def _read_start(
        self,
        ask: Ask,
        asked: ids.PlanNight | ids.MoveNight,
        day: date | None,
        typed: str,
        then: Callable[[datetime], Awaitable[None]],
        moved: Night | None = None,
    ) -> None:
        """Go on with the time that was typed, or ask again. With no `day` it is the next that fits."""
        fmt, zone = ask.fmt, await self._nights.time_zone(ask.guild)
        if not (meanings := times.read_time(typed)):
            words = fmt.say("That is not a time of day. Write it like 8pm, 8:30 PM or 20:30.")
            await self._refuse(ask, moved, lambda: plain(words, screens.time_button(fmt, asked)))
            return
        weekday = asked.weekday if isinstance(asked, ids.PlanNight) else None
        starts = [
            datetime.combine(day, at) if day else times.next_time(weekday, at, now(), zone) for at in meanings
        ]
        to_come = [local for local in starts if times.instant(local, zone) > now()]

        def question(night: Night | None = None) -> Screen:
            if night and night.round:
                return screens.controls(fmt, night, zone, fmt.say("The UNO night has begun."))
            return screens.which_half(fmt, to_come, zone, lambda local: replace(asked, local=local))

        if len(to_come) > 1:
            await (self._answers.show(ask, moved, question) if moved else ask.show(question()))
        else:
            await then((to_come or starts)[0])

    async def _refuse(self, ask: Ask, moved: Night | None, draw: Callable[[], Screen]) -> None:
        """One about a night that was to be `moved` goes when that night starts."""
        await (self._answers.refuse(ask, moved, draw, until_start=True) if moved else ask.refuse(draw()))

    async def _plan_at(self, ask: Ask, plan: ids.PlanNight, local: datetime) -> None:
        await self._plan(ask, plan, times.instant(local, await self._nights.time_zone(ask.guild)), local)

    async def _plan(
        self, ask: Ask, plan: ids.PlanNight, starts: float, local: datetime | None = None
    ) -> None:
        options = planning.table_options(default_options(await _may_plan_here(ask)), plan.minutes, plan.deck)
        at, venue = self._nights.moment(), ChannelVenue(ask.guild, ask.channel, language=ask.fmt.language)
        invited = [person for person in await self._notify.everyone(ask.guild, at.now) if person != ask.user]
        night = planning.planned(venue, at, options, plan.rounds, starts)
        night = replace(night, invited=tuple(invited[:_MOST_INVITED]))
        if plan.weekly:
            night = planning.weekly(night, await self._nights.time_zone(ask.guild), local)
        try:
            if starts <= at.now:
                raise NightRefusal(NightWhy.PASSED)
            await self._nights.create(night)
        except NightRefusal as refusal:
            draw = partial(screens.refused, ask.fmt, refusal.with_traceback(None), replace(plan, local=None))
            if in_the_way := await self._nights.get(refusal.other):
                await self._answers.refuse(ask, in_the_way, draw, until_start=False)
            else:
                await ask.refuse(draw())
            return
        zone = await self._nights.time_zone(ask.guild)
        await self._answers.show(ask, night, partial(screens.planned, ask.fmt, time_zone=zone))

    async def _reschedule(
        self, ask: Ask, night: Night, action: Callable[[Night, Moment], Night], done: str
    ) -> None:
        try:
            night = await self._nights.reschedule(night, action)
        except NightRefusal as refusal:
            if refusal.why is NightWhy.TOO_FEW:
                await self._ask(ask, night, "start")
                return
            if refusal.why not in (NightWhy.OVER, NightWhy.BEGUN):
                draw = partial(
                    screens.refused, ask.fmt, refusal.with_traceback(None), ids.MoveNight(night.id)
                )
                await self._refuse(ask, night, draw)
                return
            done = ask.fmt.say("The UNO night has begun.")
        await self._show_controls(ask, night, done)

    async def _show_controls(self, ask: Ask, night: Night, done: str) -> None:
        zone = await self._nights.time_zone(ask.guild)
        await self._answers.show(ask, night, partial(screens.controls, ask.fmt, time_zone=zone, done=done))

    async def _ask(self, ask: Ask, night: Night, whether: str) -> None:
        question = partial(screens.cancel_question, ask.fmt)
        if whether == "start":
            question = partial(
                screens.start_question, ask.fmt, time_zone=await self._nights.time_zone(ask.guild)
            )
        elif whether == "skip" and night.weekly:
            question = partial(screens.skip_question, ask.fmt)
        await self._answers.show(ask, night, question)


def _day_picked(ask: Ask) -> date | None:
    """In the form, whose menu may be left empty."""
    with contextlib.suppress(ValueError, OverflowError):
        return date.fromordinal(int("".join(ask.values[:-1])))
    return None


async def _open_form(
    ask: Ask, tap: ids.PlanNight | ids.MoveNight, day: date, at: time | None, zone: str
) -> None:
    if ask.reply.answered:  # the database was slow, and a form can only be the first answer
        await ask.show(plain(ask.fmt.say("When should the night start?"), screens.time_button(ask.fmt, tap)))
    else:
        await ask.reply.form(
            screens.when_form(ask.fmt, tap, times.next_day(None, now(), zone), day, at, zone)
        )


async def _may_plan_here(ask: Ask) -> ServerSettings:
    """Raises Declined unless the bot can open threads here, and the asker could."""
    fmt, interaction = ask.fmt, ask.interaction
    if interaction.client.get_guild(ask.guild):  # otherwise `allowed_here` says how to add the bot
        if ask.parent or ask.text_channel is None:
            raise Declined(fmt.say("A night’s tables are threads, so plan it in an ordinary text channel."))
        if lacking := permissions.lacking(interaction) + permissions.lacking(interaction, in_new_thread=True):
            raise Declined(
                fmt.say(
                    "The bot needs more permissions in this channel. Ask an admin to allow: {permissions}.",
                    permissions=", ".join(f"**{fmt.say(name)}**" for name in dict.fromkeys(lacking)),
                )
            )
    require_own_permissions(ask, in_new_thread=True)
    return await allowed_here(ask)
