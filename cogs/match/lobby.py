"""The lobby's buttons and menus."""

from functools import partial

from bot.players import LEVELS
from bot.tables import leaving, lobby, seats
from bot.tables.refusals import Refusal, Why
from bot.ui import rule_menus
from bot.ui.ask import Ask
from bot.ui.checks import refuse_if_banned
from bot.ui.router import on_tap
from cogs.match import ids
from cogs.match.screens import lobby as screens
from cogs.match.screens.lobby import lobby_rules
from cogs.match.visits import AtTables, Visit, joining, take_seat


class LobbyCog(AtTables):
    @on_tap(ids.Join)
    async def join(self, ask: Ask, tap: ids.Join) -> None:
        visit = await self.visits.named(ask, tap.match)
        await refuse_if_banned(ask)
        await take_seat(ask, visit, await joining(ask, visit.match))

    @on_tap(ids.LeaveLobby)
    async def leave(self, ask: Ask, tap: ids.LeaveLobby) -> None:
        await (await self.visits.named(ask, tap.match)).table.act(leaving.leave_lobby, ask.user)

    @on_tap(ids.AddComputer)
    async def add_computer(self, ask: Ask, tap: ids.AddComputer) -> None:
        await (await self.visits.named(ask, tap.match)).table.act(lobby.add_computer, ask.user)

    @on_tap(ids.Start)
    async def start(self, ask: Ask, tap: ids.Start) -> None:
        visit = await self.visits.named(ask, tap.match)
        await visit.table.act(lobby.start, ask.user, moderator=ask.person.moderator)
        if ask.in_private:
            await visit.hand.answer(ask.reply, in_place=True)

    @on_tap(ids.PickPartner)
    async def pick_partner(self, ask: Ask, tap: ids.PickPartner) -> None:
        await (await self.visits.named(ask, tap.match)).table.act(
            lobby.pick_partner, ask.user, int(ask.values[0])
        )

    @on_tap(ids.SetRule)
    async def set_rule(self, ask: Ask, tap: ids.SetRule) -> None:
        visit = await self.visits.named(ask, tap.match)
        if tap.setting == "ask":
            lobby.hosted(visit.match, ask.user)
            await ask.reply.form(
                rule_menus.target_form(ask.fmt, visit.match.options, partial(ids.SetRule, tap.match))
            )
        else:
            await visit.table.act(lobby.adjust, ask.user, tap.setting, ask.values)
            if ask.in_private:
                await ask.show(lobby_rules(ask.fmt, visit.view))

    @on_tap(ids.OpenSeats)
    async def open_seats(self, ask: Ask, tap: ids.OpenSeats) -> None:
        visit = await self.visits.named(ask, tap.match)
        lobby.hosted(visit.match, ask.user)
        await _show_seats(ask, visit)

    @on_tap(ids.SetLevel)
    async def set_level(self, ask: Ask, tap: ids.SetLevel) -> None:
        visit, level = await self.visits.named(ask, tap.match), ask.values[0]
        if level not in LEVELS:
            raise Refusal(Why.BAD_OPTION)
        await visit.table.act(lobby.set_level, ask.user, tap.player, level)
        await _show_seats(ask, visit)

    @on_tap(ids.RemovePlayer)
    async def remove(self, ask: Ask, tap: ids.RemovePlayer) -> None:
        visit = await self.visits.named(ask, tap.match)
        await visit.table.act(seats.remove, ask.user, int(ask.values[0]))
        await _show_seats(ask, visit)


async def _show_seats(ask: Ask, visit: Visit) -> None:
    await visit.messages.menu.answer(ask.show, partial(screens.seats, ask.fmt))
