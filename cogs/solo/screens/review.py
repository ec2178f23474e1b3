"""The coach's words: a hint's line, and the review of a hand."""

from collections.abc import Sequence

from bot.delivery.screen import Screen
from bot.engine.moves import Move
from bot.engine.view import View
from bot.players import Findings, Hint, Lesson, Reason
from bot.tables.view import MatchView
from bot.ui.components import VIOLET, Item, divider, panel, row, small, text
from bot.ui.formatter import Formatter
from cogs.match import Suggestion, count

LONGEST_NAME = 10


def hint_line(fmt: Formatter, match: MatchView, hint: Hint) -> str:
    seen = match.dealt.seen
    names = [fmt.player(match, match.player(key), LONGEST_NAME) for key in match.dealt.seats]
    move = _move(fmt, seen, hint.move, names) if hint.move else fmt.say("Do not jump in")
    return fmt.sign("💡", f"**{move}** · {_why(fmt, hint.reason, names)}")


def review_screen(
    fmt: Formatter, findings: Findings, number: int, names: Sequence[str], then: Item | None = None
) -> Screen:
    """`names` has one for each seat, ready to show. `then` is a button for the next step."""
    if not findings.weighed:
        verdict = fmt.say("You had no choice to make in this hand.")
    elif not findings.lessons:
        verdict = fmt.say("The computer found no move that it clearly preferred to yours.")
    else:
        verdict = small(fmt.say("These are the computer’s preferences, going by what you could see then."))
    cut = fmt.say("This hand was so long that only some of your choices were weighed.")
    return panel(
        VIOLET,
        text(
            "### " + fmt.say("Review of hand {number}", number=number),
            verdict,
            None if findings.whole else small(cut),
        ),
        *(part for lesson in findings.lessons for part in (divider(), _lesson(fmt, lesson, names))),
        row(then),
    )


def _lesson(fmt: Formatter, lesson: Lesson, names: Sequence[str]) -> Item | None:
    seen = lesson.seen
    fmt = fmt.with_deck(seen.rules.deck, seen.side)
    return text(
        fmt.say("**Turn {number}**, on {card}", number=lesson.turn, card=fmt.card(seen.top, seen.colour)),
        fmt.plural("**{n} card owed**", "**{n} cards owed**", seen.owed) if seen.owed else None,
        small(_counts(fmt, seen, names)),
        fmt.say("Your cards: {cards}", cards=fmt.cards(seen.cards)),
        fmt.say("You chose: {move}", move=_move(fmt, seen, lesson.made, names)),
        fmt.say("It preferred: **{move}**", move=_move(fmt, seen, lesson.preferred, names)),
        "> " + _why(fmt, lesson.reason, names),
    )


def _counts(fmt: Formatter, seen: View, names: Sequence[str]) -> str:
    assert seen.seat is not None
    size, parts = len(seen.counts), []
    for step in range(size):
        seat = (seen.seat + step * seen.direction) % size
        name = names[seat] if step else fmt.say("You")
        if seat == seen.rules.partner(seen.seat, size):
            name = fmt.say("{name} (partner)", name=name)
        if seen.counts[seat] is not None:
            parts.append(f"{name}\u00a0{count(seen, seat)}")
    return fmt.say("Cards, in the order of play: {counts}", counts=", ".join(parts))


def _move(fmt: Formatter, seen: View, move: Move, names: Sequence[str]) -> str:
    if move.card:
        card = fmt.card(move.card, move.colour)
        if move.target is not None:
            return fmt.say("{card}, swapping with {name}", card=card, name=names[move.target])
        return fmt.say("{card}, as a bluff", card=card) if seen.bluffs(move) else card
    if move.colour:
        return fmt.sign(fmt.icon(move.colour), fmt.colour_name(move.colour))
    if move.kind == "draw":
        return fmt.say("Draw {n}", n=seen.owed) if seen.owed else fmt.say("Draw")
    return fmt.say("Pass") if move.kind == "pass" else fmt.say("Challenge")


def _why(fmt: Formatter, reason: Reason, names: Sequence[str]) -> str:
    n, name = reason.cards, "" if reason.seat is None else names[reason.seat]
    colour = fmt.colour_name(reason.colour) if reason.colour else ""
    card = fmt.card_name(reason.card) if reason.card else ""
    match reason.kind:
        case "only_move":
            return fmt.say("It is your only move.")
        case "only_card":
            return fmt.say("No other card can be played.")
        case "goes_out":
            return fmt.say("It wins the hand.")
        case "takes_place":
            return fmt.say("It is your last card.")
        case "jumps_in":
            return fmt.say("You can jump in with it.")
        case "stays_out":
            return fmt.say("You would get a longer hand for yours.")
        case "passes_on":
            return fmt.plural("It passes on the {n} card you owe.", "It passes on the {n} cards you owe.", n)
        case "suspects":
            return fmt.plural(
                "{name} has {n} card, and may have bluffed.",
                "{name} has {n} cards, and may have bluffed.",
                n,
                name=name,
            )
        case "no_risk":
            return fmt.say("A wrong challenge costs 2 more cards.")
        case "spares_self":
            return fmt.say("With two players, {card} would hit you.", card=card)
        case "soonest":
            return fmt.say("No colour is rarer in your hand and the discards together.")
        case "swaps":
            return fmt.plural("You get a shorter hand: {n} card.", "You get a shorter hand: {n} cards.", n)
        case "keeps_hand":
            return fmt.say("Playing {card} would get you a longer hand.", card=card)
        case "discards":
            return fmt.plural("It sheds {n} card at once.", "It sheds {n} cards at once.", n)
        case "runs_on":
            return fmt.plural(
                "You can go on with {n} more card of that number.",
                "You can go on with {n} more cards of that number.",
                n,
            )
        case "knocks_out":
            return fmt.say("It knocks out {name}, unless they pass it on.", name=name)
        case "hits":
            return fmt.plural(
                "It hits {name}, who has {n} card.", "It hits {name}, who has {n} cards.", n, name=name
            )
        case "turns_away":
            return fmt.plural(
                "It turns play away from {name}, who has {n} card.",
                "It turns play away from {name}, who has {n} cards.",
                n,
                name=name,
            )
        case "plays_again":
            return fmt.say("You play again at once.")
        case "lacked":
            return fmt.say("{name} plays next, and last drew on {colour}.", name=name, colour=colour)
        case "longest":
            return fmt.say("{colour} is the colour you have most of left: {n}.", colour=colour, n=n)
        case "follows":
            return fmt.plural(
                "You keep {n} card of that colour to follow with.",
                "You keep {n} cards of that colour to follow with.",
                n,
            )
        case "honest":
            return fmt.say("Playing {card} would be a bluff.", card=card)
        case "saves":
            return fmt.say("It keeps {card} for later.", card=card)
        case "points":
            return fmt.say("It sheds more points than {card}.", card=card)
        case "sheds":
            return fmt.plural("It takes you down to {n} card.", "It takes you down to {n} cards.", n)
        case "judgement":
            return fmt.say("No single fact decides: it is the computer’s judgement.")


def suggestion(hint: Hint) -> Suggestion:
    return Suggestion(hint.move, lambda fmt, match: hint_line(fmt, match, hint))
