"""The daily deal on screen: a result, what is shared of it, yesterday's board, and the morning post."""

from collections.abc import Sequence

from bot.clock import now
from bot.delivery.screen import Screen
from bot.i18n import N_
from bot.storage.daily.days import LAST_ZONE, day_at, start_of
from bot.storage.daily.streaks import Streak
from bot.ui import links
from bot.ui.components import GOLD, GREEN, SLATE, VIOLET, Item, button, divider, panel, row, small, text
from bot.ui.formatter import Formatter, countdown
from bot.ui.links import solo_button
from cogs.match import daily_title
from cogs.solo import ids
from cogs.solo.queries.reports import DailyBoard, DailyEntry, SoloReport
from cogs.solo.recap import Recap, Turn, recap

# No mark is a square or a heart, which stand for colours.
_MARKS = {
    "🃏": N_("played"),
    "📥": N_("drew"),
    "✨": N_("drew and played"),
    "💥": N_("was hit"),
    "📣": N_("one card left"),
    "🏆": N_("went out"),
}
_MARKS_A_ROW, _MOST_MARKS = 8, 64
_MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}
_MOST_DRAWN_PICTURES = 16
_BEST = 3
_NAME = 12


def result(fmt: Formatter, report: SoloReport, board: DailyBoard, review: Item | None) -> list[Item | None]:
    """The lower part of a try's last screen."""
    is_today = day_at(now(), board.zone) == report.day
    coming = fmt.say(
        "The next daily deal comes {when}.", when=countdown(start_of(report.day + 1, board.zone))
    )
    too_late = board.final and board.entries and all(e.person != report.person for e in board.entries)
    streak = streak_lines(fmt, report.streak)
    if not report.finished:
        streak = [small(fmt.say("Only a deal that is played to its end counts for a streak."))]
    title = fmt.plural("**The day’s board** · {n} player", "**The day’s board** · {n} players", board.players)
    return [
        text(_outcome(fmt, report), _hints(fmt, report), _par(fmt, board.par), *streak),
        divider() if board.entries else None,
        text(title, *_lines(fmt, board.entries)) if board.entries else None,
        text(small(fmt.say("The board is final, and this result is not on it."))) if too_late else None,
        text(small(coming if is_today else fmt.say("Today has another deal."))),
        row(button(fmt.say("Share"), ids.Share(report.match), GREEN), review),
        row(solo_button(fmt), yesterday_button(fmt) if is_today else today_button(fmt)),
    ]


def streak_lines(fmt: Formatter, streak: Streak) -> list[str]:
    if not streak.days:
        return []
    lines = [fmt.sign("🔥", fmt.plural("Streak: **{n}** day", "Streak: **{n}** days", streak.days))]
    if streak.just_forgiven:
        lines.append(small(fmt.say("A missed day was forgiven. A streak forgives one a week.")))
    if streak.just_excused:
        lines.append(small(fmt.say("The bot was down for long, and that never ends a streak.")))
    return lines


def shared(fmt: Formatter, name: str, report: SoloReport) -> Screen:
    """It names no card, no colour, and not who won."""
    assert report.board is not None
    outcome, par = _outcome(fmt, report), report.board.par
    if par:
        outcome += " · " + fmt.say("par {par}", par=par)
    if par and report.won and report.turns != par:
        outcome += f" ({report.turns - par:+})"
    return panel(
        GOLD if report.won else SLATE,
        text(f"### {fmt.name(name)}", small(daily_title(fmt, report.day))),
        text(*_strip(fmt, recap(report.position).turns)) if report.position else None,
        text(outcome, _hints(fmt, report), *streak_lines(fmt, report.streak)[:1]),
        row(button(fmt.say("Daily"), links.PlayDaily(), GREEN)),
    )


def yesterday(fmt: Formatter, board: DailyBoard, *, may_see: bool) -> Screen:
    """`may_see` if the reader may be shown the deal."""
    title = fmt.plural("**Final board** · {n} player", "**Final board** · {n} players", board.players)
    if not board.final:
        title = fmt.say("Someone is still playing, so this board is not final yet.")
    elif not board.entries:
        title = fmt.say("Nobody played it here.")
    solution = button(fmt.say("How it was won"), ids.ShowSolution(board.day))
    return panel(
        VIOLET,
        text("### " + fmt.say("Yesterday"), small(daily_title(fmt, board.day))),
        text(title, *_lines(fmt, board.entries)),
        text(
            _par(fmt, board.par), small(not_shown_yet(fmt, board.day)) if board.par and not may_see else None
        ),
        row(today_button(fmt, green=True)),
        row(solution if board.par and may_see else None),
    )


def not_shown_yet(fmt: Formatter, day: int) -> str:
    when = f"<t:{round(start_of(day + 1, LAST_ZONE))}:f>"
    return fmt.say("Until {when}, the deal is shown only to those who have had their try.", when=when)


def solution(fmt: Formatter, day: int, best: Recap) -> Screen:
    """The hard computer's own cards and moves, turn by turn."""
    drawn = sum(len(event.secret) for turn in best.turns for event in turn.events)
    pictures = drawn if drawn <= _MOST_DRAWN_PICTURES else 1
    lines, number = [], 0
    for turn in best.turns:
        number += turn.counted
        on = fmt.card(turn.before.top, turn.before.colour) if fmt.plain else _top(fmt, turn)
        line = f"{on} → {', '.join(_deeds(fmt, turn, pictures))}"
        lines.append(f"`{number:>2}.` {line}" if turn.counted else small(line))
    return panel(
        VIOLET,
        text("### " + fmt.say("How the hard computer won"), small(daily_title(fmt, day))),
        text(fmt.say("Its cards: {cards}", cards=fmt.cards(best.dealt))),
        text(small(fmt.say("Each turn: the top card, then its move")), *lines),
        row(today_button(fmt, green=True), yesterday_button(fmt)),
    )


def morning(fmt: Formatter, board: DailyBoard, streak: int) -> Screen:
    best = [entry for entry in board.entries if entry.finished][:_BEST]
    played = fmt.plural("{n} person played", "{n} people played", board.finished)
    run = fmt.plural("Server streak: **{n}** day", "Server streak: **{n}** days", streak)
    return panel(
        GOLD,
        text("### " + fmt.say("Yesterday’s best"), small(f"{daily_title(fmt, board.day)} · {played}")),
        text(*(f"{_MEDALS[entry.place]} {_named(fmt, entry)}" for entry in best)),
        text(fmt.sign("🔥", run)),
        row(
            button(fmt.say("Daily"), ids.FromMorningPost(board.day, "daily"), GREEN),
            button(fmt.say("Yesterday"), ids.FromMorningPost(board.day, "yesterday")),
        ),
    )


def at_home(fmt: Formatter, board: DailyBoard) -> list[str]:
    """With nobody on the board it names no date, so that an idle server's home needs no edit."""
    title = fmt.sign("📅", f"**{fmt.say('Today’s deal')}**")
    if not board.finished:
        return [f"{title} · {fmt.say('nobody has played it yet')}"]
    played = fmt.plural("{n} person played", "{n} people played", board.finished)
    return [f"{title} · {played}", f"{_MEDALS[1]} {_named(fmt, board.entries[0])}"]


def today_button(fmt: Formatter, *, green: bool = False) -> Item:
    made = button(fmt.say("Today’s deal"), links.PlayDaily())
    made.style = GREEN if green else made.style
    return made


def yesterday_button(fmt: Formatter) -> Item:
    return button(fmt.say("Yesterday"), links.OpenYesterday())


def _outcome(fmt: Formatter, report: SoloReport) -> str:
    if report.won:
        return fmt.plural("Won in **{n}** turn", "Won in **{n}** turns", report.turns)
    if report.finished:
        return fmt.plural("Lost after **{n}** turn", "Lost after **{n}** turns", report.turns)
    return fmt.say("Not finished")


def _hints(fmt: Formatter, report: SoloReport) -> str | None:
    return (
        fmt.sign("💡", fmt.plural("With {n} hint", "With {n} hints", report.hints)) if report.hints else None
    )


def _par(fmt: Formatter, par: int) -> str | None:
    """A result is kept a little longer than its day's par."""
    words = fmt.plural(
        "The hard computer wins it in **{n}** turn", "The hard computer wins it in **{n}** turns", par
    )
    return f"{words} ({fmt.say('par')})" if par else None


def _lines(fmt: Formatter, entries: Sequence[DailyEntry]) -> list[str]:
    digits = max((len(str(entry.place)) for entry in entries), default=0)
    return [f"`{entry.place:>{digits}}.` {_named(fmt, entry)}" for entry in entries]


def _named(fmt: Formatter, entry: DailyEntry) -> str:
    if entry.won:
        words = fmt.plural("**{n}** turn", "**{n}** turns", entry.turns)
    elif entry.finished:
        words = fmt.plural("{n} card left", "{n} cards left", entry.cards)
    else:
        words = fmt.say("Not finished")
    if entry.hints:
        words += " · " + fmt.say("with hints") if fmt.plain else " 💡"
    return f"{fmt.name(entry.name, _NAME)} · {words}"


def _strip(fmt: Formatter, turns: Sequence[Turn]) -> list[str]:
    """A mark for each turn, and a key to those that occur. A very long hand loses its middle."""
    marks = [_mark(turn) for turn in turns if turn.counted]
    if len(marks) > _MOST_MARKS:
        marks[_MOST_MARKS // 2 - 1 : -_MOST_MARKS // 2] = "…"
    key = " · ".join(f"{mark}\u00a0{fmt.say(words)}" for mark, words in _MARKS.items() if mark in marks)
    return [
        *("".join(marks[at : at + _MARKS_A_ROW]) for at in range(0, len(marks), _MARKS_A_ROW)),
        small(key),
    ]


def _mark(turn: Turn) -> str:
    kinds = {event.kind for event in turn.events}
    if "play" not in kinds:
        return "💥" if "take" in kinds else "📥"
    if "draw" in kinds:
        return "✨"
    return {0: "🏆", 1: "📣"}.get(turn.left, "🃏")


def _top(fmt: Formatter, turn: Turn) -> str:
    top, colour = turn.before.top, turn.before.colour
    return fmt.cards((top,)) + (fmt.icon(colour) if colour and top in turn.before.deck.wilds else "")


def _deeds(fmt: Formatter, turn: Turn, pictures: int) -> list[str]:
    deeds = []
    for event in turn.events:
        if event.kind == "play" and event.card:
            deeds.append(fmt.card(event.card, event.colour))
        elif event.kind in ("draw", "take", "penalty"):
            deeds.append(fmt.say("drew {cards}", cards=fmt.cards(event.secret, pictures)))
        elif event.kind == "colour" and event.colour:
            deeds.append(fmt.colour(event.colour))
        elif event.kind == "challenge":
            deeds.append(fmt.say("Challenge"))
    return deeds
