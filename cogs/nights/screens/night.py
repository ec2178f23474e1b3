"""A UNO night's home, its standings, and the answers to those who come and go."""

from collections.abc import Sequence
from functools import partial

from bot.delivery.screen import Screen
from bot.i18n import N_
from bot.storage import NightPlace, NightResult, Page
from bot.storage.reports import turn_to
from bot.ui import links, rule_words
from bot.ui.components import (
    GOLD,
    GREEN,
    RED,
    SLATE,
    VIOLET,
    Button,
    Item,
    button,
    divider,
    panel,
    plain,
    row,
    rows,
    small,
    text,
)
from bot.ui.formatter import Formatter, countdown
from bot.ui.namesakes import Names
from bot.ui.paging import page_buttons, page_number
from cogs.nights import ids
from cogs.nights.rules import points
from cogs.nights.rules.night import FEWEST, MOST, Ending, Night, NightTable, NightWhy
from cogs.nights.screens import history

_LISTED = 10
_NAMED = 30

ENDINGS: dict[Ending | None, str] = {
    "too_few": N_("The UNO night is called off, as it takes {fewest} players. Better luck next time!"),
    "unplayed": N_("The UNO night is over with no winner, as too few people played."),
    "missed": N_("The UNO night is called off, as the bot was offline when it was to start. Sorry!"),
    "no_threads": N_("The UNO night is called off, as none of its tables could be opened. Sorry!"),
    "cancelled": N_("The UNO night was cancelled."),
}
_REFUSALS = {
    NightWhy.OVER: N_("That UNO night is over. You can open a match with `/uno start`."),
    NightWhy.ALREADY_ONE: N_("This server already has a UNO night. `/uno-night cancel` calls it off."),
    NightWhy.FULL: N_("This night is full: it takes {most} players. Try again if someone leaves."),
    NightWhy.LAST_ROUND: N_("This is the night’s last round. You can open a match with `/uno start`."),
    NightWhy.NOT_IN: N_("You are not signed up for this night."),
}
_TABLE_STATES = {"opening": N_("opening…"), "done": N_("finished"), "failed": N_("could not be played")}


def home(fmt: Formatter, night: Night) -> Screen:
    title, places = "## " + fmt.sign("🌙", fmt.say("UNO night")), points.places(night)
    if night.ending == "played":
        over = fmt.say("It is over. Thank you for playing!")
        lines = text(title, over, *_board(fmt, places[:_LISTED]), small(_rule(fmt)))
        return panel(GOLD, lines, row(standings_button(fmt, night)))
    if night.ending:
        return panel(SLATE, text(title, fmt.say(ENDINGS[night.ending], fewest=FEWEST)))
    return panel(
        VIOLET,
        text(title, *_times(fmt, night), *map(small, plan(fmt, night))),
        divider(),
        text(*(_tables(fmt, night) if night.phase == "round" else _who_is_in(fmt, night))),
        text(*_troubles(fmt, night)),
        divider(),
        text(*_board(fmt, places[:_LISTED])),
        text(small(_rule(fmt))),
        *rows(_coming_and_going(fmt, night) + [standings_button(fmt, night)] * bool(night.round)),
    )


def plan(fmt: Formatter, night: Night) -> list[str]:
    rounds = [fmt.plural("{n} round", "{n} rounds", night.rounds)] + [fmt.say("Every week")] * bool(
        night.weekly
    )
    return [" · ".join(rounds), fmt.say("Each round: {rules}", rules=rule_words.summary(fmt, night.options))]


def standings(fmt: Formatter, night: Night, asker: int, page: int) -> Screen:
    """Of one under way. A table's result leads here, so it has what a player may want to do next."""
    entrant, controls = night.find(asker), _coming_and_going(fmt, night)
    lines = [
        "### " + fmt.sign("🌙", fmt.say("UNO night")),
        *_times(fmt, night),
        _your_table(fmt, night, asker),
    ]
    if entrant and entrant.status == "in":
        controls = controls[1:]
    elif controls:
        controls = controls[:1]
        lines.append(fmt.say("You are not in the next round, unless you sign up."))
    return _standings(fmt, lines, points.places(night), asker, links.OpenNight(night.id, page), *controls)


def past(fmt: Formatter, result: NightResult, asker: int, tap: links.OpenNight) -> Screen:
    return _standings(fmt, history.summary(fmt, result), result.places, asker, tap)


def signed_up(fmt: Formatter, night: Night, asker: int) -> Screen:
    if night.round:
        words = fmt.say("You are in for round {round}.", round=night.round + 1)
    else:
        words = fmt.say("You are in for the night of {time}.", time=f"<t:{round(night.deadline)}:f>")
    then = fmt.say("You will be mentioned at your table, in a thread of this channel.")
    return _answer(words, _your_table(fmt, night, asker) or then, leave_button(fmt, night))


def sitting_out(fmt: Formatter, night: Night, asker: int) -> Screen:
    words = fmt.say("You sit out round {round}, and keep your points.", round=night.round + 1)
    return _answer(
        words, _your_table(fmt, night, asker), button(fmt.say("Play it after all"), ids.SignUp(night.id))
    )


def left(fmt: Formatter, night: Night, asker: int) -> Screen:
    table, entrant = night.table_of(asker), night.find(asker)
    words = fmt.say("You have left the night.")
    if entrant and entrant.points:
        words = fmt.say("You have left the night, and keep your points.")
    playing = (
        table
        and table.state == "playing"
        and fmt.say(
            "Your match in {thread} still counts. Finish it, or use `/uno leave` there.",
            thread=f"<#{table.thread}>",
        )
    )
    return _answer(words, playing or "", sign_up_button(fmt, night) if night.round < night.rounds else None)


def refused(fmt: Formatter, why: NightWhy) -> str:
    return fmt.say(_REFUSALS[why], most=MOST)


def cancel_question(fmt: Formatter, night: Night) -> Screen:
    return panel(
        VIOLET,
        text(
            "### " + fmt.say("Cancel the UNO night in {channel}?", channel=f"<#{night.channel}>"),
            *_times(fmt, night),
            fmt.plural("{n} player is in.", "{n} players are in.", len(night.signed_up)),
            fmt.say("Nobody wins it. Matches in play go on to their end.") if night.round else None,
            fmt.say("It will no longer come back every week.") if night.weekly else None,
        ),
        *rows(
            [
                button(fmt.say("Cancel the night"), ids.CancelNight(night.id, night.round), RED),
                button(fmt.say("Keep it"), links.Cancel()),
            ]
        ),
    )


def sign_up_button(fmt: Formatter, night: Night) -> Button:
    return button(fmt.say("Sign up"), ids.SignUp(night.id), GREEN)


def leave_button(fmt: Formatter, night: Night) -> Button:
    return button(fmt.say("Leave"), ids.LeaveNight(night.id))


def standings_button(fmt: Formatter, night: Night) -> Button:
    return button(fmt.say("Standings"), links.OpenNight(night.id))


def _coming_and_going(fmt: Formatter, night: Night) -> list[Button]:
    if night.round == night.rounds:
        return []
    sit_out = [button(fmt.say("Sit out"), ids.SitOut(night.id))] * bool(night.round)
    return [sign_up_button(fmt, night), *sit_out, leave_button(fmt, night)]


def _answer(words: str, more: str, next_step: Item | None) -> Screen:
    return plain(f"{words}\n{more}".strip(), next_step)


def _times(fmt: Formatter, night: Night) -> list[str]:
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


def _rule(fmt: Formatter) -> str:
    return fmt.say(
        "Places at a table are worth {first} points down to {last}, in even steps; ties share. "
        "Match points, in brackets, break a tie overall.",
        first=points.FIRST,
        last=points.LAST,
    )


def _who_is_in(fmt: Formatter, night: Night) -> list[str]:
    """The latest to come are the ones who look for their name."""
    ready = night.ready
    company = Names(fmt, {entrant.id: entrant.name for entrant in ready[-_NAMED:]})
    names = ["…"] * (len(ready) > _NAMED) + [company.name(entrant.id, 16) for entrant in ready[-_NAMED:]]
    lines = ["**" + fmt.say("Signed up: {count}", count=len(ready)) + "**", ", ".join(names)]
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


def _your_table(fmt: Formatter, night: Night, asker: int) -> str:
    table = night.table_of(asker)
    return fmt.say("Your table: {thread}", thread=f"<#{table.thread}>") if table and table.thread else ""


def _board(fmt: Formatter, shown: Sequence[NightPlace], asker: int = 0) -> list[str]:
    company = Names(fmt, {place.id: place.name for place in shown})
    digits = len(str(max((place.place for place in shown), default=0)))
    width = len(str(max((place.points for place in shown), default=0)))

    def line(place: NightPlace) -> str:
        name = company.name(place.id, 14)
        name = f"**{name}**" if place.id == asker else name
        return f"`{place.place:>{digits}}.` `{place.points:>{width}}` {name} ({place.match_points})"

    return [line(place) for place in shown]


def _standings(
    fmt: Formatter,
    heading: list[str],
    places: Sequence[NightPlace],
    asker: int,
    tap: links.OpenNight,
    *controls: Button,
) -> Screen:
    page, pages = turn_to(tap.page or 0, _LISTED, len(places))
    shown = Page(tuple(places[page * _LISTED :][:_LISTED]), page, pages, len(places))
    listed = [place for index, place in enumerate(places) if index // _LISTED == page or place.id == asker]
    back = (
        None if tap.came_from is None else button(fmt.say("Back"), links.OpenHistory("nights", tap.came_from))
    )
    return panel(
        GOLD,
        text(*heading),
        divider(),
        text(*_board(fmt, listed, asker) or [fmt.say("No table has finished yet.")]),
        text(small(_rule(fmt)), page_number(fmt, shown)),
        row(back, *page_buttons(fmt, shown, partial(links.OpenNight, tap.night, came_from=tap.came_from))),
        row(*controls),
    )
