"""The strongest player: each deck's network scores the legal moves, given what the view reveals."""

import math
from importlib.resources import files
from random import Random

import msgspec

from bot.engine.decks import DECKS, DeckName
from bot.engine.moves import Move
from bot.engine.view import View
from bot.players.deck_features import DeckFeatures
from bot.players.features import StandardFeatures
from bot.players.knockouts import survivable
from bot.players.network import Layer, Network
from bot.players.outcomes import endings
from bot.players.ranking import Ranked, ranked

# Left free, the network learns to draw most of the deck and go out in one run. That wins, and is no fun.
HOLDS_BACK_BELOW = 8
# The least and the most chance of a challenge: a player who never or always makes one is easy to exploit.
_CHALLENGES = (0.05, 0.9)
# How far a move that wins the hand is put ahead of the rest.
_WINNING_LEAD = 20


def layers_of(deck: DeckName) -> list[Layer]:
    weights = files("bot.players") / "weights" / f"{deck}.json"
    return msgspec.json.decode(weights.read_bytes(), type=list[Layer])


# Loaded on import, so that no move waits for the disk.
NETWORKS = {deck: Network(layers_of(deck)) for deck in DECKS}


def rank(view: View, rng: Random) -> list[Ranked]:
    """By the network's scores. Only a bluff or a challenge is left to chance."""
    moves = survivable(view)
    if plays_by_rule(view) and _has_honest_play(view):
        moves = tuple(move for move in moves if move.kind == "play")
    if len(moves) == 1:
        return ranked(view, {}, moves[0])
    scores = _scores(view, moves)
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


def plays_by_rule(view: View) -> bool:
    """Whether it plays a card if it honestly can: in a run, or with a long hand and no knock-out."""
    long_hand = len(view.cards) >= HOLDS_BACK_BELOW and view.deck.knock_out is None
    return view.in_run or (long_hand and not view.owed)


def _scores(view: View, moves: tuple[Move, ...]) -> dict[Move, float]:
    standard = view.rules.deck == "standard"
    features = StandardFeatures(view) if standard else DeckFeatures(view)
    ends = {move: endings(view, move) for move in moves}
    distinct = list(dict.fromkeys(end for each in ends.values() for end in each))
    rows = [features.after(last, rest) for last, rest in distinct]
    scores = dict(zip(distinct, NETWORKS[view.rules.deck].scores(features.table(), rows), strict=True))
    if not standard:
        # In training a winning move was always made, so these networks have no score for one.
        winning = max(scores.values()) + _WINNING_LEAD
        scores |= {(last, rest): winning for last, rest in distinct if not rest}
    return {move: max(scores[end] for end in ends[move]) for move in moves}


def _has_honest_play(view: View) -> bool:
    return any(move.kind == "play" and not view.bluffs(move) for move in view.legal)
