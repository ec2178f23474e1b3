"""A move in Flip or No Mercy, and the position that it leads to, as the numbers that the network reads.

The weights fit these numbers in this order, and training/decks/features.h computes the same ones.
"""

from typing import get_args

from bot.engine.cards import Card, Cards, Colour
from bot.engine.decks import Effect
from bot.engine.moves import Move
from bot.engine.view import View
from bot.players.cardsets import CardSet
from bot.players.decksets import DeckSets, side_down, side_up
from bot.players.features import LARGEST
from bot.players.history import remembered
from bot.players.holdings import Holding, last_flip, other_hands, unseen_cards
from bot.players.outcomes import left_after
from bot.players.seating import others, own_seat, partner

_EFFECTS: tuple[Effect, ...] = get_args(Effect)
_KEEP_THE_TURN_OF_TWO = ("skip_everyone", "skip", "reverse", "draw", "draw_colour")
_LONGEST_RUN, _LONGEST_HAND = 5, 30


class DeckFeatures:
    """Describes the moves of one view."""

    def __init__(self, view: View) -> None:
        self._view, self._seat, self._partner = view, own_seat(view), partner(view)
        self._up, self._ring = side_up(view), others(view)
        self._duel = len(self._ring) == 1
        self._unseen = unseen_cards(view)
        self._hands = other_hands(view, self._unseen)
        self._next_drawn = side_down(view).copies[view.draw_back] if view.draw_back else 0
        self._suspicion = self._chance_of_bluff()
        self._kept: dict[Cards, Holding] = {}

    def table(self) -> list[float]:
        """The numbers that every move shares. They come first."""
        view, rules = self._view, self._view.rules
        two_sided = view.deck.two_sided
        return _capped(
            self._duel,
            2 / (len(self._ring) + 1),
            view.owed / 6,
            view.until_colour,
            view.drawn is not None,
            view.side == "dark",
            len(view.cards) / 10,
            self._hands[self._ring[0]].nearness,
            0 if self._partner is None else self._hands[self._partner].nearness,
            two_sided and rules.stacking != "off",
            rules.moves_hands,
            two_sided and rules.draw_to_match,
            rules.honesty == "free",
            self._suspicion,
            _share(self._next_drawn, self._up.wilds),
            _share(self._next_drawn, self._up.draw_cards),
        )

    def after(self, move: Move, rest: Cards) -> list[float]:
        """The numbers of one move, which leaves the seat `rest` before any draw or swap."""
        view, up = self._view, self._up
        face = view.deck.face(move.card) if move.card else None
        effect = face.effect if face else None
        top: Card | None = move.card or view.top
        colour = move.colour or (face.colour if face else view.colour)
        if effect == "flip":
            up, top = side_down(view), last_flip(view)
            colour = view.deck.face(top).colour if top else None
        fits, in_colour = up.fitting(top, colour), up.colour[colour] if colour else 0
        ring = self._ring[::-1] if effect in ("reverse", "reverse_draw") else self._ring
        kept = self._holding(move, rest)
        hands = self._after_swaps(move, kept)
        own, rival = hands[self._seat], hands[ring[0]]
        swapped = own is not kept

        keepers = _KEEP_THE_TURN_OF_TWO if self._duel else ("skip_everyone",)
        finishes = (
            move.card is not None
            and not swapped
            and effect != "flip"
            and len(rest) <= _LONGEST_RUN
            and _runs_out(up, keepers, fits, rest)
        )
        challenges = move.kind == "challenge"
        return _capped(
            *[effect == each for each in _EFFECTS],
            bool(face and face.wild),
            face.draws / 5 if face else 0,
            move.kind == "draw",
            move.kind == "pass",
            challenges,
            challenges * (self._suspicion * 2 - 1),
            view.bluffs(move),
            swapped,
            max((kept.size - own.size) / 5, -LARGEST),
            colour != view.colour,
            colour is None,
            _share(self._unseen, in_colour) * 8,
            _share(self._unseen, fits) * 2,
            0 if effect == "flip" else _share(self._next_drawn, fits),
            *self._stack(move, colour, own, rival),
            effect in keepers,
            finishes,
            finishes and effect in keepers,
            *_colours(up, own, rival),
            *self._other_seats(hands, ring, fits),
            *self._hand(own, up, fits, in_colour),
            *self._hand(rival, up, fits, in_colour),
        )

    def _chance_of_bluff(self) -> float:
        """That the seat open to challenge holds the colour on which it played."""
        view = self._view
        if view.challengeable is None:
            return 0
        setting = (
            e for e in reversed(remembered(view)) if e.kind in ("play", "jump", "colour", "flip", "turned")
        )
        next(setting, None)  # the wild itself
        before = next(setting, None)
        colour = before and (before.colour or (before.card and view.deck.face(before.card).colour))
        return 1 - self._hands[view.challengeable].lacks(self._up.colour[colour]) if colour else 0.5

    def _holding(self, move: Move, rest: Cards) -> Holding:
        """The seat's own cards, with those that it takes. A wild's four moves share one, for speed."""
        copies = self._up.copies
        if move.kind == "draw":
            taken = min(self._view.owed, _LONGEST_HAND - len(rest))
            return Holding([copies[card] for card in rest] + [self._unseen] * taken)
        if rest not in self._kept:
            self._kept[rest] = Holding([copies[card] for card in rest])
        return self._kept[rest]

    def _after_swaps(self, move: Move, kept: Holding) -> dict[int, Holding]:
        view, seat = self._view, self._seat
        hands = self._hands | {seat: kept}
        if move.target is not None:
            return hands | {seat: hands[move.target], move.target: kept}
        if view.rules.moves_hands and move.card and view.deck.face(move.card).symbol == "0" and kept.size:
            givers, takers = [seat, *self._ring], [*self._ring, seat]
            return {taker: hands[giver] for giver, taker in zip(givers, takers, strict=True)}
        return hands

    def _stack(self, move: Move, colour: Colour | None, own: Holding, rival: Holding) -> list[float]:
        """What becomes of the cards that the move deals."""
        view, limit = self._view, self._view.deck.knock_out
        face = view.deck.face(move.card) if move.card else None
        if not (move.card and face and face.draws):
            return [0, 0, 0, 0, 0, 0, 0, bool(limit and own.size >= limit)]
        debt, answers = view.owed + face.draws, self._up.answering(view.rules.stacking, move.card, colour)
        backfires = self._duel and face.effect == "reverse_draw"
        victim = own if backfires else rival
        lands = victim.lacks(answers)
        knocks_out = lands if limit and victim.size + debt >= limit else 0
        return [
            debt / 6,
            lands,
            backfires,
            backfires * lands,
            (not backfires) * knocks_out,
            backfires * knocks_out,
            own.lacks(answers),
            bool(limit and own.size + debt + face.draws >= limit),
        ]

    def _other_seats(self, hands: dict[int, Holding], ring: list[int], fits: CardSet) -> list[float]:
        numbers = [max(hands[seat].nearness for seat in ring if seat != self._partner)]
        for seat in (None if self._duel else ring[1], self._partner):
            numbers += (0, 0) if seat is None else (hands[seat].nearness, hands[seat].lacks(fits))
        return numbers

    def _hand(self, hand: Holding, up: DeckSets, fits: CardSet, in_colour: CardSet) -> list[float]:
        effect, wilds, size = up.effect, up.wilds, hand.size
        movers = up.sevens_and_zeros if self._view.rules.moves_hands else 0
        decks_own = effect["flip"] | effect["discard_all"]
        attacks = up.draw_cards | effect["draw_colour"] | effect["roulette"]
        counted = (
            wilds,
            effect["skip"] | effect["reverse"],
            effect["skip_everyone"],
            attacks & ~wilds,
            wilds & effect["draw"],
            effect["reverse_draw"],
            movers,
            decks_own,
            in_colour,
        )
        lacked = (
            wilds,
            fits,
            fits & ~wilds,
            in_colour,
            fits & attacks,
            fits & movers,
            movers,
            fits & decks_own,
            effect["draw"],
            up.six_or_more,
        )
        return [
            size / 10,
            hand.nearness,
            size == 1,
            size == 2,
            max(size - 13, 0) / 6,
            *[hand.expected(cards) / 2 for cards in counted],
            hand.expected(effect["number"]) / 4,
            *map(hand.lacks, lacked),
        ]


def _colours(up: DeckSets, own: Holding, rival: Holding) -> list[float]:
    """How the seat's colours lie, alone and against those of the next player."""
    colours = longest = sheds = exposed = blocks = 0.0
    for cards in up.colour.values():
        held, lacking = own.expected(cards), own.lacks(cards)
        colours, longest = colours + 1 - lacking, max(longest, held)
        sheds += held * (1 - own.lacks(cards & up.effect["discard_all"]))
        exposed += lacking * rival.expected(cards)
        blocks += held * rival.lacks(cards)
    return [colours / 2, longest / 3, sheds / 4, exposed / max(rival.size, 1), blocks / max(own.size, 1)]


def _runs_out(up: DeckSets, keepers: tuple[str, ...], fits: CardSet, cards: Cards) -> bool:
    """Whether the cards can all go, starting on `fits`, with every one but the last keeping the turn."""
    for card in {card for card in cards if up.copies[card] & fits}:
        face, left = up.deck.face(card), left_after(up.deck, card, cards)
        following = up.every if face.wild else up.fitting(card, face.colour)
        if not left or (face.effect in keepers and _runs_out(up, keepers, following, left)):
            return True
    return False


def _share(of: CardSet, cards: CardSet) -> float:
    return (of & cards).bit_count() / of.bit_count() if of else 0


def _capped(*numbers: float) -> list[float]:
    return [each if each < LARGEST else LARGEST for each in numbers]
