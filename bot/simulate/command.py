"""The flags of `simulate`. The players load only once it runs, as every subcommand builds this parser."""

import sys
from argparse import ArgumentParser, Namespace
from typing import get_args, get_type_hints

from bot.engine.rules import MAX_HAND_SIZE, MAX_TARGET, MIN_HAND_SIZE, Rules

MAX_HANDS, MAX_MATCHES, MAX_SEED = 1_000_000, 100_000, 2**64

_CHOICES = {
    "deck": "the cards to play with",
    "mode": "how a match is scored",
    "wild_four": "when a +4 is honest",
    "stacking": "which cards answer a Draw Two or a +4",
    "uno_call": "what a forgotten call costs",
}
_SWITCHES = {
    "seven_zero": "a 7 swaps hands, and a 0 passes them all on",
    "jump_in": "a card identical to the top card may be played out of turn",
    "draw_to_match": "a draw goes on until a playable card comes",
    "forced_play": "no drawing while holding a playable card other than a wild",
    "multiples": "after a number card, others of that number may follow in the same turn",
    "play_on": "the others play on for the places; only with the standard deck, in classic, with no target",
}


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "--players",
        default="hard,normal",
        metavar="A,B,…",
        help="one for each seat, from easy, normal, hard, random and rule (default: %(default)s)",
    )
    length = parser.add_mutually_exclusive_group()
    length.add_argument(
        "--hands", type=int, metavar="N", help=f"play N single hands, at most {MAX_HANDS:,} (default: 1000)"
    )
    length.add_argument("--matches", type=int, metavar="N", help=f"play N matches, at most {MAX_MATCHES:,}")
    add("--seed", type=int, default=0, help="the same seed gives the same result (default: %(default)s)")
    add("--no-bluff", action="store_true", help="nobody bluffs a +4, and so nobody challenges one")
    add("--json", action="store_true", help="print one JSON object in place of the table")

    add = parser.add_argument_group("rules").add_argument
    defaults, types = Rules(), get_type_hints(Rules)
    add(
        "--target",
        type=int,
        metavar="POINTS",
        help=f"what ends a match (default: {defaults.target}); with --hands, play each as if it began one",
    )
    add(
        "--hand-size",
        type=int,
        default=defaults.hand_size,
        metavar="CARDS",
        help=f"how many each player is dealt, from {MIN_HAND_SIZE} to {MAX_HAND_SIZE} (default: %(default)s)",
    )
    for name, meaning in _CHOICES.items():
        add(
            _flag(name),
            choices=get_args(types[name]),
            default=getattr(defaults, name),
            help=f"{meaning} (default: %(default)s)",
        )
    for name, meaning in _SWITCHES.items():
        add(_flag(name), action="store_true", help=meaning)


def run(args: Namespace) -> int:
    """Check the flags, play the games and print the result. Returns the exit status."""
    from bot.simulate import report
    from bot.simulate.games import PLAYERS, Simulation
    from bot.simulate.tally import tally

    players = tuple(name.strip() for name in args.players.split(","))
    matches = args.matches is not None
    target = args.target if args.target is not None else Rules().target if matches else 0
    chosen = {name: getattr(args, name) for name in (*_CHOICES, *_SWITCHES)}
    rules = Rules(target=target, hand_size=args.hand_size, **chosen)
    games = args.matches if matches else 1000 if args.hands is None else args.hands

    if unknown := [name for name in players if name not in PLAYERS]:
        return _refuse(f"unknown player {unknown[0][:20]!r} in --players: choose from {', '.join(PLAYERS)}")
    if not rules.seats(len(players)):
        return _refuse(f"{rules.seating()}, and --players lists {len(players)}")
    for flag, number, least, most in (
        ("--matches", games, 1, MAX_MATCHES) if matches else ("--hands", games, 1, MAX_HANDS),
        ("--target", target, 0, MAX_TARGET),
        ("--hand-size", args.hand_size, MIN_HAND_SIZE, MAX_HAND_SIZE),
        ("--seed", args.seed, -MAX_SEED, MAX_SEED),
    ):
        if not least <= number <= most:
            return _refuse(f"{flag} must be from {least:,} to {most:,}")

    simulation = Simulation(players, rules, args.seed, matches, bluffs=not args.no_bluff)
    with report.progress_bar(games) as progress:
        result = tally(simulation, games, progress)
    print(report.as_json(simulation, result) if args.json else report.as_table(simulation, result))
    return 0


def _flag(name: str) -> str:
    return "--" + name.replace("_", "-")


def _refuse(why: str) -> int:
    print(f"uno-bot simulate: {why}", file=sys.stderr)
    return 2
