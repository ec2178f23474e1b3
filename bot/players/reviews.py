"""The turns of a finished hand at which the computer clearly preferred another move."""

import math
from collections import deque
from collections.abc import Collection, Iterator
from typing import NamedTuple

from msgspec.structs import replace

from bot.engine.events import Event
from bot.engine.hand import Hand
from bot.engine.legal import legal_moves
from bot.engine.moves import Move
from bot.engine.position import Position, read_position
from bot.engine.replay import stepped
from bot.engine.view import View, view
from bot.players.hard import plays_by_rule
from bot.players.hints import likeliest
from bot.players.history import REMEMBERED_EVENTS
from bot.players.knockouts import survivable
from bot.players.reasons import Reason, reason_for

MOST_LESSONS = 3
# These two bound the work.
MOST_WEIGHED, MOST_REPLAYED = 80, 10_000
# The lead in each network's score at which its advice is shown to gain. See docs/computers.md.
_CLEAR_LEAD = {"standard": 6, "flip": 8, "no_mercy": 8}


class Lesson(NamedTuple):
    """One move that the review faults, and what the computer preferred."""

    turn: int  # the seat's own turns, from 1
    seen: View  # as the seat saw it then, without the history
    made: Move
    preferred: Move
    reason: Reason


class Findings(NamedTuple):
    """The review of one seat's hand."""

    lessons: tuple[Lesson, ...]  # in the order of play
    weighed: int  # the seat's moves that offered a choice
    whole: bool  # False if the hand was too long to weigh them all


class _Step(NamedTuple):
    """One move of a replayed hand."""

    place: int  # among the moves
    before: Hand
    events: int  # how many came before it
    move: Move


def review(line: str, seat: int, skip: Collection[int] = ()) -> Findings:
    """Review a hand in the replay notation. `skip` has the indexes of moves that were made for the player."""
    position, skipped = read_position(line), frozenset(skip)
    history: list[Event] = []
    choices: deque[tuple[int, _Step]] = deque(maxlen=MOST_WEIGHED)
    turn = total = last_stop = 0
    # Plays that went out with no move by anyone else in between cannot be bettered. They start here.
    winning_run = len(position.moves)
    for step in _replayed(position, history):
        hand, move = step.before, step.move
        own = move.seat == seat == hand.turn and move.kind in ("play", "draw", "pass", "challenge", "colour")
        turn += own and _starts_turn(hand, seat, history[step.events - 1 : step.events])
        if own and step.place not in skipped and len(legal_moves(hand, seat)) > 1:
            choices.append((turn, step))
            total += 1
        if move.kind != "uno" and not (own and move.kind == "play"):
            last_stop = step.place + 1
        if any(event.kind in ("win", "out") and event.seat == seat for event in history[step.events :]):
            winning_run = last_stop
            break

    found: dict[tuple[Move, Move], tuple[float, int, Lesson]] = {}
    for number, step in choices:
        seen = view(step.before, seat, history[max(0, step.events - REMEMBERED_EVENTS) : step.events])
        better, lead = preferred_to(seen, step.move)
        # The same slip, turn after turn, is one lesson.
        known = found.get((step.move, better), (0,))[0]
        if lead >= 1 and lead > known and step.place < winning_run:
            reason = reason_for(seen, better, [step.move])
            lesson = Lesson(number, replace(seen, history=()), step.move, better, reason)
            found[step.move, better] = lead, step.place, lesson
    clearest = sorted(found.values(), key=lambda each: -each[0])[:MOST_LESSONS]
    lessons = tuple(lesson for _, _, lesson in sorted(clearest, key=lambda each: each[1]))
    return Findings(lessons, len(choices), total == len(choices) and len(position.moves) <= MOST_REPLAYED)


def preferred_to(seen: View, made: Move) -> tuple[Move, float]:
    """The computer's move, and its lead over the one made: 1 or more is clear."""
    # The computer leaves bluffs and challenges to chance, so it neither faults nor urges one.
    ranking = {
        move: preference
        for move, preference in likeliest(seen)
        if move.kind != "challenge" and not seen.bluffs(move)
    }
    if made not in ranking:
        return made, 0
    best = next(iter(ranking))
    # In these two cases the computer plays by rule, and has no score for the move made.
    if made not in survivable(seen):
        return best, math.inf
    if plays_by_rule(seen) and best.card and not made.card:
        return best, float(best.card not in seen.deck.wilds)
    return best, (ranking[best] - ranking[made]) / _CLEAR_LEAD[seen.rules.deck]


def _starts_turn(hand: Hand, seat: int, last: list[Event]) -> bool:
    named = any(event.kind == "colour" and event.seat == seat for event in last)
    return hand.drawn is None and not hand.flipped and not hand.in_run and not named


def _replayed(position: Position, history: list[Event]) -> Iterator[_Step]:
    """Each move that was allowed. What happens is added to `history`."""
    _, turned_up, steps = stepped(replace(position, moves=position.moves[:MOST_REPLAYED]))
    history += turned_up
    for step in steps:
        known = len(history)
        history += step.events
        yield _Step(step.number, step.before, known, step.move)
