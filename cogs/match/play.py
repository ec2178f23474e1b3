"""Playing: the hand's buttons, UNO! and Catch!, and bringing back the hand or the table."""

import contextlib
from functools import partial

from discord import Interaction, app_commands
from msgspec.structs import replace

from bot.delivery.screen import Screen
from bot.engine.legal import legal_moves
from bot.engine.moves import Foul, Move, MoveKind
from bot.i18n import N_
from bot.storage import StorageError
from bot.tables import turns
from bot.tables.refusals import Refusal, Why
from bot.tables.table import Table
from bot.tables.view import seen_by
from bot.ui.ask import Ask
from bot.ui.components import plain
from bot.ui.formatter import Formatter
from bot.ui.hooks import prefer
from bot.ui.ids import InMatch
from bot.ui.refusals import worded
from bot.ui.router import on_tap
from cogs.match import ids
from cogs.match.screens.hand_buttons import WAITING
from cogs.match.screens.more import CloseMore, More, is_at_table, more
from cogs.match.screens.table import table as table_screen
from cogs.match.visits import AtTables, Visit, tell_while

_PLAIN_MOVES: dict[type[ids.OnTurn], MoveKind] = {
    ids.Draw: "draw",
    ids.AutoDraw: "draw",
    ids.Pass: "pass",
    ids.ChallengeCard: "challenge",
}
# The hand itself says so.
_EVIDENT = (Why.NOT_SEATED, Why.PAUSED, Foul.HAND_OVER)


class PlayCog(AtTables):
    """Takes the taps on a hand, and answers each with the hand."""

    @app_commands.command(description=N_("Bring your cards to the bottom of the channel"))
    async def hand(self, interaction: Interaction) -> None:
        ask = Ask.of(interaction)
        await _show_hand(ask, await self.visits.own(ask))

    @app_commands.command(description=N_("Bring the table to the bottom of the channel"))
    async def table(self, interaction: Interaction) -> None:
        ask = Ask.of(interaction)
        visit = await self.visits.here(ask, or_solo=True)
        if visit.match.solo:
            await _show_hand(ask, visit)
            return
        match, public = visit.match, visit.messages.public
        # Moving it would take the reaction from under a thumb, or let an onlooker get in the players' way.
        if match.deal and (public.must_stay or not (public.buried or match.find(ask.user) in match.present)):
            copy = partial(_copy_of_table, ask.fmt, visit.table)
            await ask.notice(copy, "table", holds=partial(_is_live, visit.table))
            return
        await public.answer(ask.reply)
        if ask.reply.thinking or not ask.reply.answered:
            coming, before = ask.fmt.say("The table is on its way."), match.version
            await tell_while(
                ask, visit.table, "table", lambda _: plain(coming), lambda _: visit.match.version == before
            )

    @on_tap(ids.MyHand)
    async def my_hand(self, ask: Ask, tap: ids.MyHand) -> None:
        if visit := await self.visits.from_hand(ask, tap):
            await _show_hand(ask, visit)

    @on_tap(More)
    async def open_more(self, ask: Ask, tap: More) -> None:
        if (visit := await self.visits.from_hand(ask, tap)) is None:
            return
        if not is_at_table(visit.view):
            raise Refusal(Why.NOT_SEATED)
        await tell_while(ask, visit.table, "more", partial(more, ask.fmt), is_at_table)
        visit.hand.covered()

    @on_tap(CloseMore)
    async def close_more(self, ask: Ask, tap: CloseMore) -> None:
        if visit := await self.visits.from_hand(ask, tap):
            await _show_hand(ask, visit, in_place=ask.in_private)

    @on_tap(ids.Play, ids.NameColour, *_PLAIN_MOVES, ids.Back, ids.Backs, ids.Call, ids.Catch)
    async def act(self, ask: Ask, tap: InMatch) -> None:
        """Whatever comes of it is told in the hand, so that nothing buries the hand."""
        if (visit := await self.visits.from_hand(ask, tap)) is None:
            return
        notice, offered = None, isinstance(tap, ids.Draw) and turns.can_only_draw(visit.match, ask.user)
        try:
            await _carry_out(visit, tap)
        except Refusal as refusal:
            if not ask.in_private and visit.match.find(ask.user) not in visit.match.present:
                raise
            notice = None if ask.in_private and refusal.why in _EVIDENT else _why_not(ask, visit, refusal)
        if isinstance(tap, ids.AutoDraw):
            await prefer(ask, auto_draw=True)
        visit.hand.tell(notice)
        try:
            if ask.in_private or notice:
                await visit.hand.answer(ask.reply, in_place=ask.in_private)
        finally:
            if visit.match.exposure:
                await visit.table.amend(turns.answered, ask.user)
        if offered and ask.preferences.auto_draw is None:
            with contextlib.suppress(StorageError):
                await ask.choices.auto_draw_offered(ask.user)


def _copy_of_table(fmt: Formatter, table: Table) -> Screen:
    return table_screen(fmt, seen_by(table.match), buttons=False)


def _is_live(table: Table) -> bool:
    return table.match.phase != "over"


async def _carry_out(visit: Visit, tap: InMatch) -> None:
    table, person = visit.table, visit.person
    if tap.match != visit.match.id:
        raise Refusal(Why.STALE)
    if isinstance(tap, ids.Call):
        await table.act(turns.call, person)
    elif isinstance(tap, ids.Catch):
        await table.catch(person)
    elif isinstance(tap, ids.Backs):
        visit.hand.backs = tap.shown
    elif not isinstance(tap, ids.OnTurn):
        visit.hand.step = None
    elif move := _move(visit, tap := _for_this_turn(visit, tap)):
        await table.act(turns.tap, person, tap.turn, move)
        visit.hand.step = None
    elif isinstance(tap, ids.Play):
        visit.hand.step = tap.card


def _for_this_turn(visit: Visit, tap: ids.OnTurn) -> ids.OnTurn:
    """A waiting hand's buttons name no turn. All that they can do is jump in."""
    if tap.turn != WAITING:
        return tap
    match = visit.match
    seat, hand = turns.seat_of(match, visit.person), match.dealt.hand
    if seat == hand.turn:
        raise Refusal(Why.STALE)
    if not (isinstance(tap, ids.Play) and any(move.card == tap.card for move in legal_moves(hand, seat))):
        raise Refusal(Foul.NOT_YOUR_TURN)
    return replace(tap, turn=match.turn)


def _why_not(ask: Ask, visit: Visit, refusal: Refusal) -> str:
    match = visit.match
    if refusal.why != Foul.NOT_YOUR_TURN or (player := match.on_turn) is None:
        return worded(ask.fmt, refusal.why)
    return ask.fmt.say("It is not your turn, but **{name}**’s.", name=ask.fmt.player(match, player, 16))


def _move(visit: Visit, tap: ids.OnTurn) -> Move | None:
    """None for a card that takes a second tap. The table fills in the seat."""
    match tap:
        case ids.Play(choice=None):
            return turns.completed(visit.match, visit.person, tap.turn, tap.card)
        case ids.Play(choice=str(seat)) if seat.isdecimal():
            return Move(0, "play", tap.card, target=int(seat))
        case ids.Play():
            return Move(0, "play", tap.card, tap.choice)
        case ids.NameColour():
            return Move(0, "colour", colour=tap.colour)
    return Move(0, _PLAIN_MOVES[type(tap)])


async def _show_hand(ask: Ask, visit: Visit, *, in_place: bool = False) -> None:
    player = visit.match.find(ask.user)
    if player is None or player.status in ("left", "removed"):
        raise Refusal(Why.NOT_SEATED)
    visit.hand.tell(None)
    await visit.hand.answer(ask.reply, in_place=in_place)
