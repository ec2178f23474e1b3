"""A player's private hand: enough to play from without looking at the table."""

from collections import Counter
from collections.abc import Callable
from typing import NamedTuple

from bot.delivery.screen import Screen
from bot.engine.cards import Card
from bot.engine.moves import Move
from bot.engine.view import View
from bot.tables.public import Player
from bot.tables.view import MatchView
from bot.ui.components import (
    BLURPLE,
    GREEN,
    GREY,
    SLATE,
    VIOLET,
    Button,
    button,
    panel,
    row,
    rows,
    small,
    text,
)
from bot.ui.formatter import Formatter, copies, countdown
from bot.ui.story import Story
from cogs.match import ids
from cogs.match.screens import leaving, lobby, prompts
from cogs.match.screens.solo import caption
from cogs.match.screens.table import (
    accent,
    call_buttons,
    count,
    draw_back,
    headline,
    match_clock,
    other_side,
    resume_button,
    time_left,
    top_card,
    why_paused,
)

# Beyond this only the playable ones are buttons. That can be 23, which leaves room for two rows of actions.
_MOST_BUTTONS = 20
_LAST_MOVES, _MOST_MOVES = 3, 10
_MOST_BACKS = 30  # as pictures


class Suggestion(NamedTuple):
    """A move that the hand marks, and the line that says why."""

    move: Move | None
    words: Callable[[Formatter, MatchView], str]


class Extras(NamedTuple):
    """What a hand shows that is no part of the match."""

    step: Card | None = None  # a wild or a 7 that waits for its second tap
    notice: str | None = None
    backs: bool = False  # in place of the last moves
    hint: Suggestion | None = None


def hand(
    fmt: Formatter, match: MatchView, extras: Extras | None = None, *, new_to_auto_draw: bool = False
) -> Screen:
    step, notice, backs, hint = extras or Extras()
    player = match.viewer
    if match.deal:
        fmt = fmt.with_deck(match.rules.deck, match.deal.seen.side)
    if player is None or match.phase != "hand" or match.paused or match.dealt.seen.seat is None:
        return _without_cards(fmt, match, player, notice)

    seen, moved = match.dealt.seen, match.dealt.moved
    seat, story = seen.seat, Story(fmt, match)
    on_turn = seen.turn == seat and not moved
    if moved or not any(move.card == step for move in seen.legal):
        step = None
    if moved:
        title = "## " + fmt.say("Your move is in")
    else:
        title = "## " + fmt.sign("👉", fmt.say("Your turn")) if on_turn else headline(fmt, match, seen)
    choices, actions = _second_tap(fmt, match, seen, step) if step else _first_tap(fmt, match, seen, moved)
    hint = None if moved else hint
    for each in (*choices, *actions):
        if hint and each.custom_id in _ways_to(match, hint):
            each.style = GREEN
    only_draws = on_turn and [move.kind for move in seen.legal] == ["draw"]
    extra = None
    if player.away and not step:
        extra = button(fmt.say("I’m back"), ids.Back(match.id), BLURPLE)
    elif only_draws and new_to_auto_draw:
        extra = button(fmt.say("Always draw for me"), ids.AutoDraw(match.id, match.turn))
    backs, turning = backs and seen.deck.two_sided, None
    if seen.deck.two_sided and not step:
        turning = button(fmt.say("Hide backs") if backs else fmt.say("Backs"), ids.Backs(match.id, not backs))
    naming = step in seen.deck.wilds or any(move.kind == "colour" for move in seen.legal)
    claims = leaving.claim_buttons(fmt, match)
    asking = None
    if match.with_hints and not claims:
        asking = button(
            fmt.say("Hint"), ids.AskHint(match.id, match.turn), enabled=bool(seen.legal) and not moved
        )
    timed = on_turn and not player.away and not match.solo
    # With no table to look at, a solo hand has room for a whole round.
    last_moves = min(_LAST_MOVES + len(seen.counts) - 1, _MOST_MOVES) if match.solo else _LAST_MOVES
    return panel(
        accent(seen),
        top_card(fmt, seen, title, time_left(fmt, match) if timed else caption(fmt, match)),
        text(
            match_clock(fmt, match),
            _counts(fmt, match, seen),
            *_backs(fmt, match, seen)
            if backs
            else (_scores(fmt, match), *map(small, story.last_moves(last_moves))),
            *story.news(),
            _all_cards(fmt, seen) if len(set(seen.cards)) > _MOST_BUTTONS or (naming and not moved) else None,
            fmt.say("It takes effect in a moment.") if moved else prompts.prompt(fmt, player, seen, step),
            None if moved or step else small(story.challenge()),
            *() if moved else prompts.warnings(fmt, seen, step),
            hint and hint.words(fmt, match),
            _pending(fmt, match),
            leaving.offer(fmt, match),
            notice and "> " + notice,
        ),
        *rows(choices),
        row(*actions, *call_buttons(fmt, match)),
        row(turning, asking, None if claims else extra),
        claims,
    )


def _without_cards(fmt: Formatter, match: MatchView, player: Player | None, notice: str | None) -> Screen:
    colour, resume = SLATE, None
    if player is None or player.status == "left":
        words = fmt.say("You left the match.")
    elif player.status == "removed":
        words = fmt.say("You were removed from this match, and cannot join it again.")
    elif match.phase == "over" and match.deal is None:
        return lobby.closed(fmt)
    elif match.phase == "over":
        won = player.key in match.champions
        words = "## 🏆 " + fmt.say("You won the match!") if won else fmt.say("The match is over.")
    elif player.status == "out":
        words = fmt.say("You are out, with {total}. You can watch the rest on the table.", total=player.total)
    elif match.paused:
        words = "\n".join(filter(None, (fmt.say("Match paused"), why_paused(fmt, match))))
        resume = resume_button(fmt, match)
    elif match.phase == "between":
        winner = match.dealt.seen.winner or 0
        mine = match.dealt.seats[winner] == player.key
        title = "## " + fmt.say("You win the hand!") if mine else headline(fmt, match, match.dealt.seen)
        colour, words = VIOLET, f"{title}\n" + fmt.say("Next deal {when}", when=countdown(match.deadline))
    elif match.phase == "hand" and match.viewer_knocked_out:
        moves = map(small, Story(fmt, match).last_moves(_LAST_MOVES))
        title = "## " + fmt.sign("💀", fmt.say("You are knocked out"))
        why = fmt.say(
            "You reached {n} cards. You play again in the next hand, if there is one.",
            n=match.rules.cards.knock_out,
        )
        words = "\n".join((title, why, *moves))
    else:
        colour, words = VIOLET, fmt.say("You have a seat. Your cards will appear here at the deal.")
    # If this message cannot be kept current, its button still leads to the cards.
    live = player is not None and player.present and match.live
    refresh = button(fmt.say("My hand"), ids.MyHand(match.id)) if live else resume
    said = text(words, leaving.offer(fmt, match), notice and "> " + notice)
    return panel(colour, said, row(refresh), leaving.claim_buttons(fmt, match))


def _first_tap(
    fmt: Formatter, match: MatchView, seen: View, moved: bool
) -> tuple[list[Button], list[Button]]:
    legal = () if moved else seen.legal
    playable, kinds = {move.card for move in legal}, {move.kind for move in legal}
    held = Counter(seen.cards)
    if "colour" in kinds:
        cards = [
            button(
                fmt.colour_name(colour),
                ids.NameColour(match.id, match.turn, colour),
                GREY,
                fmt.emoji(colour),
            )
            for colour in seen.deck.colours
        ]
    else:
        cards = [
            button(
                fmt.card_label(card) + copies(number),
                ids.Play(match.id, match.turn, card),
                BLURPLE if card in playable else GREY,
                fmt.emoji(card),
                enabled=card in playable,
            )
            for card, number in held.items()
            if card in playable or len(held) <= _MOST_BUTTONS
        ]
    owed = seen.owed if seen.turn == seen.seat else 0
    label = fmt.say("Draw {n}", n=owed) if owed else fmt.say("Draw")
    must_draw = "draw" in kinds and "play" not in kinds
    actions = [button(label, ids.Draw(match.id, match.turn), BLURPLE if must_draw else GREY)]
    if "pass" in kinds:
        actions.append(button(fmt.say("Pass"), ids.Pass(match.id, match.turn)))
    if "challenge" in kinds:
        actions.append(button(fmt.say("Challenge"), ids.Challenge(match.id, match.turn), BLURPLE))
    return cards, actions


def _second_tap(
    fmt: Formatter, match: MatchView, seen: View, card: Card
) -> tuple[list[Button], list[Button]]:
    choices = []
    for move in seen.legal:
        if move.card == card and move.colour:
            id_ = ids.Play(match.id, match.turn, card, move.colour)
            choices.append(button(fmt.colour_name(move.colour), id_, GREY, fmt.emoji(move.colour)))
        elif move.card == card and move.target is not None:
            label = f"{fmt.player_label(match, match.at(move.target), 16)} ({seen.counts[move.target]})"
            choices.append(button(label, ids.Play(match.id, match.turn, card, str(move.target))))
    return choices, [button(fmt.say("Back"), ids.Back(match.id))]


def _ways_to(match: MatchView, hint: Suggestion) -> list[str]:
    """The ids of the buttons that make that move, or its first tap."""
    move, now = hint.move, (match.id, match.turn)
    if move is None:
        return []
    if move.card:
        choice = move.colour if move.target is None else str(move.target)
        return [str(ids.Play(*now, move.card)), str(ids.Play(*now, move.card, choice))]
    if move.colour:
        return [str(ids.NameColour(*now, move.colour))]
    return [str({"draw": ids.Draw, "pass": ids.Pass, "challenge": ids.Challenge}[move.kind](*now))]


def _counts(fmt: Formatter, match: MatchView, seen: View) -> str:
    """Everyone's cards in the order of play, from the reader on."""
    assert seen.seat is not None
    size = len(seen.counts)
    partner = seen.rules.partner(seen.seat, size)
    parts = []
    for step in range(size):
        seat = (seen.seat + step * seen.direction) % size
        if seen.counts[seat] is not None:
            name = fmt.player(match, match.at(seat), 10) if step else fmt.say("You")
            if seat == partner:
                name = fmt.say("{name} (partner)", name=name)
            parts.append(f"{name}\u00a0**{count(seen, seat)}**")
    if fmt.plain:
        return fmt.say("Cards, in the order of play: {counts}", counts=", ".join(parts))
    return f"{fmt.icon('back')} " + " → ".join(parts)


def _backs(fmt: Formatter, match: MatchView, seen: View) -> list[str]:
    down = other_side(fmt, seen)
    pictures = _MOST_BACKS if sum(map(len, seen.backs)) <= _MOST_BACKS else 0
    hands = [
        f"{fmt.player(match, match.at(seat), 10)}: {down.cards(cards, pictures)}"
        for seat, cards in enumerate(seen.backs)
        if cards
    ]
    return [fmt.say("**The backs of their cards**"), *hands, small(draw_back(fmt, seen))]


def _scores(fmt: Formatter, match: MatchView) -> str | None:
    playing = [player for player in match.players if player.status == "in"]
    if not any(player.total for player in playing):
        return None
    totals = (
        f"{fmt.say('You') if p == match.viewer else fmt.player(match, p, 10)}\u00a0{p.total}" for p in playing
    )
    return small(fmt.say("Points: {totals}", totals=" · ".join(totals)))


def _all_cards(fmt: Formatter, seen: View) -> str:
    listed = fmt.cards(seen.cards, between="\n")
    return fmt.say("Your cards: {cards}", cards=f"\n{listed}" if "\n" in listed else listed)


def _pending(fmt: Formatter, match: MatchView) -> str | None:
    """A call or a catch of the viewer's that has yet to take effect."""
    deal, seen = match.dealt, match.dealt.seen
    if deal.catching:
        return "> " + fmt.say("Your catch lands in a moment, unless they call first.")
    if seen.called and seen.turn == seen.seat and not deal.moved:
        playable = any(move.kind == "play" for move in seen.legal)
        return "> " + (
            fmt.say("UNO called. Now play your card.")
            if playable
            else fmt.say("You have no card to play, so your call does not count yet.")
        )
    return None
