"""The end of a season, and a server's settings for its seasons."""

from collections.abc import Sequence
from dataclasses import replace

from bot.art import podium_picture
from bot.delivery.screen import Screen
from bot.storage import Board, Season, limits
from bot.ui import links
from bot.ui.components import (
    GREEN,
    RED,
    VIOLET,
    Item,
    beside,
    button,
    divider,
    panel,
    row,
    small,
    summons,
    text,
)
from bot.ui.formatter import Formatter
from bot.ui.namesakes import Names
from cogs.seasons import ids
from cogs.standings import season_ends, season_name

MOST_ON_PODIUM = 10
_MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}


def board_id(season: str) -> links.OpenSeason:
    """It has no owner, so whoever taps gets a private board."""
    return links.OpenSeason(0, season)


def picture(fmt: Formatter, season: str, board: Board) -> bytes:
    """Drawing blocks, so call this off the event loop."""
    named = Names.of(fmt, board.items)
    entries = [(entry.place, named.label(entry.id, 16), entry.score) for entry in board.items]
    return podium_picture(season_name(fmt, season), entries)


def announcement(
    fmt: Formatter,
    season: str,
    board: Board,
    png: bytes,
    mentioned: Sequence[int],
    role: int | None,
    trouble: str | None,
) -> Screen:
    named = Names.of(fmt, board.items)
    champions = [named.name(entry.id, 20) for entry in board.items if entry.place == 1]
    won = fmt.plural(
        "{names} wins the season!", "{names} win the season!", len(champions), names=fmt.listed(champions)
    )
    lines = [f"## 🏆 {won}", small(season_name(fmt, season))]
    lines += [
        f"{_MEDALS[entry.place]} {named.name(entry.id, 20)} · **{entry.score}**"
        for entry in board.items
        if entry.place in _MEDALS
    ]
    if mentioned:
        lines.append(
            fmt.say("Well played, {names}!", names=fmt.listed(f"<@{person}>" for person in mentioned))
        )
    if role and trouble:
        # Nothing edits this post, so it says when that was so.
        lines.append(fmt.say("The role was not moved when the season ended. The reason then:"))
        lines.append("> " + to_mend(fmt, role, trouble))
    elif role:
        lines.append(small(fmt.say("The win comes with the role {role}.", role=f"<@&{role}>")))
    screen = summons("\n".join(lines), mentioned, button(fmt.say("Full standings"), board_id(season)))
    return replace(screen, files=((f"season-{season}.png", png),))


def settings(
    fmt: Formatter, season: Season, trouble: str | None, mend: Item | None, *questions: Item | None
) -> Screen:
    chosen, nothing = season.settings, fmt.say("not set")

    def setting(name: str, is_set: object, line: str, note: str) -> Item | None:
        clear = button(fmt.say("Clear"), ids.ClearSeasonSetting(name)) if is_set else None
        return beside(text(line, small(note)), clear)

    return panel(
        VIOLET,
        *questions,
        text(
            "### " + fmt.say("Season: {month}", month=season_name(fmt, season.name)),
            season_ends(fmt, season.ends),
        ),
        divider(),
        setting(
            "channel",
            chosen.channel,
            fmt.say("Channel: {channel}", channel=f"<#{chosen.channel}>" if chosen.channel else nothing),
            fmt.say(
                "The winner is announced there; with none, at home, or else after the next public match."
            ),
        ),
        setting(
            "role",
            chosen.role,
            fmt.say("Role: {role}", role=f"<@&{chosen.role}>" if chosen.role else nothing),
            fmt.say("The last season’s champion holds it."),
        ),
        setting(
            "time_zone",
            chosen.time_zone != "UTC",
            fmt.say("Time zone: {zone}", zone=f"`{chosen.time_zone}`"),
            fmt.say("Seasons and days end at midnight there."),
        ),
        setting(
            "guard",
            chosen.guard,
            fmt.say("Guard: on, strict") if chosen.guard else fmt.say("Guard: on"),
            fmt.say(
                "At most {points} points a day from one opponent count in the race and the season, "
                "and {matches} matches a day among the same people are rated.",
                points=limits(chosen.guard).points,
                matches=limits(chosen.guard).rated,
            ),
        ),
        divider(),
        text(
            to_mend(fmt, chosen.role, trouble) if trouble else None,
            small(fmt.say("To change these, use the options of `/uno-admin season`.")),
        ),
        row(mend),
    )


def zone_question(fmt: Formatter, season: Season, zone: str) -> list[Item | None]:
    words = fmt.say(
        "The time zone is not changed yet. In {zone} the month is already over, so the change would end "
        "this season now, for good. To let it run its course, make the change once it has ended.",
        zone=f"`{zone}`",
    )
    end = button(fmt.say("End the season now"), ids.EndSeasonByZone(zone, season.name), RED)
    return [text(fmt.sign("⚠️", words)), row(end), divider()]


def role_question(fmt: Formatter, season: Season, role: int) -> list[Item | None]:
    words = fmt.say(
        "The role is not changed yet. Some channels are hidden from the bot, so it cannot check that {role} "
        "has no moderator’s permissions there. A new role is sure to have none.",
        role=f"<@&{role}>",
    )
    new = button(fmt.say("Make a new role"), ids.ChooseChampionRole(None, season.settings.role), GREEN)
    checked = button(fmt.say("I have checked: use it"), ids.ChooseChampionRole(role))
    return [text(fmt.sign("⚠️", words)), row(new, checked), divider()]


def to_mend(fmt: Formatter, role: int | None, trouble: str) -> str:
    then = fmt.say("Once that is mended, `/uno-admin season` moves the role.")
    return fmt.sign("⚠️", f"{fmt.say(trouble, role=f'<@&{role}>')} {then}")
