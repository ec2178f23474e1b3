"""Playing: the hand's buttons, UNO! and Catch!, and bringing back the hand or the table."""

import contextlib
from collections.abc import Awaitable, Callable

from bot.engine.cards import COLOURS, FACES, WILDS
from bot.engine.legal import swaps
from bot.engine.moves import Foul, Move
from bot.i18n import N_
from bot.storage import StorageError
from bot.tables import turns
from bot.tables.refusals import Refusal, Why
from bot.tables.view import seen_by
from bot.ui.components import plain
from bot.ui.refusals import worded
from bot.ui.screens import notices
from bot.ui.screens.table import table as table_screen
from cogs.ask import Ask, Seat
from cogs.cog import Cog

cog = Cog()

Deed = Callable[[Seat], Awaitable[str | None]]


@cog.command("uno hand", N_("Bring your cards to the bottom of the channel"))
async def hand(ask: Ask) -> None:
    await _show_hand(ask, await ask.table_here())


@cog.tap("hand")
async def my_hand(ask: Ask, match: str) -> None:
    await _show_hand(ask, await _seat(ask, match))


@cog.command("uno table", N_("Bring the table to the bottom of the channel"))
async def table(ask: Ask) -> None:
    seat = await ask.table_here()
    match, board = seat.table.match, seat.scene.board
    # Moving the table would take the reaction from under a thumb, or let an onlooker get in the players' way.
    if match.deal and (board.pinned or not (board.buried or match.find(ask.user) in match.present)):
        await ask.reply.send(table_screen(ask.fmt, seen_by(match), buttons=False))
        return
    await board.answer(ask.reply)
    if ask.reply.thinking or not ask.reply.answered:
        await ask.tell(ask.fmt.say("The table is on its way."))


@cog.tap("play")
async def play(ask: Ask, match: str, turn: str, card: str, choice: str = "") -> None:
    async def first_tap(seat: Seat) -> None:
        now = seat.table.match
        own = turns.seat_of(now, ask.user)
        if card not in FACES or not (card in WILDS or swaps(now.dealt.hand, own, card)):
            await _move(ask, seat, turn, Move(own, "play", card))
            return
        others = [other for other in now.dealt.hand.seats if other != own]
        trial = (
            Move(own, "play", card, COLOURS[0]) if card in WILDS else Move(own, "play", card, None, others[0])
        )
        if card in WILDS or len(others) > 1:
            turns.checked(now, ask.user, int(turn), trial)
            seat.hand.step = card
        else:
            await _move(ask, seat, turn, trial)

    move = Move(0, "play", card, None, int(choice)) if choice.isdecimal() else Move(0, "play", card, choice)
    await _on_hand(ask, match, (lambda seat: _move(ask, seat, turn, move)) if choice else first_tap)


@cog.tap("draw")
async def draw(ask: Ask, match: str, turn: str) -> None:
    await _on_hand(ask, match, lambda seat: _move(ask, seat, turn, Move(0, "draw")))


@cog.tap("pass")
async def keep(ask: Ask, match: str, turn: str) -> None:
    await _on_hand(ask, match, lambda seat: _move(ask, seat, turn, Move(0, "pass")))


@cog.tap("challenge")
async def challenge(ask: Ask, match: str, turn: str) -> None:
    await _on_hand(ask, match, lambda seat: _move(ask, seat, turn, Move(0, "challenge")))


@cog.tap("colour")
async def name_colour(ask: Ask, match: str, turn: str, colour: str) -> None:
    await _on_hand(ask, match, lambda seat: _move(ask, seat, turn, Move(0, "colour", None, colour)))


@cog.tap("back")
async def back(ask: Ask, match: str) -> None:
    async def close_step(seat: Seat) -> None:
        seat.hand.step = None

    await _on_hand(ask, match, close_step)


@cog.tap("uno")
async def call(ask: Ask, match: str) -> None:
    async def deed(seat: Seat) -> str | None:
        await seat.table.act(turns.call, ask.user)
        return None

    await _on_either(ask, match, deed)


@cog.tap("catch")
async def catch(ask: Ask, match: str) -> None:
    async def deed(seat: Seat) -> str | None:
        await seat.table.catch(ask.user)
        return None

    await _on_either(ask, match, deed)


async def _move(ask: Ask, seat: Seat, turn: str, move: Move) -> None:
    await seat.table.act(turns.tap, ask.user, int(turn), move)
    seat.hand.step = None


async def _on_either(ask: Ask, match: str, deed: Deed) -> None:
    """UNO! and Catch! are on the table as well as in the hand."""
    if ask.in_private:
        await _on_hand(ask, match, deed)
    elif words := await deed(await ask.table(match)):
        await ask.tell(words)


async def _on_hand(ask: Ask, match: str, deed: Deed) -> None:
    """Whatever comes of it, the answer is the current hand, so that nothing buries it."""
    try:
        seat = await _seat(ask, match)
    except Refusal as refusal:
        await ask.reply.update(plain(worded(ask.fmt, refusal.why)))
        return
    try:
        if seat.table.match.id != int(match):
            raise Refusal(Why.STALE)
        notice = await deed(seat)
    except Refusal as refusal:
        # The hand itself says so, in these cases.
        evident = refusal.why in (Why.NOT_SEATED, Why.PAUSED, Foul.HAND_OVER)
        notice = None if evident else worded(ask.fmt, refusal.why)
    seat.hand.tell(notice)
    try:
        await seat.hand.answer(ask.reply, in_place=True)
    finally:
        if seat.table.match.exposure:
            # The move is saved either way; failing here only leaves the clock a little generous.
            with contextlib.suppress(StorageError):
                await seat.table.act(turns.answered, ask.user)


async def _seat(ask: Ask, match: str) -> Seat:
    """A hand left over from an earlier match leads to the asker's hand in the present one."""
    try:
        return await ask.table(match)
    except Refusal:
        table = await ask.tables.at(ask.channel)
        if table is None or table.match.find(ask.user) not in table.match.present:
            raise
        return await ask.visit(table)


async def _show_hand(ask: Ask, seat: Seat) -> None:
    match = seat.table.match
    player = match.find(ask.user)
    if player is None or player.status in ("left", "removed"):
        await ask.reply.send(
            notices.offer_seat(ask.fmt, seen_by(match), ask.user, worded(ask.fmt, Why.NOT_SEATED))
        )
    else:
        seat.hand.tell(None)
        await seat.hand.answer(ask.reply, in_place=False)
