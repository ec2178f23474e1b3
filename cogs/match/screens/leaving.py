"""The question before someone leaves, and the offer to whoever stayed."""

from bot.delivery.screen import Screen
from bot.i18n import N_
from bot.tables import leaving
from bot.tables.leaving import Cost
from bot.tables.view import MatchView
from bot.ui import links, rule_words
from bot.ui.components import GREEN, RED, VIOLET, Item, button, panel, plain, row, small, text
from bot.ui.formatter import Formatter
from cogs.match import ids

_COSTS: dict[Cost, str] = {
    "nothing": N_("You have held no cards in it, so it costs you nothing."),
    "stop": N_("Everyone against you is away, so the match would stop, at no cost to you."),
    "last": N_("Everyone else has left, so the match would stop, at no cost to you."),
    "abort": N_("It has hardly begun, so it would be aborted, with no points or rating for anyone."),
    "loss": N_("You would give up your points in it, and come last."),
    "rating": N_("You would give up your points in it, come last and **lose rating**."),
}


def question(fmt: Formatter, match: MatchView, *, again: bool = False) -> Screen:
    assert match.viewer is not None
    cost = leaving.cost(match, match.viewer)
    title = fmt.say("Leave your paused match?") if match.paused else fmt.say("Leave this match?")
    totals = " · ".join(f"{fmt.who(match, player, 16)} {player.total}" for player in match.present)
    leave = ids.Forfeit(match.id, leaving.terms(match, match.viewer))
    return panel(
        VIOLET,
        text(
            f"### {title}",
            small(f"{rule_words.length(fmt, match.options)} · {totals}"),
            fmt.say("**Things have changed, so you have not left yet.**") if again else None,
            fmt.say(_COSTS[cost]),
            fmt.say("You could not join it again.") if leaving.is_for_good(match, match.viewer) else None,
        ),
        row(button(fmt.say("Leave"), leave, RED), button(fmt.say("Cancel"), links.Cancel())),
        claim_buttons(fmt, match),
    )


def left(fmt: Formatter, match: MatchView) -> Screen:
    return plain(fmt.say("You left the match."), links.play_button(fmt), links.solo_button(fmt))


def offer(fmt: Formatter, match: MatchView) -> str | None:
    if match.viewer is None or not leaving.may_stop(match, match.viewer):
        return None
    if leaving.may_claim(match, match.viewer):
        return fmt.say("**Everyone against you is away.** Play on, claim the win, or stop at no cost.")
    return fmt.say("**Every person against you is away.** You can stop at no cost.")


def claim_buttons(fmt: Formatter, match: MatchView) -> Item | None:
    if match.viewer is None or not leaving.may_stop(match, match.viewer):
        return None
    winnable = leaving.may_claim(match, match.viewer)
    return row(
        button(fmt.say("Claim the win"), ids.ClaimWin(match.id, "win"), GREEN) if winnable else None,
        button(fmt.say("Stop"), ids.ClaimWin(match.id, "stop")),
    )
