"""The buttons of a hand: its cards, the choices of a second tap, and the actions under them."""

from collections import Counter

from discord import ButtonStyle

from bot.engine.cards import Card
from bot.engine.moves import Move
from bot.engine.view import View
from bot.tables.view import MatchView
from bot.ui.components import BLURPLE, GREEN, GREY, Button, button, steady_button
from bot.ui.formatter import Formatter, copies
from cogs.match import ids
from cogs.match.screens.more import More
from cogs.match.screens.table import CLOSE_TO_WINNING, call_buttons

# The turn that a waiting hand's buttons name. With the real one, every move would change every hand.
WAITING = 0
# With more different cards, only the playable ones are buttons. That can be 23.
MOST_CARDS = 20


def waiting_cards(fmt: Formatter, match: MatchView, turn: int) -> list[Button]:
    """All bright. One that can jump in is green."""
    seen = match.dealt.seen
    held, jumps = Counter(seen.cards), () if match.dealt.moved else [move.card for move in seen.legal]
    return [
        _card(fmt, ids.Play(match.id, turn, card), number, GREEN if card in jumps else GREY)
        for card, number in held.items()
        if card in jumps or len(held) <= MOST_CARDS
    ]


def cards_on_turn(fmt: Formatter, match: MatchView) -> list[Button]:
    """Only the playable ones are enabled. While a colour must be named, the colours take their place."""
    seen = match.dealt.seen
    if colours := [move.colour for move in seen.legal if move.kind == "colour" and move.colour]:
        return [
            button(fmt.colour_name(each), ids.NameColour(match.id, match.turn, each), GREY, fmt.emoji(each))
            for each in colours
        ]
    held, playable = Counter(seen.cards), {move.card for move in seen.legal}
    buttons = []
    for card, number in held.items():
        tap = ids.Play(match.id, match.turn, card)
        if card in playable:
            buttons.append(_card(fmt, tap, number, BLURPLE))
        elif len(held) <= MOST_CARDS and not seen.in_run:
            buttons.append(_card(fmt, tap, number, GREY, enabled=False))
    return buttons


def second_tap(fmt: Formatter, match: MatchView, card: Card) -> list[Button]:
    """The colours for a wild, or the players with whom a 7 can swap."""
    seen, choices = match.dealt.seen, []
    for move in seen.legal:
        if move.card == card and move.colour:
            tap = ids.Play(match.id, match.turn, card, move.colour)
            choices.append(button(fmt.colour_name(move.colour), tap, GREY, fmt.emoji(move.colour)))
        elif move.card == card and move.target is not None:
            label = f"{fmt.player_label(match, match.at(move.target), 16)} ({seen.counts[move.target]})"
            choices.append(button(label, ids.Play(match.id, match.turn, card, str(move.target))))
    return choices


def draw_on_turn(fmt: Formatter, match: MatchView) -> Button:
    """In a run of one number nobody draws, so Pass takes its place."""
    seen = match.dealt.seen
    if seen.in_run:
        return button(fmt.say("Pass"), ids.Pass(match.id, match.turn))
    kinds = {move.kind for move in seen.legal}
    label = fmt.say("Draw {n}", n=seen.owed) if seen.owed else fmt.say("Draw")
    style = BLURPLE if "draw" in kinds and "play" not in kinds else GREY
    return button(label, ids.Draw(match.id, match.turn), style, enabled="draw" in kinds)


def other_moves(fmt: Formatter, match: MatchView) -> list[Button]:
    """Pass and Challenge, when they are legal."""
    seen, buttons = match.dealt.seen, []
    kinds = {move.kind for move in seen.legal}
    if "pass" in kinds and not seen.in_run:
        buttons.append(button(fmt.say("Pass"), ids.Pass(match.id, match.turn)))
    if "challenge" in kinds:
        buttons.append(button(fmt.say("Challenge"), ids.ChallengeCard(match.id, match.turn), BLURPLE))
    return buttons


def calls(fmt: Formatter, match: MatchView) -> list[Button]:
    seen = match.dealt.seen
    may_call = (seen.may_call or bool(seen.legal and seen.turn != seen.seat)) and (
        len(seen.cards) <= CLOSE_TO_WINNING
    )
    may_catch = any(seen.counts[seat] == 1 for seat in opponents(seen))
    return call_buttons(fmt, match, may_call=may_call, may_catch=may_catch)


def more_button(fmt: Formatter, match: MatchView) -> Button:
    return steady_button(fmt.say("More"), More(match.id))


def opponents(seen: View) -> list[int]:
    """The seats of the others, apart from a partner."""
    assert seen.seat is not None
    size = len(seen.counts)
    partner = seen.rules.partner(seen.seat, size)
    return [seat for seat in range(size) if seat != seen.seat and seat != partner]


def ways_to(match: MatchView, turn: int, move: Move | None) -> list[str]:
    """The ids of the buttons that make that move, or its first tap."""
    if move is None:
        return []
    if move.card:
        choice = move.colour if move.target is None else str(move.target)
        return [str(ids.Play(match.id, turn, move.card)), str(ids.Play(match.id, turn, move.card, choice))]
    if move.colour:
        return [str(ids.NameColour(match.id, turn, move.colour))]
    return [
        str({"draw": ids.Draw, "pass": ids.Pass, "challenge": ids.ChallengeCard}[move.kind](match.id, turn))
    ]


def _card(fmt: Formatter, tap: ids.Play, number: int, style: ButtonStyle, *, enabled: bool = True) -> Button:
    label = fmt.card_label(tap.card) + copies(number)
    return button(label, tap, style, fmt.emoji(tap.card), enabled=enabled)
