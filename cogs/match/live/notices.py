"""What a match's ballot and ping show: the open votes, and the mention of a player who is slow to move."""

from bot.clock import now
from bot.delivery.message import NotYet, Wanted
from bot.tables.clocks import ping_time
from bot.tables.match import Match
from bot.tables.public import Player
from bot.tables.view import seen_by
from bot.ui.choices import Choices
from cogs.match.screens import notices

_EARLY = 0.01


async def ballot(choices: Choices, match: Match) -> Wanted | None:
    """Each new vote brings it down to the bottom of the channel."""
    if not match.votes:
        return None
    return Wanted(notices.ballot(await choices.public_formatter(match), seen_by(match)), str(match.last_vote))


async def ping(choices: Choices, match: Match, wait: float, sent_for: str | None) -> Wanted | NotYet | None:
    """One for a turn, after the `wait`. After Resume the same turn goes on, and gets another."""
    if (player := slow_player(match)) is None:
        return None
    turn = f"{match.sitting} {match.turn}"
    if sent_for == turn:
        return Wanted(None, turn)
    if wait > _EARLY:
        return NotYet(wait)
    if not (await choices.members.get(player.id)).pings:
        return None
    return Wanted(notices.ping(await choices.public_formatter(match), seen_by(match), player), turn)


def until_ping(match: Match, *, sees_hand: bool) -> float:
    """Someone whose hand cannot be kept current has no other way to know that it is their turn."""
    return ping_time(match) - now() if sees_hand else 0


def slow_player(match: Match) -> Player | None:
    """The person on turn, if they have yet to do anything."""
    player = match.on_turn
    if player is None or player.played_by or (match.dealt.hand.drawn and not player.auto_draw):
        return None
    return None if match.exposure and match.exposure.held else player
