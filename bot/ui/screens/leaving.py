"""The question before someone leaves, and the offer to whoever stayed."""

from bot.i18n import N_
from bot.tables import leaving
from bot.tables.leaving import Cost
from bot.tables.view import MatchView
from bot.ui import ids, rule_words
from bot.ui.components import GREEN, RED, VIOLET, Item, Screen, button, panel, row, small, text
from bot.ui.formatter import Formatter

_COSTS: dict[Cost, str] = {
    "nothing": N_("You have held no cards in it, so it costs you nothing."),
    "stop": N_("Everyone against you is away, so the match would stop, at no cost to you."),
    "abort": N_("It has hardly begun, so it would be aborted, with no points or rating for anyone."),
    "loss": N_("You would give up your points in it, and come last."),
    "rating": N_("You would give up your points in it, come last and **lose rating**."),
}


def question(fmt: Formatter, match: MatchView) -> Screen:
    assert match.viewer is not None
    cost = leaving.cost(match, match.viewer)
    title = fmt.say("Leave your paused match?") if match.paused else fmt.say("Leave this match?")
    totals = " · ".join(f"{fmt.who(match, player, 16)} {player.total}" for player in match.present)
    for_good = match.phase == "hand" and cost in ("loss", "rating") and match.viewer.status == "in"
    return panel(
        VIOLET,
        text(
            f"### {title}",
            small(f"{rule_words.length(fmt, match.options)} · {totals}"),
            fmt.say(_COSTS[cost]),
            fmt.say("You could not join it again.") if for_good else None,
        ),
        row(button(fmt.say("Leave"), ids.Forfeit(match.id), RED), button(fmt.say("Cancel"), ids.Cancel())),
        claim_buttons(fmt, match),
    )


def offer(fmt: Formatter, match: MatchView) -> str | None:
    words = fmt.say("**Everyone against you is away.** Play on, claim the win, or stop at no cost.")
    return words if _may_claim(match) else None


def claim_buttons(fmt: Formatter, match: MatchView) -> Item | None:
    if not _may_claim(match):
        return None
    return row(
        button(fmt.say("Claim the win"), ids.Claim(match.id, "win"), GREEN),
        button(fmt.say("Stop"), ids.Claim(match.id, "stop")),
    )


def _may_claim(match: MatchView) -> bool:
    return match.viewer is not None and leaving.may_claim(match, match.viewer)
