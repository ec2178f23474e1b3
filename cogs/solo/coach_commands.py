"""The buttons Hint, in play, and Review, on a finished hand."""

from collections.abc import Collection, Sequence

from discord.ext import commands

from bot.engine.position import read_position
from bot.storage import HandReport
from bot.tables import solo
from bot.ui import links
from bot.ui.ask import Ask, Declined
from bot.ui.components import Item
from bot.ui.namesakes import Names
from bot.ui.router import on_tap
from cogs.match import AskHint, Visits
from cogs.solo.coaching import Coach
from cogs.solo.queries.hands import Replays, SoloHands
from cogs.solo.screens.ending import next_button
from cogs.solo.screens.review import LONGEST_NAME, review_screen, suggestion


class CoachingCog(commands.Cog):
    """Answers Hint and Review."""

    def __init__(self, visits: Visits, hands: SoloHands, replays: Replays) -> None:
        self.visits, self._hands, self._replays = visits, hands, replays
        self.coach = Coach()

    @on_tap(AskHint)
    async def hint(self, ask: Ask, tap: AskHint) -> None:
        """A tap that comes too late only brings the hand up to date."""
        if (visit := await self.visits.from_hand(ask, tap)) is None:
            return
        match, notice = visit.match, None
        seat = visit.view.dealt.seen.seat if match.deal else None
        if match.with_hints and match.on_turn and seat is not None:
            try:
                hint = await self.coach.hint(ask.user, match.dealt.view(seat), fmt=ask.fmt)
            except Declined as declined:
                notice = str(declined)
            else:
                # Saved first, or a daily deal could hide that it had help.
                await visit.table.act(solo.hinted, match.turn)
                visit.hand.suggest(suggestion(hint), match)
        visit.hand.tell(notice)
        await visit.hand.answer(ask.reply, in_place=ask.in_private)

    @on_tap(links.Review)
    async def review(self, ask: Ask, tap: links.Review) -> None:
        alone = await self._hands.report(tap.match, ask.user, ask.standings)
        if alone and alone.position:
            names = [ask.fmt.say("You"), *solo.computer_names(alone.computers, alone.rung)]
            await self._show_review(
                ask, alone.position, solo.SEAT, 1, names, then=next_button(ask.fmt, alone)
            )
            return
        hand = await ask.store.history.hand(ask.standings, tap.match, tap.number)
        replay = await self._replays.secret(ask.standings, tap.match, tap.number)
        if hand is None or replay is None:
            raise Declined(ask.fmt.say("That hand is no longer in the history."))
        if ask.user not in hand.seats:
            raise Declined(ask.fmt.say("You did not play that hand. A review is of your own moves."))
        # The position does not say when the seat changed hands, and its later cards were never theirs to see.
        if ask.user in hand.left and read_position(replay.position).rules.mode == "pairs":
            raise Declined(ask.fmt.say("A computer took over your seat in that hand, so it has no review."))
        seat, names = hand.seats[ask.user], _names(ask, hand)
        await self._show_review(ask, replay.position, seat, hand.number, names, replay.unchosen)

    async def _show_review(
        self,
        ask: Ask,
        line: str,
        seat: int,
        number: int,
        names: Sequence[str],
        skip: Collection[int] = (),
        then: Item | None = None,
    ) -> None:
        """In a message of its own, so that whatever led here stays."""
        findings = await self.coach.review(ask.user, line, seat, skip, fmt=ask.fmt)
        await ask.reply.send(review_screen(ask.fmt, findings, number, names, then))


def _names(ask: Ask, hand: HandReport) -> list[str]:
    """Each seat goes by whoever was dealt into it."""
    names = Names(ask.fmt, hand.names)
    dealt = {seat: player for player, seat in reversed(hand.seats.items())}
    return [names.name(dealt[seat], LONGEST_NAME) for seat in sorted(dealt)]
