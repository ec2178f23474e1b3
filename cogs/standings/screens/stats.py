"""One member's figures on one server."""

from collections.abc import Mapping

from bot.art import rating_chart
from bot.delivery.screen import Screen
from bot.storage import RACE_TARGET, Figures, Rivalry, Stats
from bot.ui.components import VIOLET, Item, divider, panel, picture, small, text
from bot.ui.formatter import Formatter
from bot.ui.rule_words import LEVELS
from cogs.solo.queries.reports import LevelRecord
from cogs.solo.screens.ending import against

CHART = "rating.png"


def stats(
    fmt: Formatter, name: str, found: Stats, chart: bytes | None, alone: Mapping[str, LevelRecord]
) -> Screen:
    race = fmt.progress(found.race_points, RACE_TARGET, 1)
    practice = fmt.say("Practice points: **{points}**", points=found.practice)
    return panel(
        VIOLET,
        text(
            f"### {fmt.name(name)}",
            fmt.say("Race to {target}: {progress}", target=RACE_TARGET, progress=race),
            fmt.say(
                "Titles: **{titles}** · All-time points: **{points}**",
                titles=found.titles,
                points=found.points,
            ),
            fmt.say("Nights won: **{nights}**", nights=found.nights) if found.nights else None,
            *_rating(fmt, found),
        ),
        picture(CHART, _described(fmt, name, found)) if chart else None,
        *_rivalry(fmt, found),
        *_figures(fmt, fmt.sign("👥", f"**{fmt.say('With people only')}**"), found.people),
        *_figures(fmt, fmt.sign("🤖", f"**{fmt.say('With computers')}**"), found.computers, practice),
        *_solo(fmt, alone),
        text(small(fmt.say("Points here count a leaver’s cards too, so they can exceed a table’s score.")))
        if found.points
        else None,
        files=((CHART, chart),) if chart else (),
    )


def chart(fmt: Formatter, found: Stats) -> bytes | None:
    """Drawing blocks, so call this off the event loop."""
    ratings = [rating for _, rating in found.ratings]
    return rating_chart(ratings, fmt.say("Latest rated matches")) if ratings else None


def _rating(fmt: Formatter, found: Stats) -> list[str]:
    if found.rating is None:
        return [small(fmt.say("A rating comes with the first finished match that has no computers."))]
    rating = f"{found.rating}{'?' * found.provisional}"
    return [
        fmt.say("Rating: **{rating}** · Place: **{place}**", rating=rating, place=found.rating_place),
        small(fmt.say("? marks a rating that is still provisional")) if found.provisional else "",
    ]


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


def _solo(fmt: Formatter, records: Mapping[str, LevelRecord]) -> list[Item | None]:
    lines = [against(fmt, level, records[level]) for level in LEVELS if level in records]
    return [divider(), text(fmt.sign("🃏", f"**{fmt.say('Solo')}**"), *lines)] if lines else []


def _rivalry(fmt: Formatter, found: Stats) -> list[Item | None]:
    if found.against is None:
        return []
    title = fmt.sign("⚔️", f"**{fmt.say('Against you')}**")
    lines = _record(fmt, found.against)
    if with_computers := _record(fmt, found.against_with_computers):
        lines += [small(fmt.say("At tables with computers:")), *with_computers]
    if not lines:
        return [divider(), text(title, fmt.say("You have not played together yet."))]
    return [divider(), text(title, *lines, small(fmt.say("A match goes to whichever of you placed higher.")))]


def _record(fmt: Formatter, record: Rivalry) -> list[str]:
    if record == Rivalry():
        return []
    return [
        fmt.say(
            "Matches: them **{theirs}**, you **{yours}** (of {shared})",
            theirs=record.matches_won,
            yours=record.matches_lost,
            shared=record.matches,
        ),
        fmt.say(
            "Hands: them **{theirs}**, you **{yours}** (of {shared})",
            theirs=record.hands_won,
            yours=record.hands_lost,
            shared=record.hands,
        ),
    ]


def _figures(fmt: Formatter, title: str, counted: Figures, *more: str) -> list[Item | None]:
    if counted == Figures():
        return []
    lines = [
        fmt.say("Matches won: **{won}** of {played}", won=counted.matches_won, played=counted.matches),
        fmt.say("Hands won: **{won}** of {played}", won=counted.hands_won, played=counted.hands),
        fmt.plural("Best hand: **{n}** point", "Best hand: **{n}** points", counted.best_hand),
        fmt.say("Hands won in a row: **{now}** (best {best})", now=counted.streak, best=counted.best_streak),
    ]
    details = [
        fmt.say("UNO calls: **{calls}**", calls=counted.calls),
        fmt.say(
            "Catches made: **{catches}** · Times caught: **{caught}**",
            catches=counted.catches,
            caught=counted.caught,
        ),
        fmt.say(
            "Bluffs caught: **{bluffs}** · Challenges won: **{challenges}**",
            bluffs=counted.bluffs_caught,
            challenges=counted.challenges_won,
        ),
    ]
    return [divider(), text(title, *more, *lines, *map(small, details))]
