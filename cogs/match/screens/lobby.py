"""The lobby, and the host's private menus for its seats."""

from functools import partial

from bot.delivery.screen import Screen
from bot.tables import estimates
from bot.tables.lobby import pairs
from bot.tables.options import Options
from bot.tables.public import Player
from bot.tables.view import MatchView
from bot.ui import links, rule_words
from bot.ui.components import (
    BLURPLE,
    GREEN,
    SLATE,
    VIOLET,
    Item,
    box,
    button,
    layout,
    menu,
    option,
    panel,
    row,
    small,
    text,
)
from bot.ui.deck_words import DECK_WORDS
from bot.ui.formatter import Formatter, countdown
from bot.ui.rule_menus import QUICK_LENGTHS, deck_menu, length_menu, page
from bot.ui.rule_words import LEVELS
from cogs.match import ids
from cogs.match.screens.notices import table_like


def lobby(fmt: Formatter, match: MatchView, last_rules: Options | None = None) -> Screen:
    """`last_rules` are those of the host's last match."""

    def duration(options: Options) -> str:
        n = estimates.minutes(options, len(match.people), len(seated) - len(match.people))
        return fmt.plural("About {n} minute", "About {n} minutes", n)

    seated = match.present
    room, deck_note = not match.full, DECK_WORDS[match.rules.deck].in_lobby
    if match.rules.mode == "pairs":
        lines = [" 🤝 ".join(_entry(fmt, match, player) for player in team) for team in pairs(match)]
    else:
        lines = [_entry(fmt, match, player) for player in seated]
    if match.rules.seats(len(seated)):
        hint = fmt.say("Ready when the host taps **Start**.")
        if len(match.people) > 1 and match.anyone_starts:
            hint += " " + fmt.say(
                "From {time}, anyone seated can.", time=f"<t:{round(match.anyone_starts)}:t>"
            )
    elif match.rules.mode == "pairs":
        hint = fmt.say("Pairs takes 4, 6, 8 or 10 players. Wait for more, or add a computer.")
    else:
        hint = fmt.say("Waiting for others to tap **Join**.")
    expected = None if match.options.minutes else duration(match.options)
    about = box(
        VIOLET,
        text(
            f"### {fmt.icon('back')} "
            + (fmt.say("Rematch! Who’s in?") if match.rematch_of else fmt.say("Who’s in for UNO?")),
            small(" · ".join(filter(None, (rule_words.summary(fmt, match.options), expected)))),
            deck_note and small(fmt.say(deck_note)),
            small(rule_words.not_applied(fmt, match.options)),
        ),
        length_menu(fmt, match.options, ids.SetRule(match.id, "length"), QUICK_LENGTHS, duration),
        deck_menu(fmt, match.options, ids.SetRule(match.id, "deck")),
        text(
            fmt.say("**Players: {n} of {most}**", n=len(seated), most=match.rules.cards.max_players),
            *(f"{number}. {line}" for number, line in enumerate(lines, 1)),
        ),
        text(small(hint), small(fmt.say("The lobby closes {when}.", when=countdown(match.deadline)))),
        _partner_menu(fmt, match),
    )
    again = button(fmt.say("Rules as last time"), ids.UseLastRules(match.id))
    # Outside the box, a phone has room for three buttons in a row.
    return layout(
        about,
        row(
            button(fmt.say("Join"), ids.Join(match.id), GREEN, enabled=room),
            button(fmt.say("Leave"), ids.LeaveLobby(match.id)),
            start_button(fmt, match),
        ),
        row(
            computer_button(fmt, match) if room else table_like(fmt, match),
            rules_button(fmt, match),
            button(fmt.say("Seats"), ids.OpenSeats(match.id)),
        ),
        row(waiting_button(fmt, match), _notify_button(fmt, match)),
        row(again if last_rules not in (None, match.options) else None),
    )


def rules_button(fmt: Formatter, match: MatchView) -> Item:
    return button(fmt.say("Rules"), ids.OpenRules(match.id))


def computer_button(fmt: Formatter, match: MatchView) -> Item:
    return button(fmt.say("Add computer"), ids.AddComputer(match.id))


def waiting_button(fmt: Formatter, match: MatchView) -> Item | None:
    alone = len(match.people) == 1
    return button(fmt.say("Play while you wait"), ids.PlayWhileWaiting(match.id)) if alone else None


def start_button(fmt: Formatter, match: MatchView) -> Item:
    """The host's menus have one too, since on a phone they push the lobby off the screen."""
    return button(fmt.say("Start"), ids.Start(match.id), BLURPLE)


def closed(fmt: Formatter, match: MatchView) -> Screen:
    empty = len(match.present) == 1
    words = (
        fmt.say("This lobby has closed with nobody else in it.")
        if empty
        else fmt.say("This lobby has closed.")
    )
    return panel(
        SLATE,
        text(words),
        row(links.play_button(fmt), links.solo_button(fmt), _notify_button(fmt, match)),
    )


def _notify_button(fmt: Formatter, match: MatchView) -> Item | None:
    return None if match.chat else links.notify_button(fmt)


def seats(fmt: Formatter, match: MatchView) -> Screen:
    levels = [
        menu(
            ids.SetLevel(match.id, player.key),
            player.name,
            (
                option(f"{player.name}: {fmt.say(name)}", level, fmt.say(line), chosen=level == player.level)
                for level, (name, line) in LEVELS.items()
            ),
        )
        for player in match.present
        if player.level
    ]
    others = [
        option(fmt.player_label(match, player), player.key)
        for player in match.present
        if player != match.host
    ]
    if others:
        hint = fmt.say(
            "Set each computer’s level, or remove a player. Someone removed cannot rejoin this match."
        )
    else:
        hint = fmt.say("Nobody else is seated yet.")
    return panel(
        VIOLET,
        text("### " + fmt.say("Seats"), hint),
        *levels,
        menu(ids.RemovePlayer(match.id), fmt.say("Remove a player"), others),
        row(start_button(fmt, match)),
    )


def _entry(fmt: Formatter, match: MatchView, player: Player) -> str:
    if player.level:
        level = fmt.say(LEVELS[player.level][0])
        return f"{fmt.who(match, player)} · {level}"
    name = f"**{fmt.who(match, player)}**"
    return fmt.say("{name} · host", name=name) if player == match.host else name


def _partner_menu(fmt: Formatter, match: MatchView) -> Item | None:
    if match.rules.mode != "pairs" or len(match.present) < 2:
        return None
    players = [option(fmt.player_label(match, player), player.key) for player in match.present]
    return menu(ids.PickPartner(match.id), fmt.say("Pick your partner"), players)


def lobby_rules(fmt: Formatter, match: MatchView, *, more: bool = False) -> Screen:
    id_for = partial(ids.SetRule, match.id)
    return panel(
        VIOLET,
        text(
            "### " + fmt.say("Rules"),
            rule_words.summary(fmt, match.options),
            small(rule_words.not_applied(fmt, match.options)),
            small(fmt.say("Each choice shows in the lobby at once.")),
        ),
        *page(fmt, match.options, id_for, start_button(fmt, match), thread=match.thread, more=more),
    )
