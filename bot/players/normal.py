"""A sound player: it keeps its wilds, stays in its long colour, and hits whoever is close to going out."""

from random import Random

from bot.engine.cards import Card, Cards, Colour
from bot.engine.decks import Deck
from bot.engine.moves import Move
from bot.engine.view import View
from bot.players import tactics
from bot.players.knockouts import survivable
from bot.players.outcomes import endings
from bot.players.ranking import Ranked, ranked
from bot.players.seating import count, others, own_seat, partner

# What each consideration is worth with two players, and with more; from training/arena/tune_normal.c.
# A "near" one is divided by the cards of the seat that it bears on.
_WORTH = {
    "length": (0.4, 1.7),  # cards kept in the colour, up to four
    "can_follow": (8.7, 11.0),  # any card kept in the colour
    "colours": (-11.3, -9.0),  # different colours kept
    "seen": (2.8, 4.3),  # every five discards of the colour
    "bridge": (-4.3, 2.1),  # another card with the same symbol is kept
    "stuck": (1.0, 0.2),  # whoever plays next last drew on the colour
    "stuck_near": (7.8, 4.2),
    "skip": (0.8, 0.8),
    "skip_near": (-1.7, 0.5),
    "two": (-0.5, 0.1),
    "two_near": (6.5, 7.7),
    "stranded": (-5.3, -1.5),  # a Skip or Draw Two with nothing to follow it
    "turn_away": (0.0, 3.4),  # a Reverse towards the longer hand
    "wild": (-12.1, -10.9),
    "wild_near": (4.2, -9.0),
    "four": (-15.1, -11.0),
    "four_near": (10.7, -6.6),
    "wild_late": (16.3, -9.2),  # either wild, divided by its own cards
    "only_wilds": (0.2, 3.6),  # nothing else is kept
    "goes_out": (10.0, 0.0),  # the rest can follow without the other player getting a turn
    "wait": (1.9, -28.2),  # a draw or a pass, to keep a wild
    "wait_near": (-9.2, -22.9),
    "stuck_anyone": (5.4, 3.6),  # each seat that last drew on the colour, divided by its cards
    "change": (-1.8, 0.6),  # of colour
    "change_near": (4.3, 1.4),
    "hands_on": (-6.3, -4.9),  # the turn goes to another seat, divided by its cards
}
_SWAP_WORTH = 10  # for each card fewer after hands move
_RUN_COST = 8  # for each further card of a run: kept, they would fit more colours and still take one turn
_BLUFF = 0.4
_LONGEST_RUN = 6
_REMEMBERED_EVENTS = 60


def rank(view: View, rng: Random) -> list[Ranked]:
    """By rules of thumb, with ties, bluffs and challenges left to chance."""
    legal = survivable(view)
    kinds = {move.kind: move for move in legal}
    moves = [move for move in legal if move.kind in ("play", "colour")]
    if "challenge" in kinds and not moves and rng.random() < _suspicion(view):
        return ranked(view, {}, kinds["challenge"])
    if view.bluff and rng.random() >= _BLUFF:
        moves = [move for move in moves if not view.bluffs(move)]
    ring = others(view)
    plain_draw = not (view.owed or view.until_colour or view.rules.draw_to_match or view.rules.moves_hands)
    waits = len(ring) == 1 and plain_draw and all(move.card in view.deck.wilds for move in moves)
    # An answer can cost more than the cards owed.
    if not moves or waits or (view.owed and view.deck.stacks_by_amount):
        moves += [move for move in legal if move.kind in ("draw", "pass")]
    drew_on = _drew_on(view)
    scores = {
        move: max(_worth(view, last, rest, ring, drew_on) for last, rest in endings(view, move))
        + rng.random() / 100
        for move in moves
    }
    return ranked(view, scores, max(scores, key=scores.__getitem__))


def worth_jumping(view: View) -> bool:
    """Jumping in sheds a card for nothing, unless it gives away the shorter hand."""
    symbol, ring = view.deck.face(view.top).symbol, others(view)
    if not view.rules.moves_hands or len(view.cards) == 1 or symbol not in ("0", "7"):
        return True
    return min(count(view, seat) for seat in (ring if symbol == "7" else ring[-1:])) <= len(view.cards)


def _suspicion(view: View) -> float:
    """The more cards the player of a +4 holds, the likelier it is that one of them fitted."""
    assert view.challengeable is not None
    return min(0.3, 0.04 * count(view, view.challengeable))


def _drew_on(view: View) -> dict[int, Colour | None]:
    """The colour that each seat last drew on, unless it has had other cards since."""
    colours: dict[int, Colour | None] = {}
    for event in view.history[-_REMEMBERED_EVENTS:]:
        if event.kind in ("swap", "rotate", "flip"):
            colours.clear()
        elif event.kind in ("draw", "take", "penalty", "advice", "roulette"):
            colours[event.seat] = event.colour if event.kind == "draw" else None
    return colours


def _worth(view: View, move: Move, rest: Cards, ring: list[int], drew_on: dict[int, Colour | None]) -> float:
    """What it is worth to end the turn with that move, and `rest` in hand."""
    card, duel, faces = move.card, len(ring) == 1, view.deck.faces
    face = faces[card] if card else None
    symbol, effect, wild = (face.symbol, face.effect, face.wild) if face else (None, None, False)
    colour = move.colour or (face and face.colour) or view.colour
    assert colour is not None
    if move.kind == "colour" and view.until_colour:
        return tactics.roulette_worth(view, colour)
    reverse, two, four = effect == "reverse", effect == "draw" and not wild, wild and effect != "wild"
    skip = effect in ("skip", "skip_everyone") or (duel and reverse)
    actor = [*ring, own_seat(view)][1] if skip or two or four else ring[-1] if reverse else ring[0]
    if effect == "skip_everyone":
        actor = own_seat(view)
    stuck = actor != view.seat and drew_on.get(actor) == colour
    near, waits = 1 / count(view, ring[0]), move.kind in ("draw", "pass")
    kept = [faces[each].colour for each in rest if not faces[each].wild]
    bridge = symbol is not None and any(faces[each].symbol == symbol for each in rest)

    def against(seat: int) -> float:
        """What hinders an opponent is good, and what hinders the partner is bad."""
        return (-1 if seat == partner(view) else 1) / count(view, seat)

    terms = {
        "length": min(kept.count(colour), 4),
        "can_follow": colour in kept,
        "colours": len(set(kept)),
        "seen": [faces[each].colour for each in view.discard].count(colour) / 5,
        "bridge": bridge,
        "stuck": stuck and actor != partner(view),
        "stuck_near": stuck * against(actor),
        "skip": skip,
        "skip_near": skip * near,
        "two": two,
        "two_near": two * near,
        "stranded": (skip or two) and colour not in kept and not bridge,
        "turn_away": reverse * (near - 1 / count(view, ring[-1])),
        "wild": effect == "wild",
        "wild_near": (effect == "wild") * near,
        "four": four,
        "four_near": four * near,
        "wild_late": wild / len(view.cards),
        "only_wilds": not kept,
        "goes_out": duel
        and card is not None
        and len(rest) < _LONGEST_RUN
        and _runs_out(view.deck, card, colour, rest),
        "wait": waits,
        "wait_near": waits * near,
        "stuck_anyone": sum(against(seat) for seat in ring if drew_on.get(seat) == colour),
        "change": colour != view.colour,
        "change_near": (colour != view.colour) * near,
        "hands_on": actor != view.seat and against(actor),
    }
    worth = sum(amount * _WORTH[name][not duel] for name, amount in terms.items() if amount)
    if view.rules.moves_hands and rest and (move.target is not None or symbol == "0"):
        giver = ring[-1] if move.target is None else move.target
        worth += (giver != partner(view)) * _SWAP_WORTH * (len(rest) - count(view, giver))
    if view.rules.multiples and rest and card in view.deck.of_same_number:
        worth -= _RUN_COST * (len(view.cards) - len(rest) - 1)
    if effect == "flip":
        worth += tactics.flip_worth(view)
    if view.deck.stacks_by_amount:
        worth += tactics.stacking_worth(view, face, rest)
    # Other things being equal, it sheds the card that would cost most.
    return worth + (face.points / 200 if face else 0)


def _runs_out(deck: Deck, card: Card, colour: Colour, rest: Cards) -> bool:
    """Whether, of two players, the seat can follow that card with all the rest and never lose the turn."""
    if not rest:
        return True
    if deck.face(card).effect not in ("skip", "reverse", "draw", "skip_everyone", "draw_colour"):
        return False
    for following in deck.playable[card][colour].intersection(rest):
        face = deck.face(following)
        if face.bluffable and any(deck.face(each).colour == colour for each in rest):
            continue
        place = rest.index(following)
        left = rest[:place] + rest[place + 1 :]
        colours = deck.colours if face.colour is None else (face.colour,)
        if any(_runs_out(deck, following, each, left) for each in colours):
            return True
    return False
