"""How the ladder's opponents choose their moves. Each has one habit that a person can notice."""

from collections.abc import Callable
from random import Random

from msgspec.structs import replace

from bot.engine.decks import Face
from bot.engine.moves import Move
from bot.engine.view import View
from bot.players import easy, hard, normal
from bot.players.knockouts import survivable
from bot.players.ranking import Ranked, ranked
from bot.players.seating import count, others

Rank = Callable[[View, Random], list[Ranked]]

# The chance that `gentle` draws a card that it does not need, for each card that it is ahead.
_DAWDLES, _MOST_DAWDLING = 0.4, 0.97
_HOARDS_UNTIL = 3  # cards in hand
_HOARDER_THINKS = 0.6  # the share of its moves that it picks as `normal` would, and not as `easy`


def gentle(view: View, rng: Random) -> list[Ranked]:
    """The further it is ahead, the likelier it is to draw when it could play. It never challenges."""
    ahead = min(count(view, seat) for seat in others(view)) - len(view.cards)
    if rng.random() < min(_MOST_DAWDLING, _DAWDLES * ahead):
        return _among(view, rng, easy.rank, lambda move: move.kind in ("draw", "pass"))
    return _among(view, rng, easy.rank, lambda move: move.kind != "challenge")


def hasty(view: View, rng: Random) -> list[Ranked]:
    """It spends every wild and action card as soon as it honestly can, the highest first."""
    return _highest_first(view, rng, easy.rank, lambda face: face.points * (face.effect != "number"))


def hoarder(view: View, rng: Random) -> list[Ranked]:
    """It draws sooner than spend a wild, until its hand is short or holds nothing else."""
    wilds = view.deck.wilds
    hoards = len(view.cards) > _HOARDS_UNTIL and not wilds.issuperset(view.cards)
    rank = normal.rank if rng.random() < _HOARDER_THINKS else easy.rank
    return _among(view, rng, rank, lambda move: not (hoards and move.card in wilds))


def bluffer(view: View, rng: Random) -> list[Ranked]:
    """It plays a +4 whenever that would be a bluff, and otherwise plays well."""
    if any(map(view.bluffs, view.legal)):
        return _among(replace(view, bluff=False), rng, normal.rank, view.bluffs)
    return hard.rank(view, rng)


def flipper(view: View, rng: Random) -> list[Ranked]:
    """It plays a Flip whenever it can."""
    return _highest_first(view, rng, normal.rank, lambda face: face.effect == "flip")


def crusher(view: View, rng: Random) -> list[Ranked]:
    """It plays its heaviest draw card first, unless that would hit itself."""
    duel = len(others(view)) == 1
    return _highest_first(
        view, rng, normal.rank, lambda face: 0 if duel and face.effect == "reverse_draw" else face.draws
    )


def _highest_first(view: View, rng: Random, rank: Rank, liking: Callable[[Face], int]) -> list[Ranked]:
    """`rank` decides among the honest plays that it likes most, or among all moves if it likes none."""
    liked = {
        move: liking(view.deck.face(move.card))
        for move in survivable(view)
        if move.card and not view.bluffs(move)
    }
    most = max(liked.values(), default=0)
    return _among(view, rng, rank, lambda move: not most or liked.get(move) == most)


def _among(view: View, rng: Random, rank: Rank, wanted: Callable[[Move], bool]) -> list[Ranked]:
    """`rank` decides among the wanted moves, or among all if there is none."""
    moves = tuple(filter(wanted, view.legal)) or view.legal
    return ranked(view, {}, moves[0] if len(moves) == 1 else rank(replace(view, legal=moves), rng)[0].move)
