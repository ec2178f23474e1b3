"""What a member sees of a night in private: whether they are in, and the standings."""

from collections.abc import Sequence
from functools import partial

from bot.delivery.screen import Screen
from bot.i18n import N_
from bot.storage import NightPlace, NightResult, Page
from bot.storage.reports import turn_to
from bot.ui import links
from bot.ui.components import GOLD, Button, button, divider, panel, plain, row, small, text
from bot.ui.formatter import Formatter
from bot.ui.paging import page_buttons, page_number
from cogs.nights import ids
from cogs.nights.rules import points
from cogs.nights.rules.night import MOST, Night
from cogs.nights.screens import board, history

FULL = N_("This night is full: it takes {most} players. Try again if someone leaves.")


def as_of(fmt: Formatter, when: float) -> str:
    return small(fmt.say("As of {when}", when=f"<t:{round(when)}:f>"))


def over(fmt: Formatter, night: Night | None) -> Screen:
    """What every private message of a night comes to. `night` is None once it is no longer stored."""
    if night is None:
        return plain(fmt.say("That UNO night is over."), board.play_button(fmt))
    if night.ending == "played":
        return plain(fmt.say("That UNO night is over."), board.standings_button(fmt, night))
    return plain(board.ending(fmt, night), board.play_button(fmt))


def status(fmt: Formatter, night: Night, asker: int, has_left: bool = False) -> Screen:
    """It names no start: someone could go by one that was moved after this could no longer be edited."""
    entrant, table = night.find(asker), night.table_of(asker)
    lines, buttons = [_your_table(fmt, night, asker)], []
    if has_left and not (entrant and entrant.signed_up):
        lines = [fmt.say("You have left the night.")]
        if entrant and entrant.points:
            lines = [fmt.say("You have left the night, and keep your points.")]
        if table and table.state == "playing":
            words = N_("Your match in {thread} still counts. Finish it, or leave it there.")
            lines.append(fmt.say(words, thread=f"<#{table.thread}>"))
        buttons = [board.sign_up_button(fmt, night)] * (night.round < night.rounds)
    elif night.round == night.rounds:
        lines.insert(0, fmt.say("This is the night’s last round."))
        buttons = [board.standings_button(fmt, night)]
    elif entrant and entrant.status == "resting":
        lines.insert(0, fmt.say("You sit out round {round}, and keep your points.", round=night.round + 1))
        buttons = [button(fmt.say("Play it after all"), ids.SignUp(night.id))]
    elif entrant and entrant.status == "in":
        words = fmt.say("You are in for the night.")
        if night.round:
            words = fmt.say("You are in for round {round}.", round=night.round + 1)
        then = fmt.say("You will be mentioned at your table, in a thread of this channel.")
        lines, buttons = [words, lines[0] or then], [board.leave_button(fmt, night)]
        buttons += [board.weekly_button(fmt, night)] * bool(night.weekly and not night.is_regular(asker))
    elif len(night.signed_up) >= MOST:
        lines = [fmt.say(FULL, most=MOST)]
    else:
        lines, buttons = (
            [fmt.say("You are not signed up for this night.")],
            [board.sign_up_button(fmt, night)],
        )
    if night.is_regular(asker):
        lines.append(fmt.say("You are signed up for every week to come, until you miss two in a row."))
        buttons.append(button(fmt.say("Not every week"), ids.StopWeekly(night.id)))
    return plain("\n".join(filter(None, lines)), *buttons)


def standings(fmt: Formatter, night: Night, asker: int, page: int) -> Screen:
    """Of one under way. A table's result leads here, so it has what a player may want to do next."""
    entrant, controls = night.find(asker), []
    lines = [
        "### " + board.title(fmt),
        *board.times(fmt, night),
        board.friendly(fmt, night),
        _your_table(fmt, night, asker),
    ]
    if night.round < night.rounds and entrant and entrant.status == "in":
        controls = [*[board.sit_out_button(fmt, night)] * bool(night.round), board.leave_button(fmt, night)]
    elif night.round < night.rounds:
        controls = [board.sign_up_button(fmt, night)]
        lines.append(fmt.say("You are not in the next round, unless you sign up."))
    return _standings(fmt, lines, points.places(night), asker, links.OpenNight(night.id, page), *controls)


def past(fmt: Formatter, result: NightResult, asker: int, tap: links.OpenNight) -> Screen:
    return _standings(fmt, history.summary(fmt, result), result.places, asker, tap)


def _your_table(fmt: Formatter, night: Night, asker: int) -> str:
    table = night.table_of(asker)
    return fmt.say("Your table: {thread}", thread=f"<#{table.thread}>") if table and table.thread else ""


def _standings(
    fmt: Formatter,
    heading: list[str],
    places: Sequence[NightPlace],
    asker: int,
    tap: links.OpenNight,
    *controls: Button,
) -> Screen:
    size = board.LISTED
    page, pages = turn_to(tap.page or 0, size, len(places))
    shown = Page(tuple(places[page * size :][:size]), page, pages, len(places))
    listed = [place for index, place in enumerate(places) if index // size == page or place.id == asker]
    back = (
        None if tap.came_from is None else button(fmt.say("Back"), links.OpenHistory("nights", tap.came_from))
    )
    return panel(
        GOLD,
        text(*heading),
        divider(),
        text(*board.place_lines(fmt, listed, asker) or [fmt.say("No table has finished yet.")]),
        text(small(board.points_rule(fmt)), page_number(fmt, shown)),
        row(back, *page_buttons(fmt, shown, partial(links.OpenNight, tap.night, came_from=tap.came_from))),
        row(*controls),
    )
