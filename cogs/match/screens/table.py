"""The public table. A hand that has to stand in for it shows the same parts."""

from bot.art import COLOURS
from bot.delivery.screen import Screen
from bot.engine.view import View
from bot.tables.clocks import PAUSE_KEPT
from bot.tables.public import Player
from bot.tables.view import MatchView
from bot.ui import moments, opponents, rule_words
from bot.ui.components import (
    BLURPLE,
    GREEN,
    GREY,
    RED,
    SLATE,
    VIOLET,
    Button,
    Item,
    beside,
    button,
    panel,
    row,
    small,
    steady_button,
    text,
    thumbnail,
)
from bot.ui.deck_words import SIDES
from bot.ui.formatter import Formatter, countdown
from bot.ui.story import Story, count_words
from cogs.match import ids

CALL = "📣"
# With this many cards or fewer, a player is close to winning.
CLOSE_TO_WINNING = 2
# Under the seats there is room for so much, if the table and a hand are to share a phone's screen.
_LINES_OF_NEWS, _WORDS_OF_NEWS = 2, 13
_CLOSE_TO_KNOCK_OUT = 5
_NAME = 10


def table(fmt: Formatter, match: MatchView, *, buttons: bool = True) -> Screen:
    seen = match.dealt.seen
    fmt = fmt.with_deck(match.rules.deck, seen.side)
    if match.paused:
        kept = fmt.plural(
            "Any of its players can resume it within {n} day.",
            "Any of its players can resume it within {n} days.",
            PAUSE_KEPT // 86400,
        )
        title = "## ⏸️ " + fmt.say("Match paused")
        words = text(title, why_paused(fmt, match), kept, *seats(fmt, match), small(caption(fmt, match)))
        return panel(SLATE, words, row(resume_button(fmt, match)))

    moment = moments.on_table(fmt, match)
    title, picture = whose_turn(fmt, match), top_card(fmt, seen)
    news = _with_top_card(fmt, seen, _news(fmt, match, moment))
    if moment and seen.winner is not None:
        title, picture = f"## {moment.words}", thumbnail(moment.picture, moment.alt) or picture
        news.remove(moment.line)
    fewest = min([held for held in seen.counts if held is not None], default=0)
    playing = seen.winner is None
    calls = call_buttons(
        fmt, match, may_call=playing and fewest <= CLOSE_TO_WINNING, may_catch=playing and fewest == 1
    )
    return panel(
        accent(seen),
        text(title, None if picture else "## " + fmt.card(seen.top, seen.colour)),
        beside(text(*seats(fmt, match)), picture),
        text(*news, *bystanders(fmt, match), small(_footer(fmt, match))),
        row(hand_button(fmt, match), *calls) if buttons else None,
    )


def why_paused(fmt: Formatter, match: MatchView) -> str | None:
    if awaited := [fmt.player(match, player, 12) for player in match.present if player.awaited]:
        return fmt.say("Not back since the last pause: {names}", names=", ".join(awaited))
    return fmt.say("Everyone was away.") if all(p.away for p in match.present if p.level is None) else None


def accent(seen: View) -> int:
    return COLOURS[seen.colour] if seen.colour else VIOLET


def whose_turn(fmt: Formatter, match: MatchView) -> str:
    return "## " + fmt.say("**{name}**’s turn", name=fmt.who(match, match.at(match.dealt.seen.turn), 16))


def top_card(fmt: Formatter, seen: View) -> Item | None:
    """None in plain words, or until the picture is uploaded."""
    return thumbnail(
        fmt.large(seen.top, seen.colour),
        fmt.say("Top card: {card}", card=fmt.card_name(seen.top, seen.colour)),
    )


def demand(fmt: Formatter, seen: View) -> str | None:
    """What the next player must do, where the top card does not show it by itself."""
    if seen.winner is not None:
        return None
    if seen.colour is None:
        return fmt.say("A colour must be named.")
    if seen.until_colour:
        return fmt.sign("💥", fmt.say("Cards owed until {colour}", colour=fmt.colour(seen.colour)))
    if seen.owed:
        owed = fmt.plural("**{n} card owed**", "**{n} cards owed**", seen.owed)
        return f"{fmt.sign('💥', owed)} · {fmt.colour(seen.colour)}"
    return fmt.say("Match {colour}", colour=fmt.colour(seen.colour)) if seen.top in seen.deck.wilds else None


def seats(fmt: Formatter, match: MatchView) -> list[str]:
    """A line for each player of this hand, with their number of cards."""
    deal, seen = match.dealt, match.dealt.seen
    dealt = [
        (seat, match.player(key))
        for seat, key in enumerate(deal.seats)
        if seen.counts[seat] is not None or seat in seen.knocked_out or seat in seen.out
    ]
    playing = [(seat, player) for seat, player in dealt if player.status == "in" or seat in seen.out]
    totals = {player.total for _, player in playing}
    best = (min if match.rules.mode == "elimination" else max)(totals) if len(totals) > 1 else None
    return [_seat(fmt, match, seat, player, leads=player.total == best) for seat, player in playing]


def bystanders(fmt: Formatter, match: MatchView) -> list[str]:
    """Those in the match who have no seat in this hand."""
    lines, seated = [], match.dealt.seats
    if waiting := [p for p in match.present if p.status == "waiting" or p.key not in seated]:
        names = ", ".join(fmt.player(match, player, _NAME) for player in waiting)
        lines.append(small(fmt.say("From the next deal: {names}", names=names)))
    if out := [fmt.player(match, p, _NAME) for p in match.players if p.status == "out"]:
        lines.append(small(fmt.say("Out: {names}", names=", ".join(out))))
    return lines


def other_side(fmt: Formatter, seen: View) -> Formatter:
    return fmt.with_deck(seen.rules.deck, "dark" if seen.side == "light" else "light")


def side_up(fmt: Formatter, seen: View) -> str:
    """For a deck with two sides: which is up, and the back of the card that would be drawn."""
    if not seen.deck.two_sided or seen.winner is not None:
        return ""
    sign, words = SIDES[seen.side]
    side = fmt.sign(sign, fmt.say(words))
    if seen.draw_back is None:
        return side
    back = other_side(fmt, seen).cards((seen.draw_back,))
    return f"{side} · " + fmt.say("Next back: {card}", card=back)


def count(seen: View, seat: int) -> str:
    """A seat's cards, against the number that knocks it out."""
    return f"{seen.counts[seat]}/{seen.deck.knock_out}" if seen.deck.knock_out else str(seen.counts[seat])


def in_danger(seen: View, seat: int) -> bool:
    """Whether a few more cards would knock that seat out."""
    limit = seen.deck.knock_out
    return limit is not None and limit - (seen.counts[seat] or 0) <= _CLOSE_TO_KNOCK_OUT


def hand_button(fmt: Formatter, match: MatchView) -> Item:
    return steady_button(fmt.say("My hand"), ids.MyHand(match.id), BLURPLE)


def resume_button(fmt: Formatter, match: MatchView) -> Item:
    return button(fmt.say("Resume"), ids.Resume(match.id), GREEN)


def call_buttons(fmt: Formatter, match: MatchView, *, may_call: bool, may_catch: bool) -> list[Button]:
    """Both always work. Their colour must go by numbers of cards, or it would tell who forgot to call."""
    if match.rules.uno_call == "off":
        return []
    return [
        steady_button(fmt.say("UNO!"), ids.Call(match.id), GREEN if may_call else GREY),
        steady_button(fmt.say("Catch!"), ids.Catch(match.id), RED if may_catch else GREY),
    ]


def time_left(fmt: Formatter, match: MatchView) -> str:
    when = countdown(match.deadline)
    return fmt.say("Time runs out {when}", when=when) if fmt.plain else f"⏳ {when}"


def clock_warning(fmt: Formatter, match: MatchView) -> str | None:
    """What a timed match's clock has to say once it matters to the next move."""
    if (clock := match.clock) is None or match.paused:
        return None
    if clock.last_turns is not None:
        return fmt.sign("⏰", fmt.say("**Time is up: one last turn each.** Fewest points win the hand."))
    if clock.waits:
        return fmt.sign("⏰", fmt.say("The clock stands still until this slow turn is over."))
    if clock.warned:
        return fmt.sign("⏰", fmt.say("**Last minute!** The match ends {when}.", when=countdown(clock.ends)))
    return None


def caption(fmt: Formatter, match: MatchView) -> str:
    """Which hand of the match this is."""
    deal, options = match.dealt, match.options
    words = fmt.say("Hand {number}", number=deal.number)
    if options.hand_limit == 1:
        words = rule_words.length(fmt, options)
    elif options.hands:
        words = fmt.say("Hand {number} of {hands}", number=deal.number, hands=options.hands)
    elif options.rules.target and options.rules.mode == "elimination" and len(match.present) == 2:
        words = fmt.say("Final duel")
    return words if options.ranked else f"{words} · {fmt.say('Friendly')}"


def team_badge(player: Player) -> str:
    return "🦊🐼🐙🐝🐸"[player.team - 1]


def _seat(fmt: Formatter, match: MatchView, seat: int, player: Player, *, leads: bool) -> str:
    seen, own = match.dealt.seen, match.viewer is not None and player.key == match.viewer.key
    name = fmt.say("You") if own else (fmt.player if match.solo else fmt.who)(match, player, _NAME)
    held, on_turn = seen.counts[seat], seat == seen.turn and seen.winner is None
    if on_turn:
        name = f"**{name}**\u00a0{'↓' if seen.direction == 1 else '↑'}"
    if face := opponents.face(fmt, player):
        name = f"{face} {name}"
    if player.team:
        name = f"{team_badge(player)} {name}"
    name += " 👑" * leads + " 💤" * player.away
    if seat in seen.out:
        place = seen.out.index(seat)
        return f"{'🥇🥈🥉'[place] if place < 3 else f'🏁 {place + 1}.'} {name}"
    if held is None:
        return f"💀 {name}"
    burning = in_danger(seen, seat)
    cards = count(seen, seat) if burning else held
    if fmt.plain:
        return f"{name}: **{cards}**"
    return f"{'👉' if on_turn else '🔥' if burning else fmt.icon('back')} **{cards}** {name}"


def _news(fmt: Formatter, match: MatchView, moment: moments.Headline | None) -> list[str]:
    """What must be said, and as many of the last moves as there is room for beside it."""
    seen, clock, story = match.dealt.seen, match.clock, Story(fmt, match, moment)
    # Such a headline leaves out who did it and why, which the moves tell. The picture has a wild's colour.
    disputed = moment is not None and moment.kind in ("challenge", "catch")
    ends = clock and small(fmt.say("The match ends {when}.", when=countdown(clock.ends)))
    headline = [moment.line] if moment else []
    asked = None if disputed and not seen.owed else demand(fmt, seen)
    said = [line for line in (asked, clock_warning(fmt, match) or ends) if line]

    def words_left() -> int:
        return _WORDS_OF_NEWS - sum(_words(line) for line in (*headline, *said))

    if (side := side_up(fmt, seen)) and _words(side) <= words_left():
        said.append(small(side))
    dealer = small(story.dealer_draw())
    # It takes two lines. At the deal, the card that was turned up is in the picture.
    if dealer and not match.dealt.notes and all(event.kind == "turned" for event in seen.history):
        return [dealer, *said] if _words(dealer) <= words_left() else said
    # A timeout is told before the draw and the pass that it causes.
    noted = any(note.at >= match.dealt.first_event + len(seen.history) - 2 for note in match.dealt.notes)
    lines = _LINES_OF_NEWS + (disputed or noted) - len(said) - len(headline)
    moves = story.last_moves(max(1, lines), words_left())
    flipped = moment is not None and moment.kind == "flip" and seen.history[-1].kind == "flip"
    if flipped or ((headline or said) and sum(map(_words, moves)) > words_left()):
        moves = []
    if dealer and not (headline or said):
        with_dealer = [dealer, *map(small, story.last_moves(1))]
        if sum(map(_words, with_dealer)) <= words_left():
            return with_dealer
    return [*headline, *map(small, moves), *said]


def _with_top_card(fmt: Formatter, seen: View, news: list[str]) -> list[str]:
    """Where no line names the top card, one more does, so that it is not told by its picture alone."""
    name = fmt.card_name(seen.top, seen.colour)
    if (
        seen.colour is None
        or seen.winner is not None
        or demand(fmt, seen)
        or any(name in each for each in news)
    ):
        return news
    line = fmt.say(
        "Match {colour} or **{face}**", colour=fmt.colour(seen.colour), face=fmt.face_name(seen.top)
    )
    fits = len(news) <= _LINES_OF_NEWS and sum(map(_words, (*news, line))) <= _WORDS_OF_NEWS
    return [*news, line] if fits else news


def _words(line: str) -> int:
    """Discord shows a countdown as about three."""
    return count_words(line) + 2 * line.count("<t:")


def _footer(fmt: Formatter, match: MatchView) -> str:
    if match.phase == "between":
        return f"{caption(fmt, match)} · " + fmt.say("Next deal {when}", when=countdown(match.deadline))
    if match.on_turn is None or match.on_turn.played_by:
        return caption(fmt, match)
    return f"{caption(fmt, match)} · {time_left(fmt, match)}"
