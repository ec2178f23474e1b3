"""A server's boards. Each control names the member whose view it is."""

from functools import partial

from bot.i18n import N_
from bot.storage import RACE_TARGET, Board, BoardName, Entry, MatchSummary, RaceReport
from bot.tables.view import MatchView
from bot.ui import ids, rule_words
from bot.ui.components import GOLD, Item, Screen, divider, menu, option, panel, row, small, text
from bot.ui.formatter import Formatter
from bot.ui.screens.paging import page_buttons, page_number

OVERVIEW = "overview"
# Each board's sign, its name, and what it counts.
BOARDS: dict[BoardName, tuple[str, str, str]] = {
    "race": ("🏁", N_("Race to {target}"), N_("Points from people’s cards. First there takes a title.")),
    "titles": ("👑", N_("Titles"), N_("Races won on this server.")),
    "all_time": ("⭐", N_("All-time points"), N_("Every point taken from people’s cards.")),
    "month": ("📅", N_("This month"), N_("Points from people’s cards since the 1st, in UTC.")),
    "wins": ("🏆", N_("Matches won"), N_("In matches that began with no computers.")),
    "rating": ("📈", N_("Rating"), N_("Skill, from finished matches with no computers.")),
    "practice": ("🤖", N_("Practice"), N_("Points from computers’ cards. They win no title.")),
}


def overview(
    fmt: Formatter,
    asker: int,
    race: Board,
    here: MatchView | MatchSummary | None,
    practice: Board,
    last: RaceReport | None,
) -> Screen:
    """A match to 500 often ends a race too, so the `last` one explains an empty board."""
    racing = ranked(fmt, "race", race) or [fmt.say("Win a hand against a person to take the lead.")]
    return panel(
        GOLD,
        text(*_heading(fmt, "race"), *racing, small(race_outcome(fmt, last)) if last else None),
        *([divider(), text(*_match_here(fmt, here))] if here else []),
        divider(),
        text(*_heading(fmt, "practice"), *ranked(fmt, "practice", practice) or [_empty(fmt)]),
        _boards(fmt, asker, OVERVIEW),
    )


def board(fmt: Formatter, asker: int, asker_name: str, name: BoardName, shown: Board) -> Screen:
    notes = []
    if shown.items and shown.own is None:
        notes.append(fmt.say("{name} is not on this board yet.", name=fmt.name(asker_name)))
    if any(entry and entry.provisional for entry in (*shown.items, shown.own)):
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
        row(*page_buttons(fmt, shown, partial(ids.OpenBoard, asker, name))),
    )


def race_outcome(fmt: Formatter, past: RaceReport) -> str:
    if names := [fmt.name(champion.name, 16) for champion in past.champions]:
        won = fmt.plural(
            "{names} won race {number}",
            "{names} won race {number}",
            len(names),
            names=fmt.listed(names),
            number=past.number,
        )
        return fmt.sign("👑", f"**{won}**")
    return f"**{fmt.say('Race {number} was archived with no title', number=past.number)}**"


def ranked(fmt: Formatter, name: BoardName, shown: Board) -> list[str]:
    """The page, and the asker above or below it if they are on another."""
    own, entries = shown.own, list(shown.items)
    if not entries:
        return []
    everyone = [*entries, own] if own else entries
    places = max(len(str(entry.place)) for entry in everyone)
    digits = max(len(str(entry.score)) for entry in everyone)
    marked = any(entry.provisional for entry in everyone)

    def line(entry: Entry) -> str:
        score = fmt.progress(entry.score, RACE_TARGET if name == "race" else 0, digits)
        if marked:
            score = f"`{entry.score:>{digits}}{'?' if entry.provisional else ' '}`"
        who = fmt.name(entry.name, 13 if name == "race" else 16)
        # Discord would number a Markdown list itself, and so undo the ties.
        return f"`{entry.place:>{places}}.` {score} " + (f"**{who}**" if entry == own else who)

    lines = [line(entry) for entry in entries]
    if own is None or own in entries:
        return lines
    gap = [] if fmt.plain else [small("⋯")]
    return [line(own), *gap, *lines] if own.score > entries[0].score else [*lines, *gap, line(own)]


def _heading(fmt: Formatter, name: BoardName) -> list[str]:
    sign, title, counts = BOARDS[name]
    return ["### " + fmt.sign(sign, fmt.say(title, target=RACE_TARGET)), small(fmt.say(counts))]


def _empty(fmt: Formatter) -> str:
    return fmt.say("Nobody is on this board yet.")


def _match_here(fmt: Formatter, here: MatchView | MatchSummary) -> list[str]:
    if isinstance(here, MatchView):
        title = fmt.say("Paused match here") if here.paused else fmt.say("Match in play here")
        mode, target = str(here.rules.mode), here.rules.target
        players = [player for player in here.players if player.present or player.status == "out"]
        players.sort(key=lambda player: player.total, reverse=mode != "elimination")
        totals = [(player.total, fmt.who(here, player, 16)) for player in players]
    else:
        title, mode, target = fmt.say("Latest match here"), here.mode, here.target
        totals = [(place.total, entrant(fmt, place.name, place.computer, 16)) for place in here.places]
    digits = max((len(str(total)) for total, _ in totals), default=1)
    return [
        "### " + fmt.sign("🃏", title),
        small(kind_of_match(fmt, mode, target)),
        *(f"{fmt.progress(total, target, digits)} {who}" for total, who in totals),
    ]


def entrant(fmt: Formatter, name: str, computer: bool, longest: int) -> str:
    shown = fmt.name(name, longest)
    return fmt.sign("🤖", shown) if computer else shown


def kind_of_match(fmt: Formatter, mode: str, target: int) -> str:
    length = rule_words.target(fmt, target)
    return length if mode == "classic" else f"{fmt.say(rule_words.CHOICES['mode'][mode][0])} · {length}"


def _boards(fmt: Formatter, asker: int, chosen: str) -> Item | None:
    first = option(
        fmt.say("Overview"),
        OVERVIEW,
        fmt.say("The race, this channel’s match, and practice."),
        chosen=chosen == OVERVIEW,
    )
    others = [
        option(fmt.say(title, target=RACE_TARGET), name, fmt.say(counts), chosen=chosen == name)
        for name, (_, title, counts) in BOARDS.items()
    ]
    return menu(ids.OpenBoard(asker), fmt.say("Overview"), [first, *others])
