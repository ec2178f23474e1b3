"""How often one fixed player wins a hand on each rung of the ladder, dealt and played as the bot does it."""

import argparse
import json
from collections.abc import Callable
from functools import partial
from random import Random
from typing import NamedTuple

from bot import players
from bot.engine.moves import Move
from bot.engine.view import View
from bot.players.ladder import RUNGS
from bot.simulate import yardsticks
from bot.tables import solo
from bot.tables.match import Moment, Person
from bot.tables.venue import ChannelVenue
from cogs.solo.daily import played_out

_PERSON = Person(1, "")


class Challenger(NamedTuple):
    """How the person's seat is played. It never catches anyone."""

    choose: Callable[[View, Random], Move]
    calls_uno: bool


def _any_button(seen: View, rng: Random) -> Move:
    """Draw, Pass and Challenge are as likely as any card."""
    kind, card = rng.choice(list(dict.fromkeys((move.kind, move.card) for move in seen.legal)))
    return rng.choice([move for move in seen.legal if (move.kind, move.card) == (kind, card)])


CHALLENGERS = {
    "normal": Challenger(partial(players.choose, "normal"), calls_uno=True),
    "any-card": Challenger(yardsticks.random, calls_uno=False),
    "any-button": Challenger(_any_button, calls_uno=False),
}


def wins(rung: int, challenger: Challenger, rng: Random) -> bool:
    at = Moment(1, rng, pace=0)
    match = solo.dealt_on_rung(ChannelVenue(0, 0), _PERSON, rung, at)
    match = played_out(match, at, lambda seen: challenger.choose(seen, rng), calls_uno=challenger.calls_uno)
    return match.dealt.hand.winner == solo.SEAT


def share_won(rung: int, challenger: str, hands: int, seed: int) -> float:
    won = (wins(rung, CHALLENGERS[challenger], Random(f"{seed} {rung} {hand}")) for hand in range(hands))
    return sum(won) / hands


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.ladder", description=__doc__)
    parser.add_argument("--player", choices=CHALLENGERS, default="normal")
    parser.add_argument("--rungs", type=int, nargs="+", choices=RUNGS, default=list(RUNGS))
    parser.add_argument("--hands", type=int, default=2000, help="on each rung")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--quick", action="store_true", help="2 hands on each rung")
    parser.add_argument("--json", action="store_true", help="print one JSON object in place of the table")
    args = parser.parse_args()
    if args.hands < 1:
        parser.error("--hands must be at least 1")
    hands, found = 2 if args.quick else args.hands, {}
    for rung in args.rungs:
        found[RUNGS[rung].name] = share = share_won(rung, args.player, hands, args.seed)
        if not args.json:
            margin = 1.96 * (share * (1 - share) / hands) ** 0.5
            print(f"{rung} {RUNGS[rung].name:<10}{share:>7.1%} ± {margin:.1%}", flush=True)
    if args.json:
        print(json.dumps(found))


if __name__ == "__main__":
    main()
