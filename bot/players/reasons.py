"""A fact of the position that speaks for one move against others.

The computer has scores and no reasons, so a reason is found afterwards. It is always true, and need not be
what tipped the score.
"""

from collections import Counter
from collections.abc import Callable, Sequence
from typing import Literal, NamedTuple

from bot.engine.cards import Card, Cards, Colour
from bot.engine.moves import Move
from bot.engine.view import View
from bot.players.outcomes import MoveOutcome, outcome_of
from bot.players.seating import count, others

ReasonKind = Literal[
    "only_move",
    "only_card",  # no other card can be played
    "goes_out",
    "takes_place",  # under `play_on`, it goes out after someone else has
    "jumps_in",
    "stays_out",  # jumping in would trade the seat's cards for more
    "passes_on",  # the `cards` that are owed
    "suspects",  # `seat`, who holds `cards`, may have bluffed
    "no_risk",  # a wrong challenge costs more
    "spares_self",  # `card` would hit its own player
    "soonest",  # no colour has been seen less than `colour`
    "swaps",  # it gets the `cards` of `seat`, which are fewer than it gives
    "keeps_hand",  # playing `card` would trade the seat's cards for more
    "discards",  # so many `cards` at once
    "runs_on",  # under `multiples`, with `cards` more of that number
    "knocks_out",  # `seat`, who holds `cards`, unless they pass it on
    "hits",  # `seat`, who holds `cards`
    "turns_away",  # from `seat`, who holds `cards`, to one who holds more
    "plays_again",
    "lacked",  # `seat` plays next, and last drew on `colour`
    "longest",  # it keeps more `cards` of `colour` than of any other
    "follows",  # it keeps `cards` of `colour`
    "honest",  # `card` would be a bluff
    "saves",  # `card`
    "points",  # it sheds more of them than `card` would
    "sheds",  # a card, which leaves `cards`
    "judgement",  # none of these tells it from the others
]
_CLOSE = 3  # cards from going out


class Reason(NamedTuple):
    """Why a move is good. `ReasonKind` says which of the other fields each kind fills in."""

    kind: ReasonKind
    cards: int = 0
    seat: int | None = None
    colour: Colour | None = None
    card: Card | None = None


def reason_for(view: View, move: Move, rivals: Sequence[Move]) -> Reason:
    """The weightiest fact that sets the move apart from one of its rivals."""
    own, theirs = outcome_of(view, move), [outcome_of(view, rival) for rival in rivals]
    if own.goes_out:
        return Reason("takes_place" if view.out else "goes_out")
    if not rivals:
        return Reason("only_move" if view.turn == view.seat else "jumps_in")
    found = (reason for fact in _FACTS for rival in theirs if (reason := fact(view, own, rival)))
    return next(found, Reason("judgement"))


# Each fact below is the reason that it gives for `own` against `rival`, or None if it does not hold.


def _owing(view: View, own: MoveOutcome, rival: MoveOutcome) -> Reason | None:
    if view.owed and own.victim is not None and rival.victim is None:
        return Reason("passes_on", view.owed)
    if own.move.kind == "challenge" and view.challengeable is not None:
        return Reason("suspects", count(view, view.challengeable), view.challengeable)
    return Reason("no_risk") if (own.move.kind, rival.move.kind) == ("draw", "challenge") else None


def _spares_self(view: View, own: MoveOutcome, rival: MoveOutcome) -> Reason | None:
    return Reason("spares_self", card=rival.move.card) if rival.backfires and not own.backfires else None


def _roulette(view: View, own: MoveOutcome, rival: MoveOutcome) -> Reason | None:
    if not (view.until_colour and own.move.colour and rival.move.colour):
        return None
    seen = _by_colour(view, view.discard + view.cards)
    least = min(seen[colour] for colour in view.deck.colours)
    fits = least == seen[own.move.colour] < seen[rival.move.colour]
    return Reason("soonest", colour=own.move.colour) if fits else None


def _fewer_cards(view: View, own: MoveOutcome, rival: MoveOutcome) -> Reason | None:
    left = _left(view, own)
    if left >= _left(view, rival):
        return None
    if own.giver is not None:
        return Reason("swaps", left, own.giver) if left < len(own.rest) else None
    if (going := len(view.cards) - left) > 1:
        return Reason("discards", going)
    worse = _left(view, rival) > len(rival.rest)
    return Reason("keeps_hand", card=rival.move.card) if worse else None


def _runs_on(view: View, own: MoveOutcome, rival: MoveOutcome) -> Reason | None:
    return Reason("runs_on", len(own.run)) if len(own.run) > len(rival.run) else None


def _hits(view: View, own: MoveOutcome, rival: MoveOutcome) -> Reason | None:
    if own.victim is None or own.victim == rival.victim:
        return None
    return Reason("hits", count(view, own.victim), own.victim)


def _knocks_out(view: View, own: MoveOutcome, rival: MoveOutcome) -> Reason | None:
    def knocks_out(after: MoveOutcome) -> bool:
        if after.victim is None or after.face is None or view.deck.knock_out is None:
            return False
        return count(view, after.victim) + view.owed + after.face.draws >= view.deck.knock_out

    if own.victim is None or not knocks_out(own) or knocks_out(rival):
        return None
    return Reason("knocks_out", count(view, own.victim), own.victim)


def _stops_a_leader(view: View, own: MoveOutcome, rival: MoveOutcome) -> Reason | None:
    reason = _hits(view, own, rival) or _turns_away(view, own, rival)
    return reason if reason and reason.cards <= _CLOSE else None


def _turns_away(view: View, own: MoveOutcome, rival: MoveOutcome) -> Reason | None:
    ahead = others(view)[0]
    if own.follower is None or rival.follower != ahead or count(view, own.follower) <= count(view, ahead):
        return None
    return Reason("turns_away", count(view, ahead), ahead)


def _plays_again(view: View, own: MoveOutcome, rival: MoveOutcome) -> Reason | None:
    mine, theirs = (bool(each.face and each.face.effect == "skip_everyone") for each in (own, rival))
    return Reason("plays_again") if mine and not theirs else None


def _lacked(view: View, own: MoveOutcome, rival: MoveOutcome) -> Reason | None:
    if own.follower is None or own.giver is not None or rival.colour in (None, own.colour):
        return None
    fits = own.colour and own.colour == _last_drew_on(view, own.follower)
    return Reason("lacked", seat=own.follower, colour=own.colour) if fits else None


def _colour_kept(view: View, own: MoveOutcome, rival: MoveOutcome) -> Reason | None:
    if not (own.colour and rival.colour and own.keeps_rest) or own.colour == rival.colour:
        return None
    held = _by_colour(view, own.rest)
    kept = held.pop(own.colour, 0)
    if kept <= _by_colour(view, rival.rest)[rival.colour]:
        return None
    return Reason("longest" if kept > max(held.values(), default=0) else "follows", kept, colour=own.colour)


def _saves(view: View, own: MoveOutcome, rival: MoveOutcome) -> Reason | None:
    card, limit = rival.move.card, view.deck.knock_out
    if card is None or card == own.move.card or card not in own.rest or not own.keeps_rest:
        return None
    if own.move.kind == "draw" and limit and (not view.owed or len(view.cards) + view.owed >= limit):
        return None  # there may be no later
    return Reason("saves", card=card) if own.face is None or view.deck.face(card).effect != "number" else None


def _saves_a_wild(view: View, own: MoveOutcome, rival: MoveOutcome) -> Reason | None:
    if view.bluffs(rival.move) and not view.bluffs(own.move):
        return Reason("honest", card=rival.move.card)
    return _saves(view, own, rival) if rival.face and rival.face.wild else None


def _points(view: View, own: MoveOutcome, rival: MoveOutcome) -> Reason | None:
    if not (own.face and rival.face and own.keeps_rest and rival.keeps_rest):
        return None
    more = view.deck.points(own.rest) < view.deck.points(rival.rest)
    return Reason("points", card=rival.move.card) if more else None


def _plays_at_all(view: View, own: MoveOutcome, rival: MoveOutcome) -> Reason | None:
    fits = own.face and not rival.face and own.giver is None and not own.backfires
    return Reason("sheds", len(own.rest)) if fits else None


_FACTS: tuple[Callable[[View, MoveOutcome, MoveOutcome], Reason | None], ...] = (
    _knocks_out,
    _owing,
    _spares_self,
    _roulette,
    _fewer_cards,
    _stops_a_leader,
    _runs_on,
    _lacked,
    _colour_kept,
    _saves_a_wild,
    _plays_at_all,
    _plays_again,
    _hits,
    _turns_away,
    _saves,
    _points,
)


def _left(view: View, after: MoveOutcome) -> int:
    return len(after.rest) if after.giver is None else count(view, after.giver)


def _by_colour(view: View, cards: Cards) -> Counter[Colour]:
    return Counter(colour for card in cards if (colour := view.deck.face(card).colour))


def _last_drew_on(view: View, seat: int) -> Colour | None:
    """None if the seat has since had other cards, or kept a card that fitted."""
    for event in reversed(view.history):
        if event.kind in ("swap", "rotate", "flip"):
            break
        if event.seat == seat and event.kind in ("draw", "take", "penalty", "advice", "roulette", "pass"):
            return event.colour if event.kind == "draw" else None
    return None
