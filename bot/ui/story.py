"""What has just happened, in words."""

import re
from collections.abc import Iterator
from functools import cached_property
from itertools import islice

from bot.engine.cards import Cards
from bot.engine.events import Event, Verdict
from bot.i18n import N_
from bot.tables.public import Note, NoteKind
from bot.tables.view import MatchView, is_move_of
from bot.ui.components import small
from bot.ui.formatter import Formatter, copies
from bot.ui.moments import Headline, finished

_NAME = 16
_MOST_NEWS = 5
_MOST_DRAWN = 12  # as pictures
_ANY_LENGTH = 1000
_EMOJI = re.compile(r"<:\w+:\d+>")
_WORD = re.compile(r"[^\W_]\S*")

_NOTES: dict[NoteKind, str] = {
    "timeout": N_("{name} ran out of time"),
    "away": N_("A computer keeps the seat until {name} taps anything"),
    "back": N_("{name} is back"),
    "joined": N_("{name} joins at the next deal"),
    "left": N_("{name} left the match"),
    "removed": N_("{name} was removed from the match"),
    "replaced": N_("A computer took the seat of {name}"),
    "resumed": N_("{name} resumed the match"),
    "vote_failed": N_("The vote did not pass"),  # in matches saved by 0.1.0
    "stop_failed": N_("The vote to stop did not pass"),
    "pause_failed": N_("The vote to pause did not pass"),
    "kick_failed": N_("The vote to remove {name} did not pass"),
    "advice_failed": N_("The vote on advice by {name} did not pass"),
}
_VERDICTS: dict[Verdict, str] = {
    "held_playable": N_("{other} had another play"),
    "held_colour": N_("{other} held the colour"),
    "no_playable": N_("{other} had no other play"),
    "no_colour": N_("{other} lacked the colour"),
    "held_number": N_("{other} held a matching {number}"),
}
_BLUFFS = {
    "traditional": N_("It is a bluff if they had another card to play, and none with the top card’s number."),
    "official": N_("It is a bluff if they held a card of the colour that was in play."),
}
HITS_ITS_PLAYER = N_("With two players, a Wild Reverse +4 hits whoever plays it.")
_PLAIN = {
    "turned": N_("{name} dealt, and turned up {card}"),
    "play": N_("{name} played {card}"),
    "jump": N_("{name} jumped in with {card}"),
    "colour": N_("{name} named {colour}"),
    "pass": N_("{name} passed"),
    "skipped": N_("{name} was skipped"),
    "swap": N_("{name} swapped hands with {other}"),
    "rotate": N_("Every hand moved one seat on"),
    "uno": N_("📣 **{name} called UNO!**"),
    "catch": N_("🚨 **{name} caught {other}** without UNO"),
    "leave": N_("{name} left the match"),
    "reshuffle": N_("The discards were shuffled into a new pile"),
    "flip": N_("Every card turned over, uncovering {card}"),
    "discard_all": N_("{name} also discarded {cards}"),
    "roulette": N_("{name} drew until {colour}: {cards}"),
    "knocked_out": N_("💀 **{name} is knocked out**, with {n} cards"),
    "time": N_("Time was called"),
    "win": N_("{name} won the hand"),
}


def count_words(line: str) -> int:
    """Pictures and punctuation are no words."""
    return len(_WORD.findall(_EMOJI.sub("", line)))


class Story:
    """The lines that tell one reader what has happened. They do not repeat the `headline` above them."""

    def __init__(self, fmt: Formatter, match: MatchView, headline: Headline | None = None) -> None:
        self._fmt, self._match, self._deal = fmt, match, match.dealt
        self._seen, self._first = self._deal.seen, self._deal.first_event
        self._headline, self._headlined = headline, headline.event if headline else None
        self._earlier = headline.earlier if headline else None

    def last_moves(self, count: int, most_words: int = _ANY_LENGTH) -> list[str]:
        """The newest that `news` does not tell, oldest first. An earlier moment takes the place of one."""
        lines = _newest_that_fit(self._moves(), count - (self._earlier is not None), most_words)
        timeout = self._fresh_timeout()
        return [timeout] if timeout and timeout not in lines else lines

    def news(self, most_words: int = _ANY_LENGTH) -> list[str]:
        """What has happened to the reader's own seat, from their last move on. The headline's words count."""
        room = most_words - (count_words(self._headline.words) if self._headline else 0)
        return _newest_that_fit(iter(self._news.values()), _MOST_NEWS, room)

    def _moves(self) -> Iterator[str]:
        """Newest first."""
        history, told = self._seen.history, {*self._news}
        for index in range(self._first + len(history), self._first - 1, -1):
            yield from (self._note(note) for note in reversed(self._deal.notes) if note.at == index)
            if index == self._first or index - 1 in told:
                continue
            event = history[index - 1 - self._first]
            if len(run := self._run_ending_at(index - 1)) > 1:
                told.update(run)
                yield self._run(run)
            elif self._is_news_to_all(event, index - 1):
                yield self._event(event, index - 1)

    def _fresh_timeout(self) -> str | None:
        """Its line, while only the moves that it caused have followed. They must not crowd it out."""
        if not self._deal.notes or (note := self._deal.notes[-1]).kind != "timeout":
            return None
        caused = all(
            event.kind == "skipped" or self._deal.key_at(event.seat, index) == note.player
            for index, event in enumerate(self._seen.history, self._first)
            if index >= note.at
        )
        return self._note(note) if caused and self._match.player(note.player).timeouts else None

    @cached_property
    def _news(self) -> dict[int, str]:
        """By event, newest first."""
        lines: dict[int, str] = {}
        if (seat := self._seen.seat) is None:
            return lines
        for index, event in enumerate(reversed(self._seen.history)):
            at = self._first + len(self._seen.history) - 1 - index
            concerned = seat in (event.seat, event.other) or event.kind in ("rotate", "flip")
            if concerned and (line := self._own(event, at)) is not None:
                lines[at] = line
            if len(lines) == _MOST_NEWS or is_move_of(seat, event):
                break
        return lines

    def _run_ending_at(self, last: int) -> list[int]:
        """Under `multiples`, that play and those of the same number that led up to it in one turn."""
        seen, run = self._seen, []
        if not seen.rules.multiples:
            return []
        end = seen.history[last - self._first]
        if end.kind != "play" or end.card is None or seen.deck.face(end.card).effect != "number":
            return []
        same = seen.deck.face(end.card).symbol
        for index in range(last, self._first - 1, -1):
            event = seen.history[index - self._first]
            if event.kind in ("uno", "catch", "penalty", "advice"):
                continue
            laid = event.card if event.kind in ("play", "jump") and event.seat == end.seat else None
            if laid is None or seen.deck.face(laid).symbol != same:
                break
            run.append(index)
            if event.kind == "jump":
                break
        return run[::-1]

    def _run(self, run: list[int]) -> str:
        fmt, events = self._fmt, [self._seen.history[index - self._first] for index in run]
        cards = [event.card for event in events if event.card]
        if fmt.plain:
            laid = ", ".join(map(fmt.card_name, cards))
        else:
            laid = f"{''.join(map(fmt.icon, cards))} {fmt.face_name(cards[0])}{copies(len(cards))}"
        return fmt.say(_PLAIN[events[0].kind], name=self._name(events[0].seat, run[0]), card=laid)

    def dealer_draw(self) -> str:
        deal, fmt = self._deal, self._fmt
        if not deal.dealer_draw:
            return ""
        drawn = [
            f"{self._name(seat, 0, 10)} {fmt.cards((card,))}" for seat, card in deal.dealer_draw[-1].items()
        ]
        if len(deal.dealer_draw) > 1:
            return fmt.say("Draw for dealer, after a tie: {cards}", cards=" · ".join(drawn))
        return fmt.say("Draw for dealer: {cards}", cards=" · ".join(drawn))

    def challenge(self) -> str:
        """For a reader who faces a wild: what a bluff is, or why there is no challenge."""
        seen = self._seen
        if seen.turn != seen.seat or not (seen.owed or seen.until_colour):
            return ""
        if seen.challengeable is None:
            return self._no_challenge(len(seen.history), seen.owed)
        return self._fmt.say(_BLUFFS[seen.rules.honesty])

    def _no_challenge(self, until: int, owed: int) -> str:
        """Why cards owed for the last play before that event could not be challenged, if they could not."""
        seen = self._seen
        events = seen.history[:until]
        laid = [(n, e) for n, e in enumerate(events) if e.kind in ("turned", "play", "jump") and e.card]
        if len(laid) < 2 or not (face := seen.deck.face(card := laid[-1][1].card or "")).bluffable:
            return ""
        (_, under), (played, play) = laid[-2:]
        if seen.rules.honesty == "free":
            return self._fmt.say("No challenges at this table.")
        if owed > face.draws > 0:
            return self._fmt.say("A stacked {card} cannot be challenged.", card=self._fmt.amount(card))
        if any(event.kind == "leave" and event.seat == play.seat for event in events[played:]):
            return self._fmt.say("No challenge: whoever played it has left.")
        if seen.rules.honesty == "traditional" and seen.deck.face(under.card or "").effect != "number":
            return self._fmt.say("No challenge: not played on a number.")
        return ""

    def _no_answer(self, until: int) -> str:
        """What the cards just taken could have been answered with, where that goes by the amount."""
        seen = self._seen
        cards = [event.card for event in seen.history[:until] if event.kind in ("play", "jump")]
        if not (seen.deck.stacks_by_amount and cards and cards[-1]):
            return ""
        play = next(event for event in reversed(seen.history[:until]) if event.card == cards[-1])
        if play.seat == seen.seat:
            return self._fmt.say("With two players, it hits you.")
        return self._fmt.say("Only {card} or more answers it.", card=self._fmt.amount(cards[-1]))

    def _is_news_to_all(self, event: Event, index: int) -> bool:
        if event.kind == "leave":  # a note tells of someone who was removed
            return self._match.player(self._deal.key_at(event.seat, index)).status != "removed"
        if event.kind == "time":  # it also ends a hand that nobody can, or need, play on
            return self._match.clock is not None
        if event.kind == "pass" and event.card:  # it only ended a run
            return False
        said_in_full = event.kind in ("take", "uno", "knocked_out", "out", "win")
        if index in (self._headlined, self._earlier) and (said_in_full or index in self._deal.table_catches):
            return False
        return not event.secret or event.kind == "challenge"

    def _name(self, seat: int, index: int, longest: int = _NAME) -> str:
        return self._fmt.player(self._match, self._match.player(self._deal.key_at(seat, index)), longest)

    def _note(self, note: Note) -> str:
        name = self._fmt.player(self._match, self._match.player(note.player), _NAME) if note.player else ""
        return self._fmt.say(_NOTES[note.kind], name=name)

    def _event(self, event: Event, index: int) -> str:
        fmt, n = self._fmt, event.count
        name = self._name(event.seat, index)
        other = "" if event.other is None else self._name(event.other, index)
        match event.kind:
            case "draw" | "take" | "penalty" | "advice" | "roulette" if n == 0:
                return fmt.say("{name} found no card left to draw", name=name)
            case "draw" | "take":
                return fmt.plural("{name} drew {n} card", "{name} drew {n} cards", n, name=name)
            case "penalty":
                return fmt.plural(
                    "{name} took {n} penalty card", "{name} took {n} penalty cards", n, name=name
                )
            case "advice":
                return fmt.plural(
                    "{name} took {n} card for giving advice",
                    "{name} took {n} cards for giving advice",
                    n,
                    name=name,
                )
            case "challenge":
                number = fmt.face_name(event.card) if event.card else ""
                verdict = fmt.say(_VERDICTS[event.verdict or "no_playable"], other=other, number=number)
                if index == self._headlined:
                    return verdict
                return fmt.say("⚖️ **{name} challenged:** {verdict}", name=name, verdict=verdict)
            case "out":
                return finished(fmt, name, n)
            case "catch" if index in self._deal.table_catches:
                return fmt.say("🚨 **{name} forgot to call UNO**", name=other)
        card = fmt.card(event.card, event.colour) if event.card else ""
        colour = fmt.colour(event.colour) if event.colour else ""
        cards = fmt.cards(event.shown, 8) if event.shown else ""
        return fmt.say(_PLAIN[event.kind], name=name, other=other, card=card, colour=colour, cards=cards, n=n)

    def _own(self, event: Event, index: int) -> str | None:
        fmt, mine = self._fmt, event.seat == self._seen.seat
        cards = self._drawn(event.secret) if event.secret else ""
        match event.kind:
            case "draw" if cards:
                return fmt.say("You drew {cards}", cards=cards)
            case "take" if cards:
                drew = self._had_to_draw(event, index, cards)
                why = self._no_challenge(index - self._first, event.count) or self._no_answer(
                    index - self._first
                )
                return f"{drew}\n{small(why)}" if why else drew
            case "advice" if cards:
                return fmt.say(
                    "**The others voted that you gave advice. Your penalty:** {cards}", cards=cards
                )
            case "penalty" if cards:
                return fmt.say("**Your penalty:** {cards}", cards=cards)
            case "skipped":
                return fmt.say("**You were skipped.**")
            case "take" | "penalty" | "advice" if event.count:
                # A flip has hidden which cards they were.
                return self._event(event, index)
            case "roulette" if event.shown:
                return self._had_to_draw(event, index, self._drawn(event.shown))
            case "flip":
                return fmt.say("**Your cards have turned over.**")
            case "rotate":
                return fmt.say("**The hands moved on: these cards are new to you.**")
            case "swap" if event.other is not None:
                name = self._name(event.other if mine else event.seat, index)
                return fmt.say("**You now hold the cards of {name}.**", name=name)
            case "catch" if not mine and index in self._deal.table_catches:
                return fmt.say("**You did not call UNO in time.**")
            case "catch" if not mine:
                return fmt.say("**{name} caught you without UNO.**", name=self._name(event.seat, index))
            case "challenge" if cards:
                return f"{self._event(event, index)}: {fmt.cards(event.secret)}"
            case "challenge" if not mine:
                return fmt.say("**{name} challenged you.**", name=self._name(event.seat, index))
            case "challenge":
                return self._event(event, index)
        return None

    def _drawn(self, cards: Cards) -> str:
        """A long draw is cut short, as the hand shows those cards too. In words, all are named."""
        first = cards[:_MOST_DRAWN]
        if len(cards) > len(first) and all(self._fmt.large(card, None) for card in first):
            return f"{self._fmt.cards(first)} …"
        return self._fmt.cards(cards)

    def _had_to_draw(self, event: Event, index: int, cards: str) -> str:
        if index == self._headlined:
            return self._fmt.say("You drew {cards}", cards=cards)
        return self._fmt.say("**You had to draw {n}:** {cards}", n=event.count, cards=cards)


def _newest_that_fit(newest_first: Iterator[str], most_lines: int, most_words: int) -> list[str]:
    """Oldest first. The newest is told even if it is too long."""
    lines: list[str] = []
    for line in islice(newest_first, most_lines):
        most_words -= count_words(line)
        if lines and most_words < 0:
            break
        lines.append(line)
    return lines[::-1]
