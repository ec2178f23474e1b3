"""Train the hard player's network for Flip or No Mercy, and write its weights into bot/players/.

python -m training.train_decks flip --hands 2000000
"""

import argparse
import ctypes
import time
from pathlib import Path

import msgspec

from bot.players.network import INPUT_BITS, WEIGHT_BITS, Layer
from training.library import deck_library

FEATURES, HIDDEN, MAX_MOVES = 112, 64, 96  # as in decks/
WEIGHTS = Path(__file__).parents[1] / "bot" / "players" / "weights"
_STAGES, _TRIAL_HANDS = 100, 5000


def layers(simulator: ctypes.CDLL) -> list[Layer]:
    simulator.policy_weights.restype = ctypes.POINTER(ctypes.c_float * HIDDEN)
    *inputs, biases, _, outputs = simulator.policy_weights()[: FEATURES + 3]
    return [
        Layer([_whole(row, WEIGHT_BITS) for row in inputs], _whole(biases, WEIGHT_BITS + INPUT_BITS)),
        Layer([[weight] for weight in _whole(outputs, WEIGHT_BITS)], [0]),
    ]


def _whole(numbers: list[float], bits: int) -> list[int]:
    return [round(number * (1 << bits)) for number in numbers]


def main() -> None:
    parser = argparse.ArgumentParser(description="Train the hard player's network for another deck.")
    parser.add_argument("deck", choices=["flip", "no_mercy"])
    parser.add_argument("--hands", type=int, default=1_000_000)
    parser.add_argument("--rate", type=float, default=3e-3, help="the first learning rate; it falls to 0")
    parser.add_argument("--curiosity", type=float, default=0.01, help="the first entropy bonus")
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()

    simulator = deck_library(args.deck)
    simulator.start(args.seed)
    for stage in range(1, _STAGES + 1):
        left = 1 - (stage - 1) / _STAGES
        rate, curiosity = args.rate * left, args.curiosity * (0.2 + 0.8 * left)
        simulator.train(args.hands // _STAGES, ctypes.c_float(rate), ctypes.c_float(curiosity))
        if stage % 10 == 0:
            won = simulator.wins_against_loose(_TRIAL_HANDS) / _TRIAL_HANDS
            print(f"{stage}%, {time.process_time():.0f} s of CPU: {won:.1%} against loose play", flush=True)
    (WEIGHTS / f"{args.deck}.json").write_bytes(msgspec.json.encode(layers(simulator)) + b"\n")


if __name__ == "__main__":
    main()
