"""A night's board: the public message that shows it from its planning to its end."""

from collections.abc import Sequence

from bot.delivery.screen import Screen
from bot.i18n import N_
from bot.storage import NightPlace
from bot.ui import links, rule_words
from bot.ui.components import (
    GOLD,
    GREEN,
    SLATE,
    VIOLET,
    Button,
    button,
    divider,
    panel,
    row,
    rows,
    small,
    text,
)
from bot.ui.formatter import Formatter, countdown
from bot.ui.namesakes import Names
from cogs.nights import ids
from cogs.nights.rules import points
from cogs.nights.rules.night import FEWEST, Ending, Night, NightTable

LISTED = 10
_NAMED = 30

ENDINGS: dict[Ending | None, str] = {
    "played": N_("It is over. Thank you for playing!"),
    "too_few": N_("The UNO night is called off, as it takes {fewest} players. Better luck next time!"),
    "unplayed": N_("The UNO night is over with no winner, as too few people played."),
    "missed": N_("The UNO night is called off, as the bot was offline when it was to start. Sorry!"),
    "no_threads": N_("The UNO night is called off, as none of its tables could be opened. Sorry!"),
    "cancelled": N_("The UNO night was cancelled."),
    "skipped": N_("The UNO night of {time} is skipped."),
}
_TABLE_STATES = {"opening": N_("opening…"), "done": N_("finished"), "failed": N_("could not be played")}


def board(fmt: Formatter, night: Night) -> Screen:
    heading, leaders = "## " + title(fmt), place_lines(fmt, points.places(night)[:LISTED])
    if night.ending == "played":
        lines = text(heading, ending(fmt, night), friendly(fmt, night), *leaders, small(points_rule(fmt)))
        return panel(GOLD, lines, row(standings_button(fmt, night)))
    if night.ending:
        return panel(SLATE, text(heading, ending(fmt, night)))
    controls = organisers_buttons(fmt, night)
    return panel(
        VIOLET,
        text(heading, *times(fmt, night), friendly(fmt, night), *map(small, plan(fmt, night))),
        divider(),
        text(*(_tables(fmt, night) if night.phase == "round" else _who_is_in(fmt, night))),
        text(*_troubles(fmt, night)),
        *[divider(), text(*leaders), text(small(points_rule(fmt)))] if night.round else [],
        *rows(_players_buttons(fmt, night)),
        text(small(fmt.say("For organisers:"))) if controls else None,
        *rows(controls),
    )


def line_for_home(fmt: Formatter, night: Night) -> str:
    """It links to the board, which may be far up its channel."""
    posted = night.posts.posted.get("board")
    url = f"https://discord.com/channels/{night.guild}/{night.channel}" + (f"/{posted.id}" if posted else "")
    if night.round:
        words, step = fmt.say("The UNO night has begun."), fmt.say("Standings")
    else:
        words, step = (
            fmt.say("Next UNO night: {time}", time=f"<t:{round(night.starts)}:f>"),
            fmt.say("Sign up"),
        )
    return fmt.sign("🌙", f"{words} · [{step}]({url})")


def title(fmt: Formatter) -> str:
    return fmt.sign("🌙", fmt.say("UNO night"))


def ending(fmt: Formatter, night: Night) -> str:
    return fmt.say(ENDINGS[night.ending], fewest=FEWEST, time=f"<t:{round(night.starts)}:D>")


def friendly(fmt: Formatter, night: Night) -> str:
    return (
        ""
        if night.options.ranked
        else fmt.say("**A friendly night:** it counts for no board, race or rating.")
    )


def plan(fmt: Formatter, night: Night) -> list[str]:
    rounds = [fmt.plural("{n} round", "{n} rounds", night.rounds)]
    rounds += [fmt.say("Every week")] * bool(night.weekly)
    return [" · ".join(rounds), fmt.say("Each round: {rules}", rules=rule_words.summary(fmt, night.options))]


def times(fmt: Formatter, night: Night) -> list[str]:
    when = countdown(night.deadline)
    if night.phase == "signing":
        line = fmt.say("Starts {time} ({when})", time=f"<t:{round(night.deadline)}:F>", when=when)
    elif night.phase == "break":
        line = fmt.say(
            "**Round {round} of {rounds}** starts {when}",
            round=night.round + 1,
            rounds=night.rounds,
            when=when,
        )
    else:
        line = fmt.say("**Round {round} of {rounds}**", round=night.round, rounds=night.rounds)
    return [line, fmt.say("The night ends at about {time}", time=f"<t:{round(night.ends)}:t>")]


def place_lines(fmt: Formatter, shown: Sequence[NightPlace], asker: int = 0) -> list[str]:
    names = Names(fmt, {place.id: place.name for place in shown})
    digits = len(str(max((place.place for place in shown), default=0)))
    width = len(str(max((place.points for place in shown), default=0)))

    def line(place: NightPlace) -> str:
        name = names.name(place.id, 14)
        name = f"**{name}**" if place.id == asker else name
        return f"`{place.place:>{digits}}.` `{place.points:>{width}}` {name} ({place.match_points})"

    return [line(place) for place in shown]


def points_rule(fmt: Formatter) -> str:
    return fmt.say(
        "Places at a table are worth {first} points down to {last}, in even steps; ties share. "
        "Match points, in brackets, break a tie overall.",
        first=points.FIRST,
        last=points.LAST,
    )


def sign_up_button(fmt: Formatter, night: Night) -> Button:
    return button(fmt.say("Sign up"), ids.SignUp(night.id), GREEN)


def weekly_button(fmt: Formatter, night: Night) -> Button:
    return button(fmt.say("Every week"), ids.SignUpWeekly(night.id))


def sit_out_button(fmt: Formatter, night: Night) -> Button:
    return button(fmt.say("Sit out"), ids.SitOut(night.id))


def leave_button(fmt: Formatter, night: Night) -> Button:
    return button(fmt.say("Leave"), ids.LeaveNight(night.id))


def standings_button(fmt: Formatter, night: Night) -> Button:
    return button(fmt.say("Standings"), links.OpenNight(night.id))


def play_button(fmt: Formatter) -> Button:
    return button(fmt.say("Play"), links.QuickPlay())


def organisers_buttons(fmt: Formatter, night: Night) -> list[Button]:
    if night.phase != "signing":
        return []
    return [
        button(fmt.say("Move"), ids.MoveNight(night.id)),
        button(fmt.say("Start now"), ids.AskOrganiser(night.id, "start")),
        *[button(fmt.say("Skip this one"), ids.AskOrganiser(night.id, "skip"))] * bool(night.weekly),
    ]


def _players_buttons(fmt: Formatter, night: Night) -> list[Button]:
    if not night.round:
        weekly = [weekly_button(fmt, night)] * bool(night.weekly)
        return [sign_up_button(fmt, night), *weekly, leave_button(fmt, night)]
    coming_and_going = (sign_up_button, sit_out_button, leave_button) if night.round < night.rounds else ()
    return [each(fmt, night) for each in (*coming_and_going, standings_button)]


def _who_is_in(fmt: Formatter, night: Night) -> list[str]:
    """The latest to come are the ones who look for their name."""
    ready = night.ready
    names = Names(fmt, {entrant.id: entrant.name for entrant in ready[-_NAMED:]})
    listed = ["…"] * (len(ready) > _NAMED) + [names.name(entrant.id, 16) for entrant in ready[-_NAMED:]]
    lines = ["**" + fmt.say("Signed up: {count}", count=len(ready)) + "**", ", ".join(listed)]
    if len(ready) < night.fewest:
        lines.append(small(fmt.say("A round takes at least {fewest} players.", fewest=night.fewest)))
    return lines


def _tables(fmt: Formatter, night: Night) -> list[str]:
    def line(table: NightTable) -> str:
        seen = table.state in ("playing", "done")
        name = f"<#{table.thread}>" if seen else fmt.say("Table {number}", number=table.number)
        return name if table.state == "playing" else f"{name} · {fmt.say(_TABLE_STATES[table.state])}"

    return [line(table) for table in night.this_round]


def _troubles(fmt: Formatter, night: Night) -> list[str]:
    lines = []
    if night.refused and night.tables_in("opening"):
        words = fmt.say(
            "Discord refuses to open a table. The bot needs Create Public Threads and Send Messages in "
            "Threads here. It gives up {when}.",
            when=countdown(night.deadline),
        )
        lines.append(fmt.sign("⚠️", words))
    if night.tables_in("failed"):
        words = fmt.say("Those whose table could not be played get {points} points.", points=points.MIDDLE)
        lines.append(fmt.sign("⚠️", words))
    if night.round < night.rounds and any(entrant.status == "away" for entrant in night.entrants):
        lines.append(small(fmt.say("Missed or left your table? Tap Sign up to be seated again.")))
    return lines
