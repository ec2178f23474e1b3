"""The result of a match: its places, its chart and Rematch."""

from bot.art import score_chart
from bot.delivery.screen import Screen
from bot.storage import MatchReport, PlaceReport, Rivalry
from bot.tables.view import MatchView
from bot.ui import links
from bot.ui.components import (
    GOLD,
    GREEN,
    SLATE,
    beside,
    button,
    panel,
    picture,
    row,
    small,
    text,
    thumbnail,
)
from bot.ui.formatter import Formatter
from bot.ui.names import tag
from bot.ui.rivalry import record_line
from cogs.match import ids

CHART = "scores.png"
_MOST_CHARTED = 10
_MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}


def final(
    fmt: Formatter, match: MatchView, report: MatchReport, chart: bytes | None, record: Rivalry | None = None
) -> Screen:
    """`record` is that of the first of the `rivals` against the second."""
    champions = [_name(fmt, report, place, 20) for place in report.places if place.champion]
    trophy = thumbnail(fmt.picture_url("win"), fmt.say("A trophy")) if champions else None
    if champions:
        names = fmt.listed(champions)
        title = fmt.plural("{names} wins the match!", "{names} win the match!", len(champions), names=names)
        title = title if trophy else fmt.sign("🏆", title)
    elif report.finished:
        title = fmt.say("Match over")
    else:
        title = fmt.say("Match aborted") if report.aborted else fmt.say("Match stopped")
    if match.night:
        again = button(fmt.say("Standings of the night"), links.OpenNight(match.night), GREEN)
    else:
        again = button(fmt.say("Rematch"), ids.Rematch(report.id), GREEN)
    places = [_place(fmt, match, report, place, charted=chart is not None) for place in report.places]
    head_to_head = None
    if record and (two := rivals(report)):
        head_to_head = record_line(
            fmt, _name(fmt, report, two[0], 16), _name(fmt, report, two[1], 16), record
        )
    return panel(
        GOLD if champions else SLATE,
        beside(text(f"## {title}"), trophy),
        row(again),
        text(*places),
        text(head_to_head, *map(small, [*_remarks(fmt, match, report), _hands_played(fmt, report)])),
        picture(CHART, _described(fmt, report)) if chart else None,
        files=((CHART, chart),) if chart else (),
    )


def rivals(report: MatchReport) -> tuple[PlaceReport, PlaceReport] | None:
    """The two people of a match that had just two, if they played against each other."""
    people = [place for place in report.places if not place.computer]
    if len(people) != 2 or people[0].team == people[1].team or min(place.id for place in people) < 0:
        return None
    return people[0], people[1]


def chart(fmt: Formatter, report: MatchReport) -> bytes | None:
    """None unless there is a course to show. Drawing blocks, so call this off the event loop."""
    if report.aborted or len(report.hands) < 2 or max(place.total for place in report.places) <= 1:
        return None
    lines = []
    for place in report.places[:_MOST_CHARTED]:
        played = [index for index, hand in enumerate(report.hands) if place.id in hand.totals]
        hands = report.hands[: max(played, default=0) + 1]
        lines.append((fmt.label(place.name), [hand.totals.get(place.id, 0) for hand in hands]))
    return score_chart(lines, report.target, fmt.say("Hand"))


def how_ended(fmt: Formatter, place: PlaceReport) -> str | None:
    if place.out_in:
        return fmt.say("Out in hand {number}", number=place.out_in)
    if place.removed:
        return fmt.say("Removed from the match")
    return fmt.say("Left the match") if place.left else None


def _hands_played(fmt: Formatter, report: MatchReport) -> str:
    if report.hand_count <= report.finished:  # a finished match had at least one
        return ""
    hands = fmt.plural("{n} hand played", "{n} hands played", report.hand_count)
    if not report.finished and any(hand.ranked for hand in report.hands):
        hands += " · " + fmt.say("they stay in the standings")
    return hands


def _remarks(fmt: Formatter, match: MatchView, report: MatchReport) -> list[str]:
    """Why it counts for less than a match usually does, or how it came to be won."""
    lines = []
    if report.aborted and all(place.showed_up for place in report.places):
        lines.append(fmt.say("It was stopped before it had really begun, so it has no score."))
    elif report.aborted:
        lines.append(
            fmt.say(
                "Someone left or was away before it had really begun. Nobody gains or loses points or rating."
            )
        )
    if match.claimed:
        lines.append(fmt.say("Their opponents were away."))
    elif match.clock and report.hand_count > 1 and report.places[0].champion and not report.places[-1].left:
        lowest = report.mode == "elimination"
        lines.append(
            fmt.say("The lowest total wins the match.")
            if lowest
            else fmt.say("The highest total wins the match.")
        )
    if report.finished and not any(place.champion for place in report.places):
        lines.append(fmt.say("Nobody wins a match by a removal, or without a move."))
    if not report.ranked:
        lines.append(fmt.say("A friendly match: it counts for no board, race or rating."))
    if report.guarded:
        lines.append(fmt.say("Not rated: the guard limits a day’s matches among the same people."))
    if any(place.withheld for place in report.places):
        lines.append(fmt.say("A hand was given away, so the guard lets nobody gain rating by it."))
    return lines


def _name(fmt: Formatter, report: MatchReport, place: PlaceReport, longest: int) -> str:
    names = tuple(other.name for other in report.places)
    return fmt.name(place.name, longest) + tag(names, report.places.index(place), longest)


def _why_placed(fmt: Formatter, match: MatchView, report: MatchReport, place: PlaceReport) -> str | None:
    """What put them there, if their total did not."""
    player = match.find(place.id)
    if place.idle and report.finished:
        return fmt.say("Made no move")
    if player and player.away:
        return fmt.say("Away at the end")
    stayed = (other for other in report.places if not (other.gains_nothing or other.removed))
    level = [other for other in stayed if other.total == place.total]
    if player is None or player.place or place not in level or report.target:
        return None
    if len({other.rank for other in level}) < 2:
        return None
    same_wins = len({tied.won for other in level if (tied := match.find(other.id))}) == 1
    if match.dealt.seen.winner is None:  # the hand was not played out, so nobody's cards were counted
        return None if same_wins else fmt.say("Hands won: {won}", won=player.won)
    if player.knocked_out:
        return fmt.say("Knocked out")
    if same_wins:
        return fmt.say("Points left: {held}", held=player.held) if player.held else None
    if player.held:
        return fmt.say("Hands won: {won} · points left: {held}", won=player.won, held=player.held)
    return fmt.say("Hands won: {won}", won=player.won)


def _place(
    fmt: Formatter, match: MatchView, report: MatchReport, place: PlaceReport, *, charted: bool
) -> str:
    name = ("🤖 " if place.computer else "") + _name(fmt, report, place, 16)
    line, best = f"**{name}**" if place.champion else name, max(other.total for other in report.places)
    if best:
        line = f"{fmt.progress(place.total, report.target, len(str(best)))} {line}"
    if report.finished or (report.hands and not report.aborted):
        line = f"`{place.rank:>{len(str(len(report.places)))}}.` {line}"
    if report.finished and place.rank < report.places[-1].rank and not place.gains_nothing:
        line = f"{line} {_MEDALS.get(place.rank, '')}".rstrip()
    remarks = []
    if place.rating_before is not None and place.rating_after is not None and not place.provisional:
        change = place.rating_after - place.rating_before
        remarks.append(fmt.say("Rating {rating}", rating=f"{place.rating_after} ({change:+})"))
    if why := how_ended(fmt, place) or _why_placed(fmt, match, report, place):
        remarks.append(why)
    if charted and place.rank != (number := report.places.index(place) + 1) <= _MOST_CHARTED:
        remarks.append(fmt.say("Line {number} in the chart", number=number))
    return f"{line}\n{small(' · '.join(remarks))}" if remarks else line


def _described(fmt: Formatter, report: MatchReport) -> str:
    totals = ", ".join(f"{fmt.label(place.name)} {place.total}" for place in report.places[:_MOST_CHARTED])
    return fmt.say("Chart of each player’s total, hand by hand. At the end: {totals}.", totals=totals)
