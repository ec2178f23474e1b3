"""The hand of someone who holds no cards just now: why, and what comes next."""

from bot.delivery.screen import Screen
from bot.tables.public import Player
from bot.tables.view import MatchView
from bot.ui import links, moments
from bot.ui.components import SLATE, VIOLET, Item, beside, button, layout, panel, plain, row, text, thumbnail
from bot.ui.formatter import Formatter, countdown
from cogs.match import ids
from cogs.match.screens import leaving
from cogs.match.screens.hand_buttons import more_button
from cogs.match.screens.table import resume_button, why_paused


def empty_hand(fmt: Formatter, match: MatchView, notice: str | None) -> Screen:
    player = match.viewer
    if player is None or player.status == "left":
        return panel(SLATE, text(fmt.say("You left the match.")))
    if player.status == "removed":
        return panel(SLATE, text(fmt.say("You were removed from this match, and cannot join it again.")))
    # If this message cannot be kept current, its button still leads to the cards.
    my_hand = button(fmt.say("My hand"), ids.MyHand(match.id))
    if match.phase == "over" and match.deal is None:
        return plain(fmt.say("This lobby has closed."), links.play_button(fmt))
    if match.deal is None:
        # With no box, it fits a phone together with the lobby.
        seated = fmt.say("You have a seat. Your cards will appear here at the deal.")
        return layout(text(seated, notice and "> " + notice), row(my_hand))
    buttons: list[Item] = []
    if match.paused and match.phase != "over" and player.present:
        buttons = [resume_button(fmt, match)]
    elif match.live and player.present:
        buttons = [my_hand]
    if buttons:
        buttons.append(more_button(fmt, match))
    elif player.status in ("finished", "out") and match.phase != "over":
        buttons = [links.solo_button(fmt)]
    return panel(
        VIOLET if match.live and player.present else SLATE,
        _why(fmt, match, player),
        text(leaving.offer(fmt, match), notice and "> " + notice),
        row(*buttons),
        leaving.claim_buttons(fmt, match),
    )


def _why(fmt: Formatter, match: MatchView, player: Player) -> Item | None:
    ending = moments.in_hand(fmt, match)
    if ending and ending.kind not in ("win", "knock_out", "out"):
        ending = None
    if match.phase == "over":
        if player.key in match.champions:
            title = "### " + fmt.say("You won the match!")
            return beside(text(title), thumbnail(fmt.picture_url("win"), fmt.say("A trophy")))
        over = fmt.say("The match is over.")
        return ending.block(over) if ending and player.has_safe_place else text(over)
    if player.place and not player.has_safe_place:
        return text(fmt.say("A computer went out while you were away. You come after those who stayed."))
    if ending and ending.kind == "out":
        return ending.block(fmt.say("Your place is safe. You can watch, or go."))
    if player.status == "out":
        return text(
            fmt.say("You are out, with {total}. You can watch the rest on the table.", total=player.total)
        )
    if match.paused:
        return text(fmt.say("Match paused"), why_paused(fmt, match))
    if match.phase == "between":
        next_deal = fmt.say("Next deal {when}", when=countdown(match.deadline))
        won = ending if ending and ending.kind == "win" else moments.on_table(fmt, match)
        return won.block(next_deal) if won else text(next_deal)
    if ending and ending.kind == "knock_out":
        return ending.block(
            fmt.say(
                "You reached {n} cards. You play again in the next hand, if there is one.",
                n=match.rules.cards.knock_out,
            )
        )
    if match.last_hand or (match.clock and match.clock.warned):
        return text(fmt.say("You have a seat, but the match may end before another deal."))
    return text(fmt.say("You have a seat. Your cards will appear here at the deal."))
