"""The ladder's opponents on screen: faces, lines of character, and the rules that the first one teaches."""

from collections import Counter
from itertools import pairwise

from bot.engine.view import View
from bot.i18n import N_
from bot.players.ladder import RUNGS
from bot.tables.public import Player
from bot.tables.view import MatchView, is_move_of
from bot.ui.components import small
from bot.ui.formatter import Formatter

_CHARACTERS = {
    1: N_("“No hurry. When I’m ahead, I like to draw a card.”"),
    2: N_("“An action card? I play it at once!”"),
    3: N_("“Wilds are for keeping. I’d sooner draw.”"),
    4: N_("“My +4 is always honest. Trust me.”"),
    5: N_("“Forget UNO once. I miss nothing.”"),
    6: N_("“Got a plan? I’ve got a Flip.”"),
    7: N_("“I open with my biggest draw card.”"),
    8: N_("“I have counted every card you played.”"),
}
_BY_NAME = {rung.name: number for number, rung in RUNGS.items()}
_TEACHING_RUNG = 1


def named(fmt: Formatter, rung: int) -> str:
    """The opponent's face and name."""
    return fmt.sign(fmt.picture(f"robot{rung}"), RUNGS[rung].name)


def title(fmt: Formatter, rung: int) -> str:
    return fmt.say("{name} · {rung} of {rungs}", name=named(fmt, rung), rung=rung, rungs=len(RUNGS))


def character(fmt: Formatter, rung: int) -> str:
    return fmt.say(_CHARACTERS[rung])


def caption(fmt: Formatter, match: MatchView) -> str | None:
    return title(fmt, match.solo.rung) if match.solo and match.solo.rung else None


def face(fmt: Formatter, player: Player) -> str | None:
    return fmt.picture(f"robot{_BY_NAME[player.name]}") if player.style and not fmt.plain else None


def lines(fmt: Formatter, match: MatchView) -> list[str]:
    """The opponent's line until the person's first move, and any rule that has just come up."""
    seen = match.dealt.seen
    if not (match.solo and match.solo.rung) or seen.seat is None:
        return []
    rung, said = match.solo.rung, []
    if not any(is_move_of(seen.seat, event) for event in seen.history):
        said.append(small(f"{RUNGS[rung].name}: {character(fmt, rung)}"))
    if rung == _TEACHING_RUNG and seen.turn == seen.seat:
        said += [fmt.sign("🎓", lesson) for lesson in _lessons(fmt, seen)]
    return said


def _lessons(fmt: Formatter, seen: View) -> list[str]:
    """It needs the whole hand's history."""
    lessons = []
    if _four_is_new(seen):
        lessons.append(fmt.say("A **+4** names a colour, and the next player draws 4 and misses a turn."))
    if seen.challengeable is not None and _fours_open_to_challenge(seen) <= 1:
        lessons.append(
            fmt.say("Think they could play another card? **Challenge**: if so they draw, if not you draw 6.")
        )
    was_down_to_one = any(
        (event.kind, event.seat) == ("uno", seen.seat) or (event.kind, event.other) == ("catch", seen.seat)
        for event in seen.history
    )
    if seen.may_call and not seen.called and not was_down_to_one and any(map(seen.leaves_one, seen.legal)):
        lessons.append(fmt.say("Tap **UNO!** before you play down to one card, or risk a penalty."))
    return lessons


def _four_is_new(seen: View) -> bool:
    """Whether the seat holds or faces a +4, and has ended no turn since it first met one."""
    assert seen.seat is not None
    fours, own = seen.deck.bluffable, [event for event in seen.history if event.seat == seen.seat]
    dealt = Counter([*seen.cards, *(event.card for event in own if event.kind == "play")])
    dealt.subtract(card for event in own if event.kind != "challenge" for card in event.secret)
    met = any(dealt[card] > 0 for card in fours)
    for event in seen.history:
        if met and (is_move_of(seen.seat, event) or (event.kind, event.seat) == ("take", seen.seat)):
            return False
        met = met or (event.kind == "play" and event.card in fours) or not fours.isdisjoint(event.secret)
    return met


def _fours_open_to_challenge(seen: View) -> int:
    """Those that others have played on a number card."""
    laid = [event for event in seen.history if event.kind in ("turned", "play") and event.card]
    return sum(
        top.seat != seen.seat
        and top.card in seen.deck.bluffable
        and seen.deck.face(under.card or "").effect == "number"
        for under, top in pairwise(laid)
    )
