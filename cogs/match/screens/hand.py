"""A player's private hand.

While it waits, it says nothing that another's move could make untrue, so that it seldom needs an edit.
On turn it is enough to play from. Its cards stand outside any container, where a phone fits more in a row,
and whatever comes and goes is above them, so that they hold still.
"""

from collections.abc import Callable
from typing import NamedTuple

from discord import ui

from bot.delivery.screen import Screen
from bot.engine.cards import Card
from bot.engine.moves import Move
from bot.engine.view import View
from bot.tables.view import MatchView
from bot.ui import moments, opponents
from bot.ui.components import (
    BLURPLE,
    GREEN,
    SCREEN_WIDTH,
    Button,
    Item,
    beside,
    box,
    button,
    fits_a_line,
    layout,
    lines_taken,
    row,
    rows,
    small,
    text,
)
from bot.ui.formatter import Formatter
from bot.ui.story import Story, count_words
from cogs.match import ids
from cogs.match.screens import hand_buttons as buttons
from cogs.match.screens import leaving, prompts, solo, table
from cogs.match.screens.empty_hand import empty_hand
from cogs.match.screens.hand_buttons import MOST_CARDS, WAITING

_MOST_WORDS = 12  # of a waiting hand
_MOST_PICTURES = 30  # in a list of cards
_FEWEST_MOVES, _MOST_MOVES = 3, 10
# Over more lines of cards than this, "Your turn" would be pushed off a phone's screen, so it goes under them.
_MOST_LINES_UNDER_TITLE = 6
# With more buttons, a message has no components left for pictures and frames.
_MANY_BUTTONS = 16
_USUAL_HAND = 7


class Suggestion(NamedTuple):
    """A move that the hand marks, and the line that says why."""

    move: Move | None
    words: Callable[[Formatter, MatchView], str]


class Extras(NamedTuple):
    """What a hand shows besides its holder's view of the match."""

    step: Card | None = None  # a wild or a 7 that waits for its second tap
    notice: str | None = None
    backs: bool = False  # the other side of the others' cards
    hint: Suggestion | None = None
    with_table: bool = False  # the table cannot be seen or kept current; a solo hand never has one
    draws_itself: bool = False  # the bot is about to draw for the player on turn
    banner: Item | None = None  # above everything else


class _Controls(NamedTuple):
    """The buttons of a hand, from the top down."""

    cards: list[Button]
    actions: list[Button]
    last_row: list[Button]


def hand(
    fmt: Formatter, match: MatchView, extras: Extras | None = None, *, new_to_auto_draw: bool = False
) -> Screen:
    extras = extras or Extras()
    if match.deal:
        fmt = fmt.with_deck(match.rules.deck, match.deal.seen.side)
    if match.viewer is None or match.phase != "hand" or match.paused or match.dealt.seen.seat is None:
        return empty_hand(fmt, match, extras.notice)

    seen, moved = match.dealt.seen, match.dealt.moved
    extras = extras._replace(
        step=None if moved or all(move.card != extras.step for move in seen.legal) else extras.step,
        backs=extras.backs and seen.deck.two_sided,
        hint=None if moved else extras.hint,
        with_table=extras.with_table or match.solo is not None,
    )
    on_turn = seen.turn == seen.seat and not moved
    controls = _controls(fmt, match, extras, on_turn, new_to_auto_draw)
    card_rows = rows(controls.cards, SCREEN_WIDTH)
    lines = lines_taken(card_rows, SCREEN_WIDTH)
    crowded = len(controls.cards) > _MANY_BUTTONS or lines > _MOST_LINES_UNDER_TITLE

    moment = (moments.in_solo if extras.with_table else moments.in_hand)(fmt, match)
    story = Story(fmt, match, moment)
    carried = _carried_table(fmt, match, story, framed=not crowded) if extras.with_table else None
    lists = _lists(fmt, match, extras)
    asks = _asks(fmt, match, extras, story, on_turn)
    if on_turn or extras.with_table or extras.backs:
        news = story.news()
    else:
        news = _news_in(story, moment, _MOST_WORDS - sum(map(count_words, (*lists, *asks))))
    news = list(dict.fromkeys(news))  # two Flips are told once
    # The large picture is for a hand that has room for it, or that has just grown.
    roomy = not (on_turn or crowded or carried) and (lines < 3 or len(seen.cards) > _USUAL_HAND)
    if moment and roomy:
        above = [text(*lists), moment.block(*news)]
    else:
        above = [text(*lists, moment and moment.line, *news)]
    if not (asks or carried or any(above)):
        asks = [small(fmt.say("Your cards"))]
    title = [text(*asks)]
    middle = card_rows + title if lines > _MOST_LINES_UNDER_TITLE else title + card_rows
    return layout(extras.banner, carried, *above, *middle, row(*controls.actions), row(*controls.last_row))


def _news_in(story: Story, moment: moments.Headline | None, words: int) -> list[str]:
    """The newest is always told, but if it is too long, then without the reason under it."""
    news = story.news(words)
    if sum(map(count_words, news)) + (count_words(moment.words) if moment else 0) > words:
        return [each.partition("\n-#")[0] for each in news]
    return news


def _controls(
    fmt: Formatter, match: MatchView, extras: Extras, on_turn: bool, new_to_auto_draw: bool
) -> _Controls:
    assert match.viewer is not None
    seen, moved = match.dealt.seen, match.dealt.moved
    turn = match.turn if on_turn or moved or extras.step else WAITING
    actions = []
    if extras.step:
        cards = buttons.second_tap(fmt, match, extras.step)
        first = button(fmt.say("Back"), ids.Back(match.id))
    elif on_turn:
        cards, first = buttons.cards_on_turn(fmt, match), buttons.draw_on_turn(fmt, match)
        actions = buttons.other_moves(fmt, match)
    else:
        cards = buttons.waiting_cards(fmt, match, turn)
        first = button(fmt.say("Draw"), ids.Draw(match.id, turn))
    if extras.hint:
        hinted = buttons.ways_to(match, turn, extras.hint.move)
        for each in (*cards, *actions, first):
            if each.custom_id in hinted:
                each.style = GREEN

    if isinstance(claims := leaving.claim_buttons(fmt, match), ui.ActionRow):
        actions += [each for each in claims.children if isinstance(each, ui.Button)]
    elif match.viewer.away and not extras.step:
        actions.append(button(fmt.say("I’m back"), ids.Back(match.id), BLURPLE))
    elif on_turn and seen.must_draw and new_to_auto_draw:
        actions.append(button(fmt.say("Always draw for me"), ids.AutoDraw(match.id, turn)))
    # These two fill the cards' last row, which saves a row more often than not.
    if seen.deck.two_sided and not extras.step:
        label = fmt.say("Hide backs") if extras.backs else fmt.say("Backs")
        cards.append(button(label, ids.Backs(match.id, not extras.backs)))
    if match.with_hints:
        useful = bool(seen.legal) and not moved
        cards.append(button(fmt.say("Hint"), ids.AskHint(match.id, turn), enabled=useful))
    calls, more = buttons.calls(fmt, match), buttons.more_button(fmt, match)
    if fits_a_line([first, *calls, more], SCREEN_WIDTH):
        return _Controls(cards, actions, [first, *calls, more])
    # If the row wrapped, UNO! and Catch! would leave their places.
    if on_turn and seen.owed and not extras.step and len(seen.cards) <= _USUAL_HAND:
        return _Controls([*cards, first, *actions], [], [more, *calls])  # this turn has the most words
    return _Controls(cards, [first, *actions], [more, *calls])


def _asks(fmt: Formatter, match: MatchView, extras: Extras, story: Story, on_turn: bool) -> list[str]:
    """The lines next to the cards: whether the holder may move, and what to know for that."""
    assert match.viewer is not None
    seen, step = match.dealt.seen, extras.step
    lines: list[str | None] = []
    if match.dealt.moved:
        lines += ["### " + fmt.say("Your move is in"), fmt.say("It takes effect in a moment.")]
    else:
        if on_turn:
            lines += _your_turn(fmt, match, extras)
        elif seen.legal and not step:
            lines.append("## " + fmt.sign("⚡", fmt.say("You can jump in!")))
        elif extras.with_table:
            lines.append(table.whose_turn(fmt, match))
        teaching = opponents.lines(fmt, match)
        lines += [
            prompts.prompt(fmt, match.viewer, seen, step, draws_itself=extras.draws_itself),
            None if step or teaching else small(story.challenge()),
            *prompts.warnings(fmt, seen, step),
            *teaching,
            extras.hint and extras.hint.words(fmt, match),
        ]
    lines += [prompts.pending(fmt, match), leaving.offer(fmt, match), extras.notice and "> " + extras.notice]
    return [line for line in lines if line]


def _your_turn(fmt: Formatter, match: MatchView, extras: Extras) -> list[str | None]:
    assert match.viewer is not None
    seen = match.dealt.seen
    top = f"**{fmt.card(seen.top, seen.colour)}**"
    if fmt.plain:
        top = fmt.say("Top card: {card}", card=top)
    elif seen.colour and fmt.large(seen.top, seen.colour):
        # Beside its picture a short name will do, and leaves room for the timer.
        colour, face = fmt.colour_name(seen.colour), fmt.card_label(seen.top)
        wild = seen.top in seen.deck.wilds
        short = f"{face} ({colour})" if wild else fmt.say("{colour} {face}", colour=colour, face=face)
        top = top.replace(fmt.card_name(seen.top, seen.colour), short)
    if not (match.viewer.away or match.solo):
        top += f" · {table.time_left(fmt, match)}"
    return [
        "## " + fmt.sign("👉", fmt.say("Your turn")),
        top,
        table.demand(fmt, seen) if seen.until_colour else None,
        None if extras.with_table else _close_to_winning(fmt, match, seen),
        table.clock_warning(fmt, match),
    ]


def _close_to_winning(fmt: Formatter, match: MatchView, seen: View) -> str | None:
    assert seen.seat is not None
    size, close = len(seen.counts), []
    for step in range(1, size):
        seat = (seen.seat + step * seen.direction) % size
        if (held := seen.counts[seat]) and held <= table.CLOSE_TO_WINNING:
            name = fmt.player(match, match.at(seat), 10)
            if seat == seen.rules.partner(seen.seat, size):
                name = fmt.say("{name} (partner)", name=name)
            close.append(fmt.plural("{name} has {n} card", "{name} has {n} cards", held, name=name))
    return small(fmt.sign("⚠️", " · ".join(close))) if close else None


def _carried_table(fmt: Formatter, match: MatchView, story: Story, *, framed: bool) -> Item | None:
    """The table, with a whole round of moves."""
    seen = match.dealt.seen
    picture = table.top_card(fmt, seen) if framed else None
    on_turn = seen.turn == seen.seat
    news = [
        None if picture or on_turn else fmt.say("Top card: {card}", card=fmt.card(seen.top, seen.colour)),
        *map(small, story.last_moves(min(max(_FEWEST_MOVES, len(seen.counts)), _MOST_MOVES))),
        None if on_turn else table.demand(fmt, seen),
        small(table.side_up(fmt, seen)),
    ]
    seats = [solo.caption(fmt, match) or small(table.caption(fmt, match)), *table.seats(fmt, match)]
    if not framed:
        return text(*seats, *news)
    return box(table.accent(seen), beside(text(*seats), picture), text(*news))


def _lists(fmt: Formatter, match: MatchView, extras: Extras) -> list[str]:
    """The backs, if they were asked for, and the holder's cards, if they are not on the buttons."""
    seen, lines = match.dealt.seen, []
    if extras.backs:
        down = table.other_side(fmt, seen)
        pictures = _MOST_PICTURES if sum(map(len, seen.backs)) <= _MOST_PICTURES else 0
        lines.append(fmt.say("**The backs of their cards**"))
        lines += [
            f"{fmt.player(match, match.at(seat), 10)}: {down.cards(cards, pictures)}"
            for seat, cards in enumerate(seen.backs)
            if cards
        ]
        if seen.draw_back:
            lines.append(small(fmt.say("Back of the next card: {card}", card=down.card(seen.draw_back))))
    assert seen.seat is not None
    if table.in_danger(seen, seen.seat):
        lines.append(fmt.sign("🔥", f"**{table.count(seen, seen.seat)}**"))
    naming = extras.step in seen.deck.wilds or any(move.kind == "colour" for move in seen.legal)
    if len(set(seen.cards)) > MOST_CARDS or (naming and not match.dealt.moved):
        listed = fmt.cards(seen.cards, 0 if extras.backs else _MOST_PICTURES, between="\n")
        # Alone in a waiting hand, they need no words.
        labelled = fmt.say("Your cards: {cards}", cards=f"\n{listed}" if "\n" in listed else listed)
        lines.append(labelled if seen.legal else listed)
    return lines
