"""The public table, and the parts of it that a hand repeats."""

from bot.art import COLOURS
from bot.delivery.screen import Screen
from bot.engine.view import View
from bot.tables.clocks import PAUSE_KEPT
from bot.tables.public import Player
from bot.tables.view import MatchView
from bot.ui import rule_words
from bot.ui.components import (
    BLURPLE,
    GREEN,
    RED,
    SLATE,
    VIOLET,
    Item,
    beside,
    button,
    divider,
    panel,
    row,
    small,
    text,
    thumbnail,
)
from bot.ui.deck_words import SIDES
from bot.ui.formatter import Formatter, countdown
from bot.ui.story import Story
from cogs.match import ids

CALL = "📣"
_LAST_MOVES = 4
_CLOSE_TO_OUT = 5


def table(fmt: Formatter, match: MatchView, *, buttons: bool = True) -> Screen:
    seen = match.dealt.seen
    fmt = fmt.with_deck(match.rules.deck, seen.side)
    columns = (
        fmt.say("points · cards · player") if match.options.hand_limit != 1 else fmt.say("cards · player")
    )
    standing = text(small(_caption(fmt, match)), small(columns), *_seats(fmt, match, seen))
    if match.paused:
        kept = fmt.plural(
            "Any of its players can resume it within {n} day.",
            "Any of its players can resume it within {n} days.",
            PAUSE_KEPT // 86400,
        )
        return panel(
            SLATE,
            text("## ⏸️ " + fmt.say("Match paused"), why_paused(fmt, match), kept),
            standing,
            row(resume_button(fmt, match)),
        )
    story = Story(fmt, match)
    return panel(
        accent(seen),
        top_card(fmt, seen, headline(fmt, match, seen), _clock(fmt, match)),
        text(match_clock(fmt, match), small(draw_back(fmt, seen))),
        divider(),
        standing,
        divider(),
        text(small(story.dealer_draw()), *map(small, story.last_moves(_LAST_MOVES))),
        row(hand_button(fmt, match), *call_buttons(fmt, match)) if buttons else None,
    )


def why_paused(fmt: Formatter, match: MatchView) -> str | None:
    if awaited := [fmt.player(match, player, 12) for player in match.present if player.awaited]:
        return fmt.say("Not back since the last pause: {names}", names=", ".join(awaited))
    return fmt.say("Everyone was away.") if all(p.away for p in match.present if p.level is None) else None


def accent(seen: View) -> int:
    return COLOURS[seen.colour] if seen.colour else VIOLET


def headline(fmt: Formatter, match: MatchView, seen: View) -> str:
    # In a solo hand all others are computers, and with its sign the line would wrap on a phone.
    name = (fmt.player if match.solo else fmt.who)(match, match.at(seen.turn), 20)
    if seen.winner is not None:
        return "## " + fmt.say("**{name}** wins the hand", name=name)
    return "## " + fmt.say("**{name}**’s turn", name=name)


def top_card(fmt: Formatter, seen: View, title: str, *more: str | None) -> Item | None:
    large = fmt.large(seen.top, seen.colour)
    name = fmt.card_name(seen.top, seen.colour)
    card = None if large else "## " + fmt.card(seen.top, seen.colour)
    return beside(
        text(_flip(fmt, seen), title, card, _demand(fmt, seen), _side(fmt, seen), *more),
        thumbnail(large, fmt.say("Top card: {card}", card=name)),
    )


def other_side(fmt: Formatter, seen: View) -> Formatter:
    return fmt.with_deck(seen.rules.deck, "dark" if seen.side == "light" else "light")


def draw_back(fmt: Formatter, seen: View) -> str:
    if seen.draw_back is None or seen.winner is not None:
        return ""
    return fmt.say("Back of the next card: {card}", card=other_side(fmt, seen).card(seen.draw_back))


def count(seen: View, seat: int) -> str:
    """A seat's cards, against the number that knocks it out."""
    return f"{seen.counts[seat]}/{seen.deck.knock_out}" if seen.deck.knock_out else str(seen.counts[seat])


def hand_button(fmt: Formatter, match: MatchView) -> Item:
    return button(fmt.say("My hand"), ids.MyHand(match.id), BLURPLE)


def resume_button(fmt: Formatter, match: MatchView) -> Item:
    return button(fmt.say("Resume"), ids.Resume(match.id), GREEN)


def call_buttons(fmt: Formatter, match: MatchView) -> list[Item]:
    if match.rules.uno_call == "off":
        return []
    return [
        button(fmt.say("UNO!"), ids.Call(match.id), GREEN),
        button(fmt.say("Catch!"), ids.Catch(match.id), RED),
    ]


def _flip(fmt: Formatter, seen: View) -> str | None:
    """Until the next card is played."""
    kinds = (event.kind for event in reversed(seen.history) if event.kind in ("flip", "play", "jump"))
    return "# " + fmt.sign("🔄", fmt.say("Flip!")) if next(kinds, None) == "flip" else None


def _side(fmt: Formatter, seen: View) -> str | None:
    sign, words = SIDES[seen.side]
    return fmt.sign(sign, fmt.say(words)) if seen.deck.two_sided else None


def _demand(fmt: Formatter, seen: View) -> str | None:
    if seen.winner is not None:
        return None
    if seen.colour is None:
        return fmt.say("A colour must be named.")
    if seen.until_colour:
        return fmt.sign("💥", fmt.say("Cards owed until {colour}", colour=fmt.colour(seen.colour)))
    if seen.owed:
        owed = fmt.plural("**{n} card owed**", "**{n} cards owed**", seen.owed)
        return f"{fmt.sign('💥', owed)} · {fmt.colour(seen.colour)}"
    if seen.top in seen.deck.wilds:
        return fmt.say("Match {colour}", colour=fmt.colour(seen.colour))
    return fmt.say(
        "Match {colour} or **{face}**", colour=fmt.colour(seen.colour), face=fmt.face_name(seen.top)
    )


def _clock(fmt: Formatter, match: MatchView) -> str | None:
    if match.phase == "between":
        return small(fmt.say("Next deal {when}", when=countdown(match.deadline)))
    return None if match.on_turn is None or match.on_turn.played_by else time_left(fmt, match)


def time_left(fmt: Formatter, match: MatchView) -> str:
    return small(fmt.say("Time runs out {when}", when=countdown(match.deadline)))


def match_clock(fmt: Formatter, match: MatchView) -> str | None:
    if (clock := match.clock) is None or match.paused:
        return None
    if clock.last_turns is not None:
        return fmt.sign(
            "⏰", fmt.say("**Time is up: one last turn each.** Then the fewest points in hand win it.")
        )
    if clock.waits:
        return fmt.sign("⏰", fmt.say("The clock stands still until this slow turn is over."))
    if clock.warned:
        return fmt.sign("⏰", fmt.say("**Last minute!** The match ends {when}.", when=countdown(clock.ends)))
    return small(fmt.say("The match ends {when}.", when=countdown(clock.ends)))


def _caption(fmt: Formatter, match: MatchView) -> str:
    deal, options = match.dealt, match.options
    parts = [fmt.say("Hand {number}", number=deal.number)]
    if options.hand_limit == 1:
        parts = [rule_words.length(fmt, options)]
    elif options.hands:
        parts = [fmt.say("Hand {number} of {hands}", number=deal.number, hands=options.hands)]
    elif options.rules.target:
        duel = options.rules.mode == "elimination" and len(match.present) == 2
        parts = [fmt.say("Final duel") if duel else parts[0], rule_words.aim(fmt, options)]
    parts.append(fmt.say("order ↓") if deal.seen.direction == 1 else fmt.say("order ↑"))
    return " · ".join(parts if options.ranked else [*parts, fmt.say("Friendly")])


def _seats(fmt: Formatter, match: MatchView, seen: View) -> list[str]:
    seats, rules = match.dealt.seats, match.rules
    counts = {seat: count(seen, seat) for seat, held in enumerate(seen.counts) if held is not None}
    dealt = [
        (seat, match.player(key)) for seat, key in enumerate(seats) if seat in (*counts, *seen.knocked_out)
    ]
    playing = [(seat, player) for seat, player in dealt if player.status == "in"]
    totals = [player.total for _, player in playing]
    best = (min if rules.mode == "elimination" else max)(totals, default=0)
    digits = len(str(max(totals, default=0)))
    widest = max(map(len, counts.values()))
    lines = []
    for seat, player in playing:
        name, marker = fmt.who(match, player, 12), fmt.icon("back")
        if seat not in counts:
            marker = "💀"
        elif rules.cards.knock_out and rules.cards.knock_out - (seen.counts[seat] or 0) <= _CLOSE_TO_OUT:
            marker = "🔥"
        if seat == seen.turn and seen.winner is None:
            name, marker = f"**{name}**", "👉"
        if player.total == best and len(set(totals)) > 1:
            name += " 👑"
        if player.team:
            name = f"{team_badge(player)} {name}"
        if player.away:
            name += " 💤"
        # With a bar, the row would wrap on a phone.
        score = f"`{player.total:>{digits}}` " if match.options.hand_limit != 1 else ""
        lines.append(f"{score}{marker} `{counts.get(seat, '–'):>{widest}}` {name}")
    shown = {player.key for _, player in playing}
    if knocked := [fmt.player(match, p, 12) for seat, p in playing if seat not in counts]:
        lines.append(small(fmt.say("Knocked out of this hand: {names}", names=", ".join(knocked))))
    if waiting := [fmt.player(match, p, 12) for p in match.present if p.key not in shown]:
        lines.append(small(fmt.say("From the next deal: {names}", names=", ".join(waiting))))
    if out := [f"{fmt.player(match, p, 12)} {p.total}" for p in match.players if p.status == "out"]:
        lines.append(small(fmt.say("Out: {names}", names=", ".join(out))))
    return lines


def team_badge(player: Player) -> str:
    return "🦊🐼🐙🐝🐸"[player.team - 1]
