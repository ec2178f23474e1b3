"""The headline and picture for what people shout about: a +4, a challenge, UNO, a catch, a win.

Which one is shown follows from the view alone, so a headline needs no timer and no edit of its own.
"""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from bot.engine.events import BLUFFS, Event, EventKind
from bot.engine.view import View
from bot.i18n import N_
from bot.tables.view import MatchView, is_move_of
from bot.ui.components import Item, beside, small, text, thumbnail
from bot.ui.formatter import Formatter

Kind = Literal["hit", "challenge", "uno", "catch", "swap", "flip", "knock_out", "out", "win"]

_KINDS: dict[EventKind, Kind] = {
    "take": "hit",
    "roulette": "hit",
    "challenge": "challenge",
    "uno": "uno",
    "catch": "catch",
    "swap": "swap",
    "rotate": "swap",
    "flip": "flip",
    "knocked_out": "knock_out",
    "out": "out",
    "win": "win",
}
_STAYS_FOR_MOVES = 2
_NAME = 12
_FITS_A_LARGE_LINE = 17  # letters beside its picture, on a phone
_ALT_TEXTS: dict[Kind, str] = {
    "hit": N_("Cards landing with a bang"),
    "challenge": N_("A pair of scales"),
    "uno": N_("A shout of UNO"),
    "catch": N_("A flashing siren"),
    "swap": N_("Two cards changing places"),
    "flip": N_("A card turning from light to dark"),
    "knock_out": N_("A skull"),
    "out": N_("A medal"),
    "win": N_("A trophy"),
}
_PLACES = (N_("{name} finished first!"), N_("{name} finished second!"), N_("{name} finished third!"))
_OWN_PLACES = (N_("You finished first!"), N_("You finished second!"), N_("You finished third!"))


class Headline(NamedTuple):
    """One moment, in one reader's words."""

    kind: Kind
    words: str
    line: str  # the words as a heading, after a small picture
    picture: str | None  # its address; None in plain words, or until it is uploaded
    alt: str
    event: int  # the index, in the whole hand, of the event that it tells; -1 if that is out of sight
    earlier: int | None = None  # the same for a moment that is still told, above it in `line`

    def block(self, *lines: str | None) -> Item | None:
        """The heading and those lines, beside the large picture."""
        heading = f"## {self.words}" if self.picture else self.line
        return beside(text(heading, *lines), thumbnail(self.picture, self.alt))


def on_table(fmt: Formatter, match: MatchView) -> Headline | None:
    """The newest moment. It stays through the two moves after it, in small print if another follows."""
    recent = (_for_everyone(fmt, match, index) for index in _recent(match.dealt.seen))
    if (headline := next(recent, None)) is None:
        return None
    if len(headline.words) <= _FITS_A_LARGE_LINE:
        headline = headline._replace(line="## " + fmt.sign(fmt.picture(headline.kind), headline.words))
    earlier = next((each for each in recent if each.words != headline.words), None)
    if earlier is None or headline.kind == "win":
        return headline
    above = small(fmt.sign(fmt.picture(earlier.kind), f"**{earlier.words}**"))
    return headline._replace(line=f"{above}\n{headline.line}", earlier=earlier.event)


def in_hand(fmt: Formatter, match: MatchView) -> Headline | None:
    """The newest that hit the viewer. It stays until they move, whatever the others do."""
    if ending := _own_ending(fmt, match):
        return ending
    index = _newest_own(match.dealt.seen)
    return None if index is None else _for_viewer(fmt, match, index)


def in_solo(fmt: Formatter, match: MatchView) -> Headline | None:
    """For a hand that also stands in for the table: the newer of the two."""
    own, index = in_hand(fmt, match), next(_recent(match.dealt.seen), None)
    public = None if index is None else _for_everyone(fmt, match, index)
    if own is None or public is None:
        return own or public
    return public if public.event > own.event and own.kind not in ("knock_out", "out", "win") else own


def finished(fmt: Formatter, name: str, place: int) -> str:
    """That someone went out in that place, counted from 1."""
    if place <= len(_PLACES):
        return fmt.say(_PLACES[place - 1], name=name)
    return fmt.say("{name} finished in place {n}", name=name, n=place)


def _recent(seen: View) -> Iterator[int]:
    """Newest first."""
    moves = 0
    for index in reversed(range(len(seen.history))):
        if _is_moment(seen, index):
            yield index
        event = seen.history[index]
        moves += is_move_of(event.seat, event)
        if moves > _STAYS_FOR_MOVES:
            if (call := _call_before(seen, index)) is not None:
                yield call
            return


def _newest_own(seen: View) -> int | None:
    if (seat := seen.seat) is None:
        return None
    for index in reversed(range(len(seen.history))):
        event = seen.history[index]
        hit = (event.other,) if event.kind == "catch" else (event.seat, event.other)
        if (seat in hit or event.kind in ("flip", "rotate")) and _is_moment(seen, index):
            return index
        if is_move_of(seat, event):
            return _call_before(seen, index)
    return None


def _is_moment(seen: View, index: int) -> bool:
    event = seen.history[index]
    if event.kind == "uno":
        return seen.counts[event.seat] == 1  # a call made ahead waits for its card, and a draw undoes it
    if event.kind in ("take", "roulette"):
        return event.count > 0 and (event.is_big or _is_stack_or_wild(seen, index))
    return event.is_big


def _is_stack_or_wild(seen: View, index: int) -> bool:
    """Whether those cards were owed for more than one coloured card. In Flip that can be as few as two."""
    for before in reversed(range(index)):
        play = seen.history[before]
        if play.kind in ("play", "jump") and play.card:
            face = seen.deck.face(play.card)
            return face.wild or seen.history[index].count > face.draws
    return False


def _call_before(seen: View, play: int) -> int | None:
    """A call of UNO that was made just ahead of that play belongs to it."""
    called = play > 0 and seen.history[play - 1] == Event("uno", seen.history[play].seat)
    return play - 1 if called and _is_moment(seen, play - 1) else None


def _own_ending(fmt: Formatter, match: MatchView) -> Headline | None:
    """How the hand has ended for the viewer, who may no longer hold cards."""
    deal, seen = match.dealt, match.dealt.seen
    if match.viewer is None or match.viewer.key not in deal.seats:
        return None
    seat = deal.seats.index(match.viewer.key)
    kind: Kind
    if seat == seen.winner:
        kind, cause, words = "win", "win", fmt.say("You win the hand!")
    elif seat in seen.knocked_out:
        kind, cause, words = "knock_out", "knocked_out", fmt.say("You are knocked out")
    elif seat in seen.out:
        kind, cause, place = "out", "out", seen.out.index(seat) + 1
        words = fmt.say("You finished in place {n}", n=place)
        if place <= len(_OWN_PLACES):
            words = fmt.say(_OWN_PLACES[place - 1])
    else:
        return None
    events = enumerate(seen.history, deal.first_event)
    return _headline(fmt, kind, words, next((n for n, e in events if (e.kind, e.seat) == (cause, seat)), -1))


def _for_everyone(fmt: Formatter, match: MatchView, index: int) -> Headline:
    deal, seen = match.dealt, match.dealt.seen
    event, at = seen.history[index], deal.first_event + index
    kind = _KINDS[event.kind]
    about = event.other if kind in ("challenge", "catch") and event.other is not None else event.seat
    name = fmt.player(match, match.player(deal.key_at(about, at)), _NAME)
    match kind:
        case "hit":
            words = fmt.say("{name} drew {n}!", name=name, n=event.count)
        case "challenge" if event.verdict in BLUFFS:
            words = fmt.say("Challenge: {name} bluffed!", name=name)
        case "challenge":
            words = fmt.say("Challenge: {name} was honest!", name=name)
        case "uno":
            words = fmt.say("{name} called UNO!", name=name)
        case "catch":
            words = fmt.say("{name} forgot UNO!", name=name)
        case "swap":
            words = fmt.say("Swap!")
        case "flip":
            words = fmt.say("Flip!")
        case "knock_out":
            words = fmt.say("{name} is knocked out!", name=name)
        case "out":
            words = finished(fmt, name, event.count)
        case "win":
            words = fmt.say("**{name}** wins the hand", name=name)
    return _headline(fmt, kind, words, at)


def _for_viewer(fmt: Formatter, match: MatchView, index: int) -> Headline:
    seen = match.dealt.seen
    event, public = seen.history[index], _for_everyone(fmt, match, index)
    own, bluff = event.seat == seen.seat, event.verdict in BLUFFS
    match public.kind:
        case "hit":
            words = fmt.say("+{n} for you!", n=event.count)
        case "challenge" if own:
            words = fmt.say("Challenge won!") if bluff else fmt.say("Challenge lost!")
        case "challenge":
            words = fmt.say("Bluff called!") if bluff else fmt.say("You were honest!")
        case "uno":
            words = fmt.say("UNO!")
        case "catch":
            words = fmt.say("Caught!")
        case _:
            return public
    return _headline(fmt, public.kind, words, public.event)


def _headline(fmt: Formatter, kind: Kind, words: str, event: int) -> Headline:
    line = "### " + fmt.sign(fmt.picture(kind), words)
    return Headline(kind, words, line, fmt.picture_url(kind), fmt.say(_ALT_TEXTS[kind]), event)
