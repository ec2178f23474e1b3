"""The strongest player: a learned network scores each legal move, given what the history reveals."""

import math
from importlib.resources import files
from random import Random

import msgspec

from bot.engine.view import View
from bot.players.features import Situation
from bot.players.network import Layer, Network
from bot.players.ranking import Ranked, ranked

# Left free, the network learns to draw most of the deck and go out in one run. That wins, and is no fun.
HOLDS_BACK_BELOW = 8
# The least and the most chance of a challenge: a player who never or always makes one is easy to exploit.
_CHALLENGES = (0.05, 0.9)

# Loaded on import, so that no move waits for the disk.
NETWORK = Network(
    msgspec.json.decode(files("bot.players").joinpath("weights.json").read_bytes(), type=list[Layer])
)


def rank(view: View, rng: Random) -> list[Ranked]:
    moves = view.legal
    if len(view.cards) >= HOLDS_BACK_BELOW and not view.owed and _has_honest_play(view):
        moves = tuple(move for move in moves if move.kind == "play")
    if len(moves) == 1:
        return ranked(view, {}, moves[0])
    situation = Situation(view)
    scores = dict(zip(moves, NETWORK.scores(situation.table(), map(situation.after, moves)), strict=True))
    gambles = [move for move in moves if move.kind == "challenge" or view.bluffs(move)]
    safe = max((move for move in moves if move not in gambles), key=scores.__getitem__)
    if not gambles:
        return ranked(view, scores, safe)
    # Bluffs and challenges are left to chance, at the network's odds, so that people cannot read them.
    gamble = max(gambles, key=scores.__getitem__)
    chance = (1 + math.tanh((scores[gamble] - scores[safe]) / 2)) / 2
    if gamble.kind == "challenge":
        chance = min(max(chance, _CHALLENGES[0]), _CHALLENGES[1])
    return ranked(view, scores, gamble if rng.random() < chance else safe)


def _has_honest_play(view: View) -> bool:
    return any(move.kind == "play" and not view.bluffs(move) for move in view.legal)
