"""The end of a solo hand or a daily deal, and what is shared of it."""

from typing import cast

from bot.clock import now
from bot.delivery.screen import Screen
from bot.engine.decks import DeckName
from bot.players import Level
from bot.tables.solo import DAY
from bot.tables.view import MatchView
from bot.ui import links
from bot.ui.components import GOLD, GREEN, RED, SLATE, Item, button, divider, panel, plain, row, small, text
from bot.ui.formatter import Formatter, countdown
from bot.ui.links import solo_button
from bot.ui.rule_words import LEVELS
from bot.ui.story import Story
from cogs.match import COUNTS_AS_LOST, Back, daily_title, solo_title
from cogs.solo import ids
from cogs.solo.queries.reports import DailyEntry, DailyReport, LevelRecord, SoloReport

_LAST_MOVES = 3


def ending(fmt: Formatter, report: SoloReport | None, match: MatchView | None = None) -> Screen:
    """With `match` it also tells the last moves."""
    if report is None:
        return plain(fmt.say("You left the match."))
    if report.won:
        title = "## " + fmt.sign("🏆", fmt.say("You win the hand!"))
    elif report.winner:
        title = "## " + fmt.say("**{name}** wins the hand", name=fmt.sign("🤖", fmt.name(report.winner)))
    else:
        title = "## " + fmt.say("This hand was not finished")
    moves = []
    if match and report.finished:
        moves = Story(fmt.with_deck(match.rules.deck, match.dealt.seen.side), match).last_moves(_LAST_MOVES)
    practice = fmt.say("Practice board: **+{points}**", points=report.practice) if report.practice else None
    review = button(fmt.say("Review"), links.Review(report.match, 1)) if report.finished else None
    colour = GOLD if report.won else SLATE
    if report.daily:
        next_deal = (report.day + 1) * DAY
        is_out = next_deal <= now()
        coming = fmt.say("The next daily deal comes {when}.", when=countdown(next_deal))
        return panel(
            colour,
            text(title, small(daily_title(fmt, report.day)), *map(small, moves)),
            text(*_daily_lines(fmt, report, report.daily), practice),
            *_board(fmt, report.daily),
            None if is_out else text(small(coming)),
            row(button(fmt.say("Share"), ids.Share(report.match), GREEN), review),
            row(solo_button(fmt), daily_button(fmt) if is_out else None),
        )
    level = cast(Level, report.level)
    return panel(
        colour,
        text(title, small(solo_title(fmt, level)), *map(small, moves)),
        text(practice, against(fmt, level, report.record) if report.record.hands else None),
        row(next_button(fmt, report), review),
        row(daily_button(fmt)),
    )


def shared(fmt: Formatter, name: str, report: SoloReport) -> Screen:
    """It names no card, and not who won."""
    assert report.daily is not None
    return panel(
        GOLD if report.won else SLATE,
        text(f"### {fmt.name(name)}", small(daily_title(fmt, report.day))),
        text(*_daily_lines(fmt, report, report.daily)),
        row(daily_button(fmt)),
    )


def waiting(fmt: Formatter, match: int, wanted: links.PlaySolo) -> Screen:
    return plain(
        fmt.say(COUNTS_AS_LOST),
        button(fmt.say("My hand"), Back(match), GREEN),
        button(fmt.say("Give up and deal"), wanted, RED),
    )


def against(fmt: Formatter, level: Level, record: LevelRecord) -> str:
    name = fmt.say(LEVELS[level][0])
    return fmt.say(
        "Against {level}: **{won}** won of {played}", level=name, won=record.won, played=record.hands
    )


def next_button(fmt: Formatter, report: SoloReport) -> Item:
    if report.day:
        return solo_button(fmt)
    again = links.PlaySolo(cast(Level, report.level), report.computers, cast(DeckName, report.deck))
    return button(fmt.say("Another hand"), again, GREEN)


def daily_button(fmt: Formatter) -> Item:
    return button(fmt.say("Today’s deal"), links.PlayDaily())


def _daily_lines(fmt: Formatter, report: SoloReport, daily: DailyReport) -> list[str]:
    if report.won:
        own = fmt.plural("Won in **{n}** turn", "Won in **{n}** turns", report.turns)
    elif report.winner:
        own = fmt.plural("Lost after **{n}** turn", "Lost after **{n}** turns", report.turns)
    else:
        own = fmt.say("Not finished")
    hints = fmt.sign("💡", fmt.plural("With {n} hint", "With {n} hints", report.hints))
    par = fmt.plural(
        "The hard computer wins it in **{n}** turn", "The hard computer wins it in **{n}** turns", daily.par
    )
    streak = fmt.sign("🔥", fmt.plural("Streak: **{n}** day", "Streak: **{n}** days", daily.streak))
    # A result is kept a little longer than its day's par and streak.
    figures = (hints, report.hints), (par, daily.par), (streak, daily.streak)
    return [own, *(line for line, figure in figures if figure)]


def _board(fmt: Formatter, daily: DailyReport) -> list[Item | None]:
    if not daily.board:
        return []
    title = fmt.plural("**The day’s board** · {n} player", "**The day’s board** · {n} players", daily.players)
    digits = len(str(daily.board[-1].place))
    lines = [f"`{e.place:>{digits}}.` {fmt.name(e.name, 12)} · {_score(fmt, e)}" for e in daily.board]
    return [divider(), text(title, *lines)]


def _score(fmt: Formatter, entry: DailyEntry) -> str:
    if entry.won:
        words = fmt.plural("**{n}** turn", "**{n}** turns", entry.turns)
    elif entry.finished:
        words = fmt.plural("{n} card left", "{n} cards left", entry.cards)
    else:
        words = fmt.say("Not finished")
    if entry.hints:
        words += " · " + fmt.say("with hints") if fmt.plain else " 💡"
    return words
