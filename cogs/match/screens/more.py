"""What a hand's More button opens: the scores, and the way to all that is not a move."""

from bot.delivery.screen import Screen
from bot.tables.public import Player, VoteKind
from bot.tables.view import MatchView
from bot.ui import links, rule_words
from bot.ui.components import BLURPLE, RED, VIOLET, Item, button, menu, option, panel, row, small, text
from bot.ui.formatter import Formatter
from bot.ui.ids import InMatch
from cogs.match import ids
from cogs.match.screens import solo
from cogs.match.screens.table import team_badge

_FEWEST_FOR_ADVICE = 3


class More(InMatch, frozen=True, tag="more"): ...


class CloseMore(InMatch, frozen=True, tag="less"):
    """Turns that message into the hand."""


def is_at_table(match: MatchView) -> bool:
    """Whether the viewer still has a place in that match, with cards or without."""
    return (
        match.phase != "over" and match.viewer is not None and match.viewer.status not in ("left", "removed")
    )


def more(fmt: Formatter, match: MatchView) -> Screen:
    """Its token may die, so it says only what stays true."""
    assert match.viewer is not None
    voting = match.viewer.status == "in" and not (match.solo or match.night or match.paused)
    others = [p for p in match.present if p.level is None and p.key != match.viewer.key]
    holding = [p for p in others if p.status == "in"]
    advice = (
        match.options.advice
        and match.viewer.status == "in"
        and not match.paused
        and len(match.people) >= _FEWEST_FOR_ADVICE
    )
    pausing = voting and not match.playing_on
    return panel(
        VIOLET,
        text(*_scores(fmt, match)),
        row(
            button(fmt.say("Rules"), ids.OpenRules(match.id)),
            button(fmt.say("Preferences"), links.OpenPreferences()),
        ),
        row(
            button(fmt.say("Pause"), ids.Propose(match.id, "pause")) if pausing else None,
            button(fmt.say("Stop"), ids.Propose(match.id, "stop")) if voting else None,
            button(fmt.say("Leave"), ids.AskToLeave(match.id), RED) if match.viewer.present else None,
        ),
        _vote_on(fmt, match, "kick", fmt.say("Vote to remove…"), others) if voting else None,
        _vote_on(fmt, match, "advice", fmt.say("Vote on advice by…"), holding) if advice else None,
        row(button(fmt.say("My hand"), CloseMore(match.id), BLURPLE)),
    )


def _scores(fmt: Formatter, match: MatchView) -> list[str | None]:
    options = match.options
    if match.solo:
        return [f"### {solo.title(fmt, match)}"]
    aim = rule_words.aim(fmt, options) if options.rules.target else rule_words.length(fmt, options)
    if options.hand_limit == 1 or match.deal is None:
        return [f"### {rule_words.length(fmt, options)}"]
    playing = [player for player in match.players if player.present or player.status == "out"]
    lowest_wins = options.rules.mode == "elimination"
    playing.sort(key=lambda player: player.total if lowest_wins else -player.total)
    digits = max(len(str(player.total)) for player in playing)
    lines = [
        f"{fmt.progress(player.total, options.rules.target, digits)} "
        + (f"{team_badge(player)} " if player.team else "")
        + fmt.who(match, player, 16)
        for player in playing
    ]
    number = match.deal.number + (match.phase == "between")
    return ["### " + fmt.say("Scores before hand {number}", number=number), *lines, small(aim)]


def _vote_on(
    fmt: Formatter, match: MatchView, kind: VoteKind, placeholder: str, people: list[Player]
) -> Item | None:
    choices = [option(fmt.player_label(match, player), player.id) for player in people if player.id > 0]
    return menu(ids.Propose(match.id, kind), placeholder, choices)
