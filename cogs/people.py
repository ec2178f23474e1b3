"""Leaving, and what takes a vote: stopping, pausing, removing a player, and advice."""

import discord
from discord import app_commands

from bot.i18n import N_
from bot.tables import votes
from bot.tables.public import VoteKind
from cogs.ask import Ask
from cogs.cog import Cog

cog = Cog()

_DONE: dict[VoteKind, str] = {
    "stop": N_("The match is stopped."),
    "pause": N_("The match is paused. `/uno start` in this channel offers to resume it."),
    "kick": N_("They are out of this match."),
    "advice": N_("The vote has passed."),
}


@cog.command("uno leave", N_("Leave the match in this channel"))
async def leave(ask: Ask) -> None:
    table = (await ask.table_here()).table
    if table.match.find(ask.user) not in table.match.present:
        table = await ask.tables.paused_at(ask.channel, ask.user) or table
    await table.act(votes.leave, ask.user)
    await ask.tell(ask.fmt.say("You left the match."))


@cog.command("uno stop", N_("End the match, if most of its players agree"))
async def stop(ask: Ask) -> None:
    await _propose(ask, "stop")


@cog.command("uno pause", N_("Pause the match for up to 30 days, if most of its players agree"))
async def pause(ask: Ask) -> None:
    await _propose(ask, "pause")


@cog.command("uno kick", N_("Remove a player from the match, if most of its players agree"))
@app_commands.describe(player=N_("Who is to go"))
async def kick(ask: Ask, player: discord.User) -> None:
    await _propose(ask, "kick", player.id)


@cog.command("uno advice", N_("Call a vote on someone who told another what to play"))
@app_commands.describe(player=N_("Who gave the advice"))
async def advice(ask: Ask, player: discord.User) -> None:
    await _propose(ask, "advice", player.id)


@cog.tap("vote")
async def vote(ask: Ask, match: str, number: str, answer: str) -> None:
    await (await ask.table(match)).table.act(votes.cast, ask.user, int(number), yes=answer == "yes")


async def _propose(ask: Ask, kind: VoteKind, about: int | None = None) -> None:
    after = await (await ask.table_here()).table.act(votes.propose, ask.person, kind, about)
    target = after.find(about) if about else None
    if any((vote.kind, vote.about) == (kind, target and target.key) for vote in after.votes):
        await ask.tell(
            ask.fmt.say("Your vote is counted. The others can vote in the channel while play goes on.")
        )
    else:
        await ask.tell(ask.fmt.say(_DONE[kind]))
