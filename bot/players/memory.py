"""With the standard deck, read the history into a guess at each seat's cards. It keeps nothing itself."""

from bot.engine.cards import Card, Colour
from bot.engine.events import Event
from bot.engine.view import View
from bot.players.guess import HandGuess
from bot.players.history import GAINS, after_swap, remembered, sizes_before


def guess_hands(view: View) -> dict[int, HandGuess]:
    """A guess for each seat still in the hand."""
    events = remembered(view)
    guesses = {seat: HandGuess(size) for seat, size in sizes_before(view, events).items()}
    # A seat's own cards need a guess only where they may end up with someone else.
    ignored = None if view.rules.seven_zero else view.seat
    top: Card | None = None
    colour: Colour | None = None
    drew: int | None = None
    in_run: int | None = None
    for event in events:
        kind, guess = event.kind, guesses[event.seat] if event.seat != ignored else None
        if kind in ("play", "jump") and event.card:
            if guess and kind == "play" and colour and event.seat != in_run:
                guess.saw_play(event.card, event.colour, colour, drew == event.seat)
            elif guess:
                guess.saw_lose(event.card)
            # The next card of a run is played for its number, and says nothing of the colours held.
            opens = view.rules.multiples and event.card in view.deck.of_same_number
            top, colour, drew, in_run = event.card, event.colour, None, event.seat if opens else None
        elif kind in GAINS:
            if kind == "draw":
                top, colour, drew = event.card, event.colour, event.seat
                in_run = None
            if guess:
                _gain(guess, event)
        elif kind == "pass":
            if guess and top and colour and drew == event.seat:
                guess.saw_keep(top, colour)
            drew = in_run = None
        elif kind == "turned" and event.card:
            top, colour = event.card, view.deck.face(event.card).colour
        elif kind == "colour":
            colour = event.colour
        elif kind == "challenge" and event.secret and event.other is not None:
            shown = guesses[event.other]
            if len(shown.suits) == len(event.secret):
                shown.saw_cards(event.secret)
        elif kind in ("swap", "rotate"):
            guesses = after_swap(guesses, event, event.count)
        elif kind in ("leave", "out"):
            del guesses[event.seat]
    return guesses


def _gain(guess: HandGuess, event: Event) -> None:
    if event.kind == "draw" and event.card and event.colour:
        guess.saw_draw(event.card, event.colour, event.count)
    else:
        guess.saw_take(event.count)
    if event.secret:
        guess.saw_cards(event.secret)
