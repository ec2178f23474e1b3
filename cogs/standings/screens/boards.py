"""A server's boards. Each control names the member whose view it is."""

from collections.abc import Mapping
from datetime import date
from functools import partial
from typing import NamedTuple

from babel.dates import format_date

from bot.delivery.screen import Screen
from bot.i18n import N_
from bot.storage import RACE_TARGET, Board, Entry, MatchSummary, RaceReport
from bot.tables.options import Options
from bot.tables.saving import read_setup
from bot.tables.view import MatchView
from bot.ui import links, rule_words
from bot.ui.components import GOLD, GREEN, Item, button, divider, menu, option, panel, row, small, text
from bot.ui.formatter import Formatter
from bot.ui.namesakes import Names
from bot.ui.paging import page_buttons, page_number
from cogs.standings import ids

OVERVIEW, PAST_SEASONS = "overview", "seasons"
_SEASONS_OFFERED = 25
# Each board's sign, its name, and what it counts.
BOARDS: dict[str, tuple[str, str, str]] = {
    "race": ("🏁", N_("Race to {target}"), N_("Points from people’s cards. First there takes a title.")),
    "titles": ("👑", N_("Titles"), N_("Races won.")),
    "all_time": ("⭐", N_("All-time points"), N_("Every point taken from people’s cards.")),
    "month": (
        "📅",
        N_("This month"),
        N_("Points from people’s cards since the 1st. The most wins the season."),
    ),
    "wins": ("🏆", N_("Matches won"), N_("In matches that began with no computers.")),
    "nights": ("🌙", N_("Nights won"), N_("UNO nights won on this server.")),
    "rating": ("📈", N_("Rating"), N_("Skill, from finished matches with no computers.")),
    "practice": ("🤖", N_("Practice"), N_("Points from computers’ cards. They win no title.")),
    "days": ("☀️", N_("Days won"), N_("First places at the daily deal.")),
    "streaks": ("🔥", N_("Daily streaks"), N_("Days in a row at the daily deal.")),
}


class Asker(NamedTuple):
    """The member for whom a board is drawn."""

    id: int
    name: str
    in_chat: bool = False


def overview(
    fmt: Formatter,
    asker: Asker,
    race: Board,
    here: MatchView | MatchSummary | None,
    others: Mapping[str, Board],
    last: RaceReport | None,
    now: float,
) -> Screen:
    """A match to 500 often ends a race too, so the `last` one explains an empty board."""
    racing = ranked(fmt, "race", race) or [fmt.say("Win a hand against a person to take the lead.")]
    below = [text(*_match_here(fmt, here))] if here else []
    below += [
        text(*_heading(fmt, name), *ranked(fmt, name, top)) for name, top in others.items() if top.items
    ]
    return panel(
        GOLD,
        text(*_heading(fmt, "race"), *racing, small(race_outcome(fmt, last)) if last else None),
        *(part for section in below for part in (divider(), section)),
        text(as_of(fmt, now)),
        _boards(fmt, asker, OVERVIEW),
        row(
            links.play_button(fmt),
            button(fmt.say("My stats"), ids.OwnStats()),
            button(fmt.say("History"), links.OpenHistory("matches")),
        ),
    )


def as_of(fmt: Formatter, now: float) -> str:
    """For an answer that is never edited, so that it stays true."""
    return small(fmt.say("As of {when}", when=f"<t:{round(now)}:f>"))


def leaders(fmt: Formatter, race: Board, last: RaceReport | None) -> list[str]:
    """The lines for home: who leads the race, or else who won the `last` one."""
    if race.items:
        title = fmt.sign("🏁", f"**{fmt.say('Race to {target}', target=RACE_TARGET)}**")
        return [title, *ranked(fmt, "race", race)]
    return [race_outcome(fmt, last)] if last and last.champions else []


def has_provisional(shown: Board) -> bool:
    return any(entry and entry.provisional for entry in (*shown.items, shown.own))


def board(fmt: Formatter, asker: Asker, name: str, shown: Board, season_end: float | None = None) -> Screen:
    notes = [season_ends(fmt, season_end)] if season_end else []
    if shown.items and shown.own is None:
        notes.append(fmt.say("{name} is not on this board yet.", name=fmt.name(asker.name)))
    if has_provisional(shown):
        notes.append(fmt.say("? marks a rating that is still provisional"))
    return panel(
        GOLD,
        text(
            *_heading(fmt, name),
            *ranked(fmt, name, shown) or [_empty(fmt)],
            *map(small, notes),
            page_number(fmt, shown),
        ),
        _boards(fmt, asker, name),
        row(*page_buttons(fmt, shown, partial(ids.OpenBoard, asker.id, name))),
        row(
            button(fmt.say("Daily"), links.PlayDaily(), GREEN),
            button(fmt.say("Yesterday"), links.OpenYesterday()),
        )
        if name in ("days", "streaks")
        else None,
    )


def past_season(fmt: Formatter, asker: Asker, season: str, shown: Board, past: list[str]) -> Screen:
    """The menu has the seasons around this one, so that any can be reached in steps."""
    first = max(0, min(past.index(season) - _SEASONS_OFFERED // 2, len(past) - _SEASONS_OFFERED))
    offered = [option(season_name(fmt, s), s, chosen=s == season) for s in past[first:][:_SEASONS_OFFERED]]
    title = fmt.sign("📅", fmt.say("Season: {month}", month=season_name(fmt, season)))
    return panel(
        GOLD,
        text(f"### {title}", *ranked(fmt, "month", shown) or [_empty(fmt)], page_number(fmt, shown)),
        _boards(fmt, asker, PAST_SEASONS),
        menu(links.OpenSeason(asker.id), fmt.say("Past seasons"), offered) if len(past) > 1 else None,
        row(*page_buttons(fmt, shown, partial(links.OpenSeason, asker.id, season))),
    )


def no_past_season(fmt: Formatter, asker: Asker, season_end: float) -> Screen:
    lines = fmt.say("No season has ended here yet."), small(season_ends(fmt, season_end))
    title = fmt.sign("📅", fmt.say("Past seasons"))
    return panel(GOLD, text(f"### {title}", *lines), _boards(fmt, asker, PAST_SEASONS))


def season_name(fmt: Formatter, season: str) -> str:
    name = format_date(date.fromisoformat(f"{season}-01"), "LLLL y", locale=fmt.language)
    return name.capitalize()


def season_ends(fmt: Formatter, at: float) -> str:
    return fmt.say("This season ends on {when}.", when=f"<t:{round(at)}:f>")


def race_outcome(fmt: Formatter, past: RaceReport) -> str:
    named = Names.of(fmt, past.champions)
    if names := [named.name(champion.id, 16) for champion in past.champions]:
        won = fmt.plural(
            "{names} won race {number}",
            "{names} won race {number}",
            len(names),
            names=fmt.listed(names),
            number=past.number,
        )
        return fmt.sign("👑", f"**{won}**")
    if past.struck:
        return f"**{fmt.say('The winner of race {number} was struck', number=past.number)}**"
    return f"**{fmt.say('Race {number} was archived with no title', number=past.number)}**"


def ranked(fmt: Formatter, name: str, shown: Board) -> list[str]:
    """The page, and the asker above or below it if they are on another."""
    own, entries = shown.own, list(shown.items)
    if not entries:
        return []
    everyone = [*entries, own] if own else entries
    named = Names.of(fmt, everyone)
    places = max(len(str(entry.place)) for entry in everyone)
    digits = max(len(str(entry.score)) for entry in everyone)
    marked = any(entry.provisional for entry in everyone)

    def line(entry: Entry) -> str:
        score = fmt.progress(entry.score, RACE_TARGET if name == "race" else 0, digits)
        if marked:
            score = f"`{entry.score:>{digits}}{'?' if entry.provisional else ' '}`"
        who = named.name(entry.id, 13 if name == "race" else 16)
        # Discord would number a Markdown list itself, and so undo the ties.
        return f"`{entry.place:>{places}}.` {score} " + (f"**{who}**" if entry == own else who)

    lines = [line(entry) for entry in entries]
    if own is None or own in entries:
        return lines
    gap = [] if fmt.plain else [small("⋯")]
    return [line(own), *gap, *lines] if own.score > entries[0].score else [*lines, *gap, line(own)]


def _heading(fmt: Formatter, name: str) -> list[str]:
    sign, title, counts = BOARDS[name]
    return ["### " + fmt.sign(sign, fmt.say(title, target=RACE_TARGET)), small(fmt.say(counts))]


def _empty(fmt: Formatter) -> str:
    return fmt.say("Nobody is on this board yet.")


def _match_here(fmt: Formatter, here: MatchView | MatchSummary) -> list[str]:
    if isinstance(here, MatchView):
        title = fmt.say("Paused match here") if here.paused else fmt.say("Match in play here")
        options = here.options
        players = [player for player in here.players if player.present or player.status == "out"]
        players.sort(key=lambda player: player.total, reverse=here.rules.mode != "elimination")
        totals = [(player.total, fmt.who(here, player, 16)) for player in players]
    else:
        title, options = fmt.say("Latest match here"), options_of(here)
        named = Names.of(fmt, here.places)
        totals = [(place.total, named.name(place.id, 16)) for place in here.places]
    digits = max((len(str(total)) for total, _ in totals), default=1)
    if any(total for total, _ in totals):
        lines = [f"{fmt.progress(total, options.rules.target, digits)} {who}" for total, who in totals]
    else:
        lines = [" · ".join(who for _, who in totals)]
    return ["### " + fmt.sign("🃏", title), small(kind_of_match(fmt, options)), *lines]


def options_of(past: MatchSummary) -> Options:
    return read_setup(past.setup).options


def kind_of_match(fmt: Formatter, options: Options) -> str:
    parts = rule_words.kind(fmt, options)
    if not options.ranked:
        parts.append(fmt.say(rule_words.TABLE["friendly"][0]))
    return " · ".join(parts)


def _boards(fmt: Formatter, asker: Asker, chosen: str) -> Item | None:
    first = option(
        fmt.say("Overview"),
        OVERVIEW,
        fmt.say("The race, this channel’s match, and practice."),
        chosen=chosen == OVERVIEW,
    )
    others = [
        option(fmt.say(title, target=RACE_TARGET), name, fmt.say(counts), chosen=chosen == name)
        for name, (_, title, counts) in BOARDS.items()
        if not (name == "nights" and asker.in_chat)
    ]
    last = option(
        fmt.say("Past seasons"), PAST_SEASONS, fmt.say("How each month ended."), chosen=chosen == PAST_SEASONS
    )
    return menu(ids.OpenBoard(asker.id), fmt.say("Overview"), [first, *others, last])
