"""The lobby's buttons and menus."""

from functools import partial

from bot.players import LEVELS
from bot.tables import leaving, lobby, seats
from bot.tables.refusals import Refusal, Why
from bot.tables.view import MatchView
from bot.ui import links, rule_menus
from bot.ui.ask import Ask
from bot.ui.checks import refuse_if_banned
from bot.ui.router import Router, on_tap
from cogs.match import ids
from cogs.match.queries import LastRules
from cogs.match.screens import guide
from cogs.match.screens import lobby as screens
from cogs.match.visits import AtTables, Visit, Visits, joining, show_the_way, take_seat, tell_while


class LobbyCog(AtTables):
    """Takes the taps on a lobby and on its host's menus."""

    def __init__(self, visits: Visits, router: Router, last_rules: LastRules) -> None:
        super().__init__(visits)
        self._router, self._last_rules = router, last_rules

    @on_tap(ids.Join)
    async def join(self, ask: Ask, tap: ids.Join) -> None:
        visit = await self.visits.named(ask, tap.match)
        await refuse_if_banned(ask)
        await take_seat(ask, visit, await joining(ask, visit.match), in_place=ask.in_private)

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

    @on_tap(ids.PlayWhileWaiting)
    async def play_while_waiting(self, ask: Ask, tap: ids.PlayWhileWaiting) -> None:
        """For anyone but the lobby's one person, it is just a solo hand."""
        visit = await self.visits.named(ask, tap.match)
        if visit.match.phase != "lobby" and visit.view.viewer in visit.match.present:
            raise Refusal(Why.STARTED)
        await visit.table.act(lobby.wait_alone, ask.user)
        await self._router.follow(ask, links.PlaySolo())

    @on_tap(ids.BackToTable)
    async def back_to_table(self, ask: Ask, tap: ids.BackToTable) -> None:
        table = await self.visits.seat_in(ask, tap.match)
        visit = await self.visits.to(ask, table) if table.match.channel == ask.channel else None
        starts = tap.starts and table.match.phase == "lobby"
        if starts:
            await table.act(lobby.start, ask.user)
        if visit is None:
            await show_the_way(ask, table)
        elif table.match.phase == "lobby":
            await visit.messages.public.answer(ask.reply)
        elif not starts:  # a deal sends the cards itself, under the table
            await visit.hand.answer(ask.reply, in_place=False)

    @on_tap(ids.UseLastRules)
    async def use_last_rules(self, ask: Ask, tap: ids.UseLastRules) -> None:
        visit = await self.visits.named(ask, tap.match)
        lobby.hosted(visit.match, ask.user)
        if (options := await self._last_rules.of(visit.match, ask.user)) is None:
            raise Refusal(Why.BAD_OPTION)
        await visit.table.act(lobby.set_options, ask.user, options)

    @on_tap(ids.PickPartner)
    async def pick_partner(self, ask: Ask, tap: ids.PickPartner) -> None:
        await (await self.visits.named(ask, tap.match)).table.act(
            lobby.pick_partner, ask.user, int(ask.values[0])
        )

    @on_tap(ids.OpenRules)
    async def open_rules(self, ask: Ask, tap: ids.OpenRules) -> None:
        """The host of a lobby sets them; anyone else reads them."""
        visit = await self.visits.named(ask, tap.match)
        if _hosting(visit.view) and not visit.match.night:
            await _show_rules(ask, visit, more=False, in_place=False)
            return
        explain = partial(
            guide.rules, ask.fmt, at_table=True, in_chat=ask.in_chat, solo=bool(visit.match.solo)
        )
        await tell_while(ask, visit.table, "rules", lambda m: explain(m.options), lambda m: m.phase != "over")

    @on_tap(ids.SetRule)
    async def set_rule(self, ask: Ask, tap: ids.SetRule) -> None:
        visit = await self.visits.named(ask, tap.match)
        if tap.setting == "ask":
            lobby.hosted(visit.match, ask.user)
            await ask.reply.form(
                rule_menus.target_form(ask.fmt, visit.match.options, partial(ids.SetRule, tap.match))
            )
            return
        if tap.setting in rule_menus.PAGE_TURNS:
            lobby.hosted(visit.match, ask.user)
        else:
            await visit.table.act(lobby.adjust, ask.user, tap.setting, ask.values)
        if ask.in_private:
            await _show_rules(ask, visit, more=rule_menus.is_behind_more(tap.setting), in_place=True)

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


async def _show_rules(ask: Ask, visit: Visit, *, more: bool, in_place: bool) -> None:
    draw = partial(screens.lobby_rules, ask.fmt, more=more)
    await tell_while(ask, visit.table, "rules", draw, _hosting, in_place=in_place)


async def _show_seats(ask: Ask, visit: Visit) -> None:
    await tell_while(ask, visit.table, "seats", partial(screens.seats, ask.fmt), _hosting, in_place=True)


def _hosting(match: MatchView) -> bool:
    return match.phase == "lobby" and match.viewer == match.host
