"""One hand or one match between computers, with the calls, catches and jump-ins that a table would time."""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from msgspec.structs import replace

from bot import players
from bot.engine.deal import deal
from bot.engine.events import Event
from bot.engine.hand import Hand
from bot.engine.legal import legal_moves
from bot.engine.moves import Move
from bot.engine.play import apply
from bot.engine.rules import Rules
from bot.engine.scoring import outcome
from bot.engine.view import view
from bot.simulate import yardsticks

_YARDSTICKS = {"random": yardsticks.random, "rule": yardsticks.rule}
_LEVELS: dict[str, players.Level] = {level: level for level in players.LEVELS}
PLAYERS = (*_LEVELS, *_YARDSTICKS)

# A jump-in counts if it comes before the seat on turn would have moved.
_TURN_SECONDS = (1.0, 3.0)


class Simulation(NamedTuple):
    """Who plays, and by which rules. With `matches` each game is a whole match, and otherwise one hand."""

    players: tuple[str, ...]
    rules: Rules
    seed: int
    matches: bool = False
    bluffs: bool = True


class Game(NamedTuple):
    """How one simulated hand or match came out."""

    winners: list[int]  # places in `Simulation.players`
    hands: int
    moves: int


def play_game(simulation: Simulation, number: int) -> Game:
    """The hand or match with this number, which depends on nothing but the simulation and the number."""
    rng = Random(f"{simulation.seed} {number}")
    seated = list(range(len(simulation.players)))
    scores, dealer = (0,) * len(seated), number % len(seated)
    hands = moves = 0
    while True:
        hand, history = deal(simulation.rules, scores, dealer, rng.shuffle)
        names = [simulation.players[place] for place in seated]
        while hand.winner is None:
            hand = _step(hand, history, names, simulation.bluffs, rng)
            moves += 1
        hands += 1
        scored = outcome(hand)
        if winners := (scored.champions if simulation.matches else scored.winners):
            return Game([seated[seat] for seat in winners], hands, moves)
        staying = [seat for seat in range(len(seated)) if seat not in scored.eliminated]
        dealer = sum(seat <= dealer for seat in staying) % len(staying)
        seated, scores = [seated[seat] for seat in staying], tuple(scored.scores[seat] for seat in staying)


def _step(hand: Hand, history: list[Event], names: Sequence[str], bluffs: bool, rng: Random) -> Hand:
    """The hand after one move, and the call or catch that goes with it."""

    def make(move: Move) -> Hand:
        after, events = apply(hand, move, rng.shuffle)
        history.extend(events)
        return after

    move = _jump(hand, history, names, rng) or _turn(hand, history, names[hand.turn], bluffs, rng)
    hand = make(move)
    if hand.exposed is None:
        return hand
    level = _LEVELS.get(names[hand.exposed])
    if level is None or players.calls_uno(level, rng):
        return make(Move(hand.exposed, "uno"))
    catcher = _catcher(hand, names, rng)
    return hand if catcher is None else make(Move(catcher, "catch"))


def _turn(hand: Hand, history: list[Event], name: str, bluffs: bool, rng: Random) -> Move:
    """The move that the player on turn chooses."""
    if name in _YARDSTICKS:
        return _YARDSTICKS[name](view(hand, hand.turn), rng)
    seen = view(hand, hand.turn, history)
    if not bluffs:
        honest = (move for move in seen.legal if not seen.bluffs(move))
        seen = replace(seen, legal=tuple(move for move in honest if move.kind != "challenge"), bluff=False)
    return players.choose(_LEVELS[name], seen, rng)


def _jump(hand: Hand, history: list[Event], names: Sequence[str], rng: Random) -> Move | None:
    """The jump-in that comes first, if one comes before the seat on turn has moved."""
    if not hand.rules.jump_in:
        return None
    soonest, move = rng.uniform(*_TURN_SECONDS), None
    for seat in hand.seats:
        if seat != hand.turn and names[seat] in _LEVELS and legal_moves(hand, seat):
            jump = players.jump_in(_LEVELS[names[seat]], view(hand, seat, history), rng)
            if jump is not None and jump[0] < soonest:
                soonest, move = jump
    return move


def _catcher(hand: Hand, names: Sequence[str], rng: Random) -> int | None:
    """The seat that is quickest to catch the exposed player, if any notices."""
    seats = [seat for seat in hand.seats if seat != hand.exposed]
    if hand.rules.uno_call == "automatic":
        return seats[0]
    delays = {
        seat: delay
        for seat in seats
        if names[seat] in _LEVELS
        and (delay := players.catch_delay(_LEVELS[names[seat]], view(hand, seat), rng)) is not None
    }
    return min(delays, key=delays.__getitem__, default=None)
