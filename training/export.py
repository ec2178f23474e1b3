"""Write a checkpoint's policy as the whole numbers that the hard player loads.

python -m training.export CHECKPOINT
"""

import argparse
from pathlib import Path

import msgspec
import torch

from bot.players.network import INPUT_BITS, WEIGHT_BITS, Layer
from training.train import new_networks

WEIGHTS = Path(__file__).parents[1] / "bot" / "players" / "weights" / "standard.json"


def main() -> None:
    parser = argparse.ArgumentParser(description=f"Write {WEIGHTS.name} from a checkpoint.")
    parser.add_argument("checkpoint", type=Path)
    networks = new_networks()
    networks.load_state_dict(torch.load(parser.parse_args().checkpoint))
    layers = [
        Layer(_whole(layer.weight.T, WEIGHT_BITS), _whole(layer.bias, WEIGHT_BITS + INPUT_BITS))
        for layer in networks["policy"]
        if isinstance(layer, torch.nn.Linear)
    ]
    WEIGHTS.write_bytes(msgspec.json.encode(layers) + b"\n")


def _whole(numbers: torch.Tensor, bits: int) -> list:
    return (numbers * (1 << bits)).round().long().tolist()


if __name__ == "__main__":
    main()
