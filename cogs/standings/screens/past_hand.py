"""One hand of a match that is over, as a story that fits a phone."""

import random
from collections import Counter

import msgspec
from msgspec import Struct

from bot.delivery.screen import Screen
from bot.engine.cards import Cards
from bot.engine.decks import DECKS, DeckName, Side
from bot.engine.moves import Move, parse_move
from bot.engine.position import read_position
from bot.engine.replay import replay
from bot.storage import HandReport, MatchSummary
from bot.ui import links
from bot.ui.components import SLATE, button, divider, panel, row, small, text
from bot.ui.formatter import Formatter
from bot.ui.namesakes import Names
from cogs.standings import ids
from cogs.standings.screens.boards import options_of
from cogs.standings.screens.history import HANDS_LISTED, best_first, how_counted, how_won, names_in

_MOST_PICTURES = 36


class Played(Struct, frozen=True):
    """A stored hand, played through to its end."""

    dealer: int
    moves: tuple[Move, ...]
    cards: tuple[Cards, ...]  # the faces left at each seat
    deck: DeckName = "standard"
    side: Side = "light"
    knocked_out: tuple[int, ...] = ()
    out: tuple[int, ...] = ()  # under `play_on`, the seats in the order in which they went out


class _Replayed(Struct):
    hands: list[str | None]
    side: Side = "light"
    knocked_out: tuple[int, ...] = ()
    out: tuple[int, ...] = ()  # under `play_on`, the seats in the order in which they went out


def played(line: str) -> Played:
    """A long hand takes a while to play through, so call this off the event loop."""
    position = read_position(line)
    end = msgspec.convert(replay(position, random.Random(0).shuffle), _Replayed)
    deck = DECKS[position.rules.deck][end.side]
    cards = tuple(deck.ups(tuple((held or "").split())) for held in end.hands)
    moves = tuple(map(parse_move, position.moves))
    return Played(position.dealer or 0, moves, cards, position.rules.deck, end.side, end.knocked_out, end.out)


def past_hand(
    fmt: Formatter,
    past: MatchSummary,
    hand: HandReport,
    play: Played,
    came_from: int,
    reader: int | None = None,
) -> Screen:
    """`came_from` is the page of the list of matches."""
    fmt = fmt.with_deck(play.deck, play.side)
    named, number, goal = names_in(fmt, past, hand), hand.number, options_of(past).rules.target
    staying = [player for player in best_first(past, hand) if player not in hand.left]
    digits = max(len(str(hand.totals[player])) for player in staying)
    return panel(
        SLATE,
        text(how_won(fmt, past, hand, named), *_story(fmt, past, hand, play, named)),
        text(*_cards_left(fmt, hand, play, named)),
        divider(),
        text(
            small(fmt.say("Totals after this hand")),
            *(f"{fmt.progress(hand.totals[p], goal, digits)} {named.name(p, 16)}" for p in staying),
            *how_counted(fmt, past, hand, named),
        ),
        row(
            button(fmt.say("Previous"), ids.PastHand(past.id, number - 1, came_from), enabled=number > 1),
            button(
                fmt.say("Next"),
                ids.PastHand(past.id, number + 1, came_from),
                enabled=number < past.hand_count,
            ),
        )
        if past.hand_count > 1
        else None,
        row(
            button(fmt.say("Back"), ids.PastMatch(past.id, came_from, (number - 1) // HANDS_LISTED)),
            button(fmt.say("Review"), links.Review(past.id, number)) if reader in hand.seats else None,
        ),
    )


def _story(fmt: Formatter, past: MatchSummary, hand: HandReport, play: Played, named: Names) -> list[str]:
    dealer = next(player for player, seat in hand.seats.items() if seat == play.dealer)
    made = Counter(move.kind for move in play.moves)
    lines = [
        fmt.plural(
            "{name} dealt, and {n} card was played.",
            "{name} dealt, and {n} cards were played.",
            made["play"],
            name=named.name(dealer, 16),
        )
    ]
    if made["challenge"] or made["catch"]:
        tally = fmt.say(
            "Challenges: {challenges} · Catches: {catches}",
            challenges=made["challenge"],
            catches=made["catch"],
        )
        lines.append(small(tally))
    removed = {place.id for place in past.places if place.removed}
    for player in hand.left:
        name = named.name(player, 12)
        if player in removed:
            lines.append(fmt.say("{name} was removed from the match", name=name))
        else:
            lines.append(fmt.say("{name} left the match", name=name))
    if hand.time_called:
        lines.append(fmt.say("Nobody went out, so the cards left decided this hand."))
    won = hand.seats[hand.winner]
    last = next((move for move in reversed(play.moves) if (move.kind, move.seat) == ("play", won)), None)
    if last and last.card and not play.cards[won]:
        lines.append(fmt.say("The winning card: {card}", card=fmt.card(last.card, last.colour)))
    sitting = {seat: player for player, seat in hand.seats.items()}
    for place, seat in enumerate(play.out[1:], 2):
        lines.append(
            fmt.say("{name} went out in place {place}", name=named.name(sitting[seat], 12), place=place)
        )
    return lines


def _cards_left(fmt: Formatter, hand: HandReport, play: Played, named: Names) -> list[str]:
    """After a call of time the winner's are shown too, since they are what won the hand."""
    unscored = hand.left if hand.time_called else (*hand.left, hand.winner)
    held = {p: play.cards[seat] for p, seat in hand.seats.items() if play.cards[seat] and p not in unscored}
    pictures = _MOST_PICTURES if sum(map(len, held.values())) <= _MOST_PICTURES else 0
    deck = DECKS[play.deck][play.side]
    lines = [
        f"{named.name(player, 12)}: {fmt.cards(cards, pictures)} = **{deck.points(cards)}**"
        for player, cards in held.items()
    ]
    lines += [
        fmt.say(
            "{name} was knocked out: **{points}**",
            name=named.name(player, 12),
            points=deck.knock_out_points,
        )
        for player, seat in hand.seats.items()
        if seat in play.knocked_out
    ]
    return [small(fmt.say("Cards left"))] * bool(lines) + lines
