"""What an organiser sees in private: the night's controls, and the questions of when and whether."""

from collections.abc import Callable, Sequence
from datetime import date, datetime, time, timedelta
from typing import Any

from babel.dates import format_skeleton, format_time
from discord import ui

from bot.delivery.screen import Screen
from bot.i18n import N_
from bot.ui.components import (
    BLURPLE,
    GREEN,
    RED,
    VIOLET,
    Button,
    beside,
    button,
    option,
    panel,
    plain,
    rows,
    small,
    text,
)
from bot.ui.formatter import Formatter
from bot.ui.ids import Id
from cogs.nights import ids
from cogs.nights.rules import planning
from cogs.nights.rules.night import Night, NightRefusal, NightWhy
from cogs.nights.rules.times import on_clocks
from cogs.nights.screens import board

LONGEST_TIME = 40  # characters
_DAYS_OFFERED = 25  # all that a menu holds

_REFUSALS = {
    NightWhy.ALREADY_ONE: N_("This server already has a one-off UNO night, and can have only one."),
    NightWhy.ALREADY_A_SERIES: N_("This server already has a weekly UNO night, and can have only one."),
    NightWhy.OVERLAPS: N_(
        "This server already has a UNO night from {start} to about {end}. Two cannot overlap."
    ),
    NightWhy.PAST_NEXT_WEEK: N_(
        "It must be over before the next week’s night, on {start}. Skip this one instead."
    ),
    NightWhy.PASSED: N_("That time has passed."),
}


def planned(fmt: Formatter, night: Night, time_zone: str) -> Screen:
    if night.round:
        return controls(fmt, night, time_zone, fmt.say("The UNO night has begun."))
    done = fmt.say("The night is planned, and runs by itself. To play in it, sign up too.")
    return controls(fmt, night, time_zone, done, board.sign_up_button(fmt, night))


def controls(fmt: Formatter, night: Night, time_zone: str, done: str = "", *first: Button) -> Screen:
    """`done` says what the organiser has just done."""
    lines, buttons = [done, board.times(fmt, night)[0]], [*first, *board.organisers_buttons(fmt, night)]
    if night.phase == "signing":
        words = fmt.say(
            "That is {time} in the server’s time zone, {zone}. `/uno-admin season` sets the zone.",
            time=_local_name(fmt, on_clocks(night.starts, time_zone)),
            zone=f"`{time_zone}`",
        )
        lines.append(small(words))
        if planning.is_moved(night):
            words = N_("Only this week’s is moved. The next is on {time}.")
            lines.append(fmt.say(words, time=_next_week(night)))
            buttons.append(button(fmt.say("Move every week"), ids.MoveSeries(night.id)))
        elif night.weekly:
            lines.append(fmt.say("It comes back every week, at the same time."))
    buttons.append(button(fmt.say("Cancel…"), ids.AskOrganiser(night.id, "cancel")))
    return panel(VIOLET, text(*lines), *rows(buttons))


def refused(fmt: Formatter, refusal: NightRefusal, opens_form: Id) -> Screen:
    starts, ends = map(round, refusal.clash)
    words = fmt.say(_REFUSALS[refusal.why], start=f"<t:{starts}:F>", end=f"<t:{ends}:t>")
    if refusal.why in (NightWhy.ALREADY_ONE, NightWhy.ALREADY_A_SERIES):
        return plain(words, button(fmt.say("Show it"), ids.ShowNight(refusal.other)))
    return plain(words, time_button(fmt, opens_form))


def when_question(fmt: Formatter, asking: ids.PlanNight, time_zone: str) -> Screen:
    soon = ids.PlanInAnHour(asking.minutes, asking.rounds, asking.deck, asking.weekly)
    return plain(
        f"**{fmt.say('When should the night start?')}**\n{small(_zone(fmt, time_zone))}",
        time_button(fmt, asking),
        button(fmt.say("In an hour"), soon) if asking.weekday is None else None,
    )


def time_button(fmt: Formatter, opens_form: Id) -> Button:
    return button(fmt.say("Choose a time"), opens_form, BLURPLE)


def when_form(fmt: Formatter, id_: Id, today: date, day: date, at: time | None, time_zone: str) -> ui.Modal:
    """`day` and `at` are filled in."""
    first = max(today, day - timedelta(_DAYS_OFFERED // 2))
    days = [first + timedelta(n) for n in range(_DAYS_OFFERED)]
    options = [option(day_name(fmt, each), each.toordinal(), chosen=each == day) for each in days]
    menu = ui.Select[Any](custom_id="day", options=options, min_values=0, required=False)
    field = ui.TextInput[Any](
        custom_id="value",
        default=None if at is None else time_name(fmt, at),
        placeholder="8pm, 20:00",
        max_length=LONGEST_TIME,
    )
    form = ui.Modal(title=fmt.say("When should the night start?"), custom_id=str(id_))
    form.add_item(ui.Label(text=fmt.say("Day"), component=menu))
    form.add_item(ui.Label(text=fmt.say("Time"), description=time_zone, component=field))
    form.stop()
    return form


def which_half(
    fmt: Formatter, choices: Sequence[datetime], time_zone: str, id_for: Callable[[int], Id]
) -> Screen:
    """For a time such as `8`. It has no timestamps: in another zone they would not match the buttons."""
    lines = [f"**{fmt.say('Which time do you mean?')}**", *(_local_name(fmt, local) for local in choices)]
    buttons = [button(time_name(fmt, local.time()), id_for(ids.packed(local)), BLURPLE) for local in choices]
    return plain("\n".join([*lines, small(_zone(fmt, time_zone))]), *buttons)


def which_night(fmt: Formatter, nights: Sequence[Night]) -> Screen:
    parts = [
        beside(
            text(f"<t:{round(night.starts)}:F>", small(f"<#{night.channel}>")),
            button(
                fmt.say("The weekly night") if night.weekly else fmt.say("The one-off night"),
                ids.AskOrganiser(night.id, "cancel"),
            ),
        )
        for night in nights
    ]
    return panel(VIOLET, text(f"**{fmt.say('Which UNO night?')}**"), *parts)


def start_question(fmt: Formatter, night: Night, time_zone: str) -> Screen:
    if night.round:
        return controls(fmt, night, time_zone)
    if len(night.ready) < night.fewest:
        too_few = fmt.say("A round takes at least {fewest} players.", fewest=night.fewest)
        return _question(fmt, night, fmt.say("The night cannot start yet"), [too_few])
    lines = [fmt.say("They are mentioned at their tables. Whoever is not there gets nothing for the round.")]
    if night.weekly:
        lines.append(fmt.say("The next is on {time}.", time=_next_week(night)))
    start = button(fmt.say("Start now"), ids.StartNight(night.id), GREEN)
    return _question(fmt, night, fmt.say("Start the UNO night now?"), lines, start)


def skip_question(fmt: Formatter, night: Night) -> Screen:
    lines = [_cut_short(fmt, night), fmt.say("The next is on {time}.", time=_next_week(night))]
    return _question(fmt, night, fmt.say("Skip this week’s UNO night?"), lines, _skip_button(fmt, night))


def cancel_question(fmt: Formatter, night: Night) -> Screen:
    lines = [_cut_short(fmt, night)]
    buttons = [button(fmt.say("Cancel the night"), ids.CancelNight(night.id, night.round), RED)]
    if night.weekly:
        lines.append(fmt.say("It will no longer come back every week."))
        lines.append(fmt.say("If you only skip this one, the next is on {time}.", time=_next_week(night)))
        buttons.insert(0, _skip_button(fmt, night))
    question = fmt.say("Cancel the UNO night in {channel}?", channel=f"<#{night.channel}>")
    return _question(fmt, night, question, lines, *buttons)


def day_name(fmt: Formatter, day: date) -> str:
    return format_skeleton("MMMEd", datetime.combine(day, time()), locale=fmt.language)


def time_name(fmt: Formatter, at: time) -> str:
    return " ".join(format_time(at, "short", locale=fmt.language).split())


def _local_name(fmt: Formatter, local: datetime) -> str:
    return f"{day_name(fmt, local)}, {time_name(fmt, local.time())}"


def _question(fmt: Formatter, night: Night, question: str, lines: list[str], *buttons: Button) -> Screen:
    players = fmt.plural("{n} player is in.", "{n} players are in.", len(night.signed_up))
    return panel(
        VIOLET,
        text("### " + question, board.times(fmt, night)[0], players, *lines),
        *rows([*buttons, button(fmt.say("Keep it"), ids.KeepNight(night.id))]),
    )


def _skip_button(fmt: Formatter, night: Night) -> Button:
    return button(fmt.say("Skip this one"), ids.SkipNight(night.id, night.round), BLURPLE)


def _cut_short(fmt: Formatter, night: Night) -> str:
    return fmt.say("Nobody wins it. Matches in play go on to their end.") if night.round else ""


def _next_week(night: Night) -> str:
    starts, _ = next(planning.later_weeks(night))
    return f"<t:{round(starts)}:F>"


def _zone(fmt: Formatter, time_zone: str) -> str:
    return fmt.say("The server’s time zone is {zone}.", zone=f"`{time_zone}`")
