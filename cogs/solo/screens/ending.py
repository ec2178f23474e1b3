"""The end of a solo hand: who won, how the score adds up, and what comes next."""

from typing import cast

from bot.delivery.screen import Screen
from bot.engine.decks import DeckName
from bot.engine.view import View
from bot.players import Level
from bot.players.ladder import RUNGS
from bot.tables.solo import SEAT, computer_names
from bot.tables.view import MatchView
from bot.ui import links, opponents
from bot.ui.components import GOLD, GREEN, RED, SLATE, Item, button, panel, plain, row, small, text
from bot.ui.formatter import Formatter
from bot.ui.ids import Id
from bot.ui.links import solo_button
from bot.ui.rule_words import LEVELS
from bot.ui.story import Story
from cogs.match import COUNTS_AS_LOST, Back, daily_title, solo_title
from cogs.solo import ids
from cogs.solo.queries.reports import LevelRecord, SoloReport
from cogs.solo.recap import recap
from cogs.solo.screens import daily, ladder

_LAST_MOVES = 2
_MOST_PICTURES = 30


def ending(fmt: Formatter, report: SoloReport, match: MatchView | None = None) -> Screen:
    """With `match` it also tells the last moves."""
    end = recap(report.position).end if report.position else None
    moves = []
    if end:
        fmt = fmt.with_deck(end.rules.deck, end.side)
    if end and match and not report.day:  # the daily deal needs the room for its board
        moves = Story(fmt, match).last_moves(_LAST_MOVES + 1)[:-1]  # the title tells the very last
    level = cast(Level, report.level)
    if report.day:
        caption = daily_title(fmt, report.day)
    else:
        caption = opponents.title(fmt, report.rung) if report.rung else solo_title(fmt, level)
    practice = fmt.say("Practice board: **+{points}**", points=report.practice) if report.practice else ""
    if 0 < report.practice < report.points:
        practice += " · " + fmt.say("the most for one hand")
    top = (
        text(_title(fmt, report, end), small(caption), *map(small, moves)),
        text(*_score(fmt, report, end) if end else (), small(practice)),
    )
    review = button(fmt.say("Review"), links.Review(report.match, 1)) if report.finished else None
    colour = GOLD if report.won else SLATE
    if report.board:
        return panel(colour, *top, *daily.result(fmt, report, report.board, review))
    if report.rung:
        middle, others = ladder.after(fmt, report.rung, report.won), ladder.opponents_button(fmt)
    else:
        middle, others = text(against(fmt, level, report.record) if report.record.hands else None), None
    return panel(
        colour, *top, middle, row(next_button(fmt, report), review), row(daily.today_button(fmt), others)
    )


def waiting(fmt: Formatter, match: int, give_up: Id) -> Screen:
    """The question before a hand that is at stake makes way for another."""
    return plain(
        fmt.say(COUNTS_AS_LOST),
        button(fmt.say("My hand"), Back(match), GREEN),
        button(fmt.say("Give up and deal"), give_up, RED),
    )


def against(fmt: Formatter, level: Level, record: LevelRecord) -> str:
    name = fmt.say(LEVELS[level][0])
    return fmt.say(
        "Against {level}: **{won}** won of {played}", level=name, won=record.won, played=record.hands
    )


def next_button(fmt: Formatter, report: SoloReport) -> Item:
    if report.day:
        return solo_button(fmt)
    if report.won and report.rung and report.rung + 1 in RUNGS:
        return button(fmt.say("Next opponent"), ids.PlayRung(report.rung + 1), GREEN)
    if report.rung:
        label = fmt.say("Another hand") if report.won else fmt.say("Try again")
        return button(label, ids.PlayRung(report.rung), GREEN)
    again = links.PlaySolo(cast(Level, report.level), report.computers, cast(DeckName, report.deck))
    return button(fmt.say("Another hand"), again, GREEN)


def _title(fmt: Formatter, report: SoloReport, end: View | None) -> str:
    points = f" · +{report.points}"
    if report.won:
        return "### " + fmt.sign(fmt.picture("win"), fmt.say("You win the hand!")) + points
    winner = ""
    if report.winner:
        is_rival = report.rung and report.winner == RUNGS[report.rung].name
        name = opponents.named(fmt, report.rung) if is_rival else fmt.sign("🤖", fmt.name(report.winner))
        winner = fmt.say("**{name}** wins the hand", name=name) + points
    if end and SEAT in end.knocked_out:
        why = fmt.say("You reached {n} cards.", n=end.deck.knock_out)
        title = fmt.sign(fmt.picture("knock_out"), fmt.say("You are knocked out"))
        return f"### {title}\n{why} {winner}".rstrip()
    return "### " + (winner or fmt.say("This hand was not finished"))


def _score(fmt: Formatter, report: SoloReport, end: View) -> list[str]:
    """A line for each loser, which add up to the winner's points."""
    if end.winner is None:
        return []
    names, deck = [fmt.say("You"), *computer_names(report.computers, report.rung)], end.deck
    held = {seat: cards for seat, cards in enumerate(end.laid_down) if cards and seat != end.winner}
    pictures = _MOST_PICTURES if sum(map(len, held.values())) <= _MOST_PICTURES else 0
    lines = [
        f"{names[seat]}: {fmt.cards(cards, pictures)} = **{deck.points(cards)}**"
        for seat, cards in held.items()
    ]
    for seat in end.knocked_out:
        points = deck.knock_out_points
        if seat == SEAT:
            lines.append(fmt.say("Your knock-out: **{points}**", points=points))
        else:
            lines.append(fmt.say("{name} was knocked out: **{points}**", name=names[seat], points=points))
    return lines
