"""What a finished hand does to the match."""

from msgspec import Struct

from bot.engine.hand import Hand


class Outcome(Struct, frozen=True):
    """The totals after a hand, who won it, and who has won the match or is out of it."""

    scores: tuple[int, ...]
    winners: tuple[int, ...] = ()  # whoever went out, and any partner
    points: int = 0  # the opponents' cards, and the bonus
    eliminated: tuple[int, ...] = ()
    champions: tuple[int, ...] = ()
    bonus: int = 0  # for the seats knocked out


def outcome(hand: Hand) -> Outcome:
    """Score the hand. While it goes on, the totals are those before it."""
    winner, rules = hand.winner, hand.rules
    if winner is None:
        return Outcome(hand.scores)
    partner = rules.partner(winner, len(hand.cards))
    winners = (winner,) if partner is None else tuple(sorted((winner, partner)))
    left = {seat: hand.deck.points(hand.held(seat)) for seat in hand.seats if seat not in winners}

    if rules.mode == "elimination":
        scores = tuple(score + left.get(seat, 0) for seat, score in enumerate(hand.scores))
        out = tuple(seat for seat in left if scores[seat] >= rules.target)
        return Outcome(scores, winners, sum(left.values()), out, winners if len(out) == len(left) else ())

    bonus = hand.deck.knock_out_points * len(hand.knocked_out)
    won = sum(left.values()) + hand.deck.points(hand.forfeit) + bonus
    scores = tuple(score + won * (seat in winners) for seat, score in enumerate(hand.scores))
    over = not (left or hand.knocked_out) or any(scores[seat] >= rules.target for seat in winners)
    return Outcome(scores, winners, won, (), winners if over else (), bonus)
