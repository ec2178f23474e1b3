"""Leaving, and what takes a vote: stopping, pausing, removing a player, and advice."""

from functools import partial

import discord
from discord import Interaction, app_commands

from bot.delivery.screen import Screen
from bot.i18n import N_
from bot.tables import leaving, solo, votes
from bot.tables.public import VoteKind
from bot.tables.refusals import Refusal, Why
from bot.tables.view import MatchView
from bot.ui.ask import Ask
from bot.ui.router import on_tap
from cogs.match import ids
from cogs.match.screens import leaving as screens
from cogs.match.screens import notices
from cogs.match.screens.solo import give_up_question
from cogs.match.visits import AtTables, Visit, tell_while


class PeopleCog(AtTables):
    """The commands and buttons for leaving and for votes."""

    @app_commands.command(description=N_("Leave the match in this channel"))
    async def leave(self, interaction: Interaction) -> None:
        ask = Ask.of(interaction)
        await self._offer_to_leave(ask, await self.visits.own(ask))

    @on_tap(ids.AskToLeave)
    async def ask_to_leave(self, ask: Ask, tap: ids.AskToLeave) -> None:
        await self._offer_to_leave(ask, await self.visits.named(ask, tap.match))

    async def _offer_to_leave(self, ask: Ask, visit: Visit) -> None:
        match = visit.match
        if match.solo and solo.at_stake(match):
            draw = partial(give_up_question, ask.fmt)
            await tell_while(ask, visit.table, "leave", draw, lambda match: match.live, in_place=True)
        elif not match.solo and (match.seated(ask.user).dealt or match.paused):
            await _ask_to_confirm(ask, visit)
        else:
            await self.forfeit(ask, ids.Forfeit(match.id, "nothing"))

    @on_tap(ids.Forfeit)
    async def forfeit(self, ask: Ask, tap: ids.Forfeit) -> None:
        visit = await self.visits.named(ask, tap.match)
        after = await visit.table.act(leaving.leave_on, ask.user, tap.told)
        if after.solo:
            await visit.hand.answer(ask.reply, in_place=ask.in_private)
        elif _is_playing(visit.view):
            await _ask_to_confirm(ask, visit, again=True)
        else:
            left = partial(screens.left, ask.fmt)
            await tell_while(ask, visit.table, "leave", left, lambda m: not _is_playing(m), in_place=True)

    @on_tap(ids.ClaimWin)
    async def claim(self, ask: Ask, tap: ids.ClaimWin) -> None:
        visit = await self.visits.named(ask, tap.match)
        await visit.table.act(leaving.claim, ask.user, win=tap.outcome == "win")
        await visit.hand.answer(ask.reply, in_place=True)

    @app_commands.command(description=N_("End the match, if most of its players agree"))
    async def stop(self, interaction: Interaction) -> None:
        ask = Ask.of(interaction)
        visit = await self.visits.here(ask, or_solo=True)
        await (self._offer_to_leave(ask, visit) if visit.match.solo else self._propose(ask, "stop"))

    @app_commands.command(description=N_("Pause the match for up to 30 days, if most of its players agree"))
    async def pause(self, interaction: Interaction) -> None:
        await self._propose(Ask.of(interaction), "pause")

    @app_commands.command(description=N_("Remove a player from the match, if most of its players agree"))
    @app_commands.describe(player=N_("Who is to go"))
    async def kick(self, interaction: Interaction, player: discord.User) -> None:
        await self._propose(Ask.of(interaction), "kick", player.id)

    @app_commands.command(description=N_("Call a vote on someone who told another what to play"))
    @app_commands.describe(player=N_("Who gave the advice"))
    async def advice(self, interaction: Interaction, player: discord.User) -> None:
        await self._propose(Ask.of(interaction), "advice", player.id)

    @on_tap(ids.CastVote)
    async def vote(self, ask: Ask, tap: ids.CastVote) -> None:
        await (await self.visits.named(ask, tap.match)).table.act(
            votes.cast, ask.user, tap.number, yes=tap.answer == "yes"
        )

    @on_tap(ids.Propose)
    async def propose(self, ask: Ask, tap: ids.Propose) -> None:
        visit, about = await self.visits.named(ask, tap.match), None
        if tap.kind in ("kick", "advice"):
            if not (ask.values and ask.values[0].isdecimal()):
                raise Refusal(Why.THEY_ARE_NOT_SEATED)
            about = int(ask.values[0])
        if visit.match.solo:
            await self._offer_to_leave(ask, visit)
        else:
            await self._propose(ask, tap.kind, about, visit)

    async def _propose(
        self, ask: Ask, kind: VoteKind, about: int | None = None, visit: Visit | None = None
    ) -> None:
        visit = visit or await self.visits.here(ask)
        after = await visit.table.act(votes.propose, ask.person, kind, about)
        target = after.find(about) if about else None
        number = next(
            (v.number for v in after.votes if (v.kind, v.about) == (kind, target and target.key)), 0
        )

        def holds(match: MatchView) -> bool:
            if number:
                return any(vote.number == number for vote in match.votes)
            return kind != "pause" or match.paused

        draw = partial(notices.voted if number else notices.carried, ask.fmt, kind)
        await tell_while(ask, visit.table, f"vote {kind} {about}", draw, holds, in_place=True)


async def _ask_to_confirm(ask: Ask, visit: Visit, *, again: bool = False) -> None:
    """If what leaving costs changes, so does the question."""
    fmt, asked = ask.fmt, leaving.terms(visit.match, visit.match.seated(ask.user))

    def draw(match: MatchView) -> Screen:
        assert match.viewer is not None
        return screens.question(fmt, match, again=again or leaving.terms(match, match.viewer) != asked)

    await tell_while(ask, visit.table, "leave", draw, _is_playing, in_place=True)


def _is_playing(match: MatchView) -> bool:
    return match.phase != "over" and match.viewer in match.present
