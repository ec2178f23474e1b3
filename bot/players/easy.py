"""A loose player: any card that fits, with little thought for what comes next."""

from random import Random

from bot.engine.moves import Move
from bot.engine.view import View
from bot.players.ranking import Ranked, ranked

_BLUFF, _CHALLENGE = 0.25, 0.15


def rank(view: View, rng: Random) -> list[Ranked]:
    """A card picked at random, then the other cards, then the moves that play none."""
    return ranked(view, {move: 0 for move in view.legal if move.card}, _choose(view, rng))


def _choose(view: View, rng: Random) -> Move:
    moves = {move.kind: move for move in view.legal}
    if "challenge" in moves and rng.random() < _CHALLENGE:
        return moves["challenge"]
    plays = [move for move in view.legal if move.kind in ("play", "colour")]
    if view.bluff and rng.random() >= _BLUFF:
        plays = [move for move in plays if not view.bluffs(move)]
    if not plays:
        return moves.get("draw") or moves["pass"]
    card = rng.choice(list(dict.fromkeys(move.card for move in plays)))
    plays = [move for move in plays if move.card == card]
    held = {view.deck.face(each).colour for each in view.cards} - {None}
    return rng.choice([move for move in plays if move.colour in held] or plays)
