"""What a hand asks of its holder now, and what it warns them of."""

from bot.engine.cards import Card
from bot.engine.view import View
from bot.tables.public import Player
from bot.tables.view import MatchView
from bot.ui.components import small
from bot.ui.formatter import Formatter
from bot.ui.story import HITS_ITS_PLAYER

_FOR_A_WRONG_CHALLENGE = 2


def prompt(
    fmt: Formatter, player: Player, seen: View, step: Card | None, *, draws_itself: bool
) -> str | None:
    kinds = {move.kind for move in seen.legal}
    if player.away:
        return fmt.say("**A computer is keeping your seat.** Tap anything to take it back.")
    if "colour" in kinds and seen.until_colour:
        return fmt.say("**Which colour?** You draw until it comes, in view of all, and lose your turn.")
    if step in seen.deck.wilds or "colour" in kinds:
        return fmt.say("**Which colour?**")
    if step:
        return fmt.say("**Swap hands with whom?**")
    if seen.turn != seen.seat:
        return None
    if seen.in_run:
        return fmt.say("Play another **{face}**, or pass.", face=fmt.face_name(seen.top))
    if seen.owed or seen.until_colour:
        return _owing(fmt, seen, answers="play" in kinds)
    if seen.drawn and "pass" in kinds:
        return fmt.say("Play {card}, or pass.", card=fmt.card(seen.drawn))
    if seen.drawn:
        return fmt.say("You must play {card}.", card=fmt.card(seen.drawn))
    if "play" in kinds:
        return None
    if len(seen.cards) + 1 == seen.deck.knock_out:
        return fmt.say("Nothing matches, and the next card knocks you out.")
    if draws_itself:
        return fmt.say("Nothing matches: drawing for you…")
    if seen.deck.plays_drawn or seen.rules.draw_to_match:
        return fmt.say("Nothing matches: draw until a card fits.")
    return fmt.say("Nothing matches: draw a card.")


def warnings(fmt: Formatter, seen: View, step: Card | None) -> list[str]:
    """Of what a card that could be played now would do."""
    plays = [move for move in seen.legal if move.card and step in (None, move.card)]
    faces = {move.card: seen.deck.face(move.card) for move in plays if move.card}
    lines = []
    if bluff := next((move.card for move in plays if seen.bluffs(move)), None):
        if draws := faces[bluff].draws:
            words = fmt.say(
                "Your {card} would be a bluff: if challenged, you draw {n}.", card=fmt.amount(bluff), n=draws
            )
        else:
            words = fmt.say(
                "Your Wild Draw Colour would be a bluff: if challenged, you draw until its colour."
            )
        lines.append(words)
    two_left = sum(count is not None for count in seen.counts) == 2
    if two_left and len(seen.cards) > 1 and any(face.effect == "reverse_draw" for face in faces.values()):
        lines.append(fmt.say(HITS_ITS_PLAYER))
    if seen.may_call and not seen.called and len(seen.cards) > 2 and any(map(seen.leaves_one, plays)):
        lines.append(fmt.say("Your Discard All would leave you one card: tap **UNO!** first."))
    return [small(fmt.sign("⚠️", line)) for line in lines]


def pending(fmt: Formatter, match: MatchView) -> str | None:
    """A call or a catch of the viewer's that has yet to take effect."""
    deal, seen = match.dealt, match.dealt.seen
    if deal.catching:
        return "> " + fmt.say("Your catch lands in a moment, unless they call first.")
    if not (seen.called and seen.turn == seen.seat) or deal.moved:
        return None
    if any(move.kind == "play" for move in seen.legal):
        return "> " + fmt.say("UNO called. Now play your card.")
    return "> " + fmt.say("You have no card to play, so your call does not count yet.")


def _owing(fmt: Formatter, seen: View, *, answers: bool) -> str | None:
    card = fmt.amount(seen.top)
    if seen.challengeable is None and seen.deck.stacks_by_amount:
        return fmt.say("Pass it on with a {card} or more, of any colour, or draw.", card=card)
    if seen.challengeable is None:
        return fmt.say("Pass it on with a card, or draw.") if answers else None
    if seen.until_colour:
        return fmt.say(
            "Draw until that colour, or challenge: a bluffer draws instead, "
            "but if it was honest, you draw 2 more."
        )
    more = seen.owed + _FOR_A_WRONG_CHALLENGE
    if answers:
        return fmt.say(
            "Pass it on with a card, draw, or challenge: if the {card} was honest, you draw {more}.",
            card=card,
            more=more,
        )
    return fmt.say(
        "Draw, or challenge: if the {card} was honest, you draw {more}.",
        card=card,
        more=more,
    )
