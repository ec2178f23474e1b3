"""One member's figures on one server."""

from collections.abc import Sequence

from bot.art import rating_chart
from bot.delivery.screen import Screen
from bot.storage import RACE_TARGET, Figures, Rivalry, Stats
from bot.ui import links
from bot.ui.components import VIOLET, Item, button, divider, panel, picture, plain, row, small, text
from bot.ui.formatter import Formatter
from cogs.standings.screens.boards import as_of

CHART = "rating.png"


def stats(
    fmt: Formatter,
    name: str,
    found: Stats | None,
    chart: bytes | None,
    alone: Sequence[str],
    *,
    own: bool = False,
) -> Screen:
    """`alone` has the lines on their solo play. A line whose figures are all 0 is left out."""
    return panel(
        VIOLET,
        text(f"### {fmt.name(name)}", *(_scores(fmt, found) if found else ())),
        picture(CHART, _described(fmt, name, found)) if found and chart else None,
        *(_at_tables(fmt, found) if found else ()),
        *_section(fmt, "🃏", fmt.say("Solo"), alone),
        text(small(fmt.say("Points here count a leaver’s cards too, so they can exceed a table’s score.")))
        if found and found.points
        else None,
        row(button(fmt.say("Opponents"), links.OpenLadder())) if own and alone else None,
        files=((CHART, chart),) if chart else (),
    )


def nothing(fmt: Formatter, name: str | None, now: float) -> Screen:
    """For someone who has no figures. With no `name` it is the asker."""
    if name is not None:
        words = fmt.say("{name} has not finished a hand here yet.", name=fmt.name(name))
        return plain(f"{words}\n{as_of(fmt, now)}")
    words = fmt.say("You have not finished a hand here yet.")
    return plain(
        f"{words}\n{as_of(fmt, now)}",
        links.play_button(fmt),
        links.solo_button(fmt),
    )


def chart(fmt: Formatter, found: Stats) -> bytes | None:
    """None for fewer than two points. Drawing blocks, so call this off the event loop."""
    ratings = [rating for _, rating in found.ratings]
    return rating_chart(ratings, fmt.say("Latest rated matches")) if len(ratings) > 1 else None


def _scores(fmt: Formatter, found: Stats) -> list[str]:
    race = fmt.progress(found.race_points, RACE_TARGET, 1)
    lines = _unless_zero(
        (fmt.say("Race to {target}: {progress}", target=RACE_TARGET, progress=race), found.race_points),
        (fmt.say("Titles: **{titles}**", titles=found.titles), found.titles),
        (fmt.say("All-time points: **{points}**", points=found.points), found.points),
        (fmt.say("Nights won: **{nights}**", nights=found.nights), found.nights),
    )
    if found.rating is None:
        return [*lines, small(fmt.say("A rating comes with the first finished match that has no computers."))]
    rating = f"{found.rating}{'?' * found.provisional}"
    return [
        *lines,
        fmt.say("Rating: **{rating}** · Place: **{place}**", rating=rating, place=found.rating_place),
        small(fmt.say("? marks a rating that is still provisional")) if found.provisional else "",
    ]


def _at_tables(fmt: Formatter, found: Stats) -> list[Item | None]:
    practice = fmt.say("Practice points: **{points}**", points=found.practice)
    with_computers = _unless_zero((practice, found.practice)) + _figures(fmt, found.computers)
    return [
        *_section(fmt, "⚔️", fmt.say("Against you"), _rivalry(fmt, found)),
        *_section(fmt, "👥", fmt.say("With people only"), _figures(fmt, found.people)),
        *_section(fmt, "🤖", fmt.say("With computers"), with_computers),
    ]


def _section(fmt: Formatter, sign: str, title: str, lines: Sequence[str]) -> list[Item | None]:
    return [divider(), text(fmt.sign(sign, f"**{title}**"), *lines)] if lines else []


def _unless_zero(*lines: tuple[str, int]) -> list[str]:
    return [line for line, figure in lines if figure]


def _described(fmt: Formatter, name: str, found: Stats) -> str:
    ratings = [rating for _, rating in found.ratings]
    return fmt.say(
        "Chart of the rating of {name}, match by match. "
        "It starts at {first} and ends at {last}. Lowest: {lowest}. Highest: {highest}.",
        name=fmt.label(name),
        first=ratings[0],
        last=ratings[-1],
        lowest=min(ratings),
        highest=max(ratings),
    )


def _rivalry(fmt: Formatter, found: Stats) -> list[str]:
    if found.against is None:
        return []
    lines = _record(fmt, found.against)
    if with_computers := _record(fmt, found.against_with_computers):
        lines += [small(fmt.say("At tables with computers:")), *with_computers]
    if found.against.matches or found.against_with_computers.matches:
        lines.append(small(fmt.say("A match goes to whichever of you placed higher.")))
    return lines or [fmt.say("You have not played together yet.")]


def _record(fmt: Formatter, record: Rivalry) -> list[str]:
    matches = fmt.say(
        "Matches: them **{theirs}**, you **{yours}** (of {shared})",
        theirs=record.matches_won,
        yours=record.matches_lost,
        shared=record.matches,
    )
    hands = fmt.say(
        "Hands: them **{theirs}**, you **{yours}** (of {shared})",
        theirs=record.hands_won,
        yours=record.hands_lost,
        shared=record.hands,
    )
    return _unless_zero((matches, record.matches), (hands, record.hands))


def _figures(fmt: Formatter, its: Figures) -> list[str]:
    matches = fmt.say("Matches won: **{won}** of {played}", won=its.matches_won, played=its.matches)
    hands = fmt.say("Hands won: **{won}** of {played}", won=its.hands_won, played=its.hands)
    best = fmt.plural("Best hand: **{n}** point", "Best hand: **{n}** points", its.best_hand)
    run = fmt.say("Hands won in a row: **{now}** (best {best})", now=its.streak, best=its.best_streak)
    calls = fmt.say("UNO calls: **{calls}**", calls=its.calls)
    catches = fmt.say(
        "Catches made: **{catches}** · Times caught: **{caught}**", catches=its.catches, caught=its.caught
    )
    bluffs = fmt.say(
        "Bluffs caught: **{bluffs}** · Challenges won: **{challenges}**",
        bluffs=its.bluffs_caught,
        challenges=its.challenges_won,
    )
    return _unless_zero(
        (matches, its.matches),
        (hands, its.hands),
        (best, its.best_hand),
        (run, its.best_streak),
        (small(calls), its.calls),
        (small(catches), its.catches + its.caught),
        (small(bluffs), its.bluffs_caught + its.challenges_won),
    )
