"""A small feed-forward network, in plain Python and whole numbers.

The weights that leave one input are packed side by side in one long integer, so a single
multiplication serves a whole layer. That is over ten times as fast as a loop over floats.
"""

import struct
from collections.abc import Iterable, Sequence

from msgspec import Struct

# Fixed point: bits after the point in a weight and in an input. A sum, and so a bias, has both.
WEIGHT_BITS, INPUT_BITS = 11, 9
_LANE = 32
# Added to every sum, so that a negative one does not borrow from its neighbour.
_ZERO = 1 << (_LANE - 1)


class Layer(Struct, frozen=True):
    """One layer, as it is stored in weights/."""

    weights: list[list[int]]  # for each input, its weight in each output
    biases: list[int]


class Network:
    """Layers with a ReLU between them, which give one score for each row of inputs."""

    def __init__(self, layers: Sequence[Layer]) -> None:
        self._weights = [[_pack(row) for row in layer.weights] for layer in layers]
        self._biases = [_pack(bias + _ZERO for bias in layer.biases) for layer in layers]
        self._lanes = [struct.Struct(f"<{len(layer.biases)}I") for layer in layers]

    def scores(self, shared: Sequence[float], rows: Iterable[Sequence[float]]) -> list[float]:
        """The output for each row, where the inputs are `shared` and then the row."""
        for_shared, for_row = self._weights[0][: len(shared)], self._weights[0][len(shared) :]
        start = _sums(self._biases[0], _fixed(shared), for_shared)
        return [self._finish(_sums(start, _fixed(row), for_row)) for row in rows]

    def _finish(self, sums: int) -> float:
        for lanes, biases, weights in zip(self._lanes, self._biases[1:], self._weights[1:], strict=False):
            outputs = lanes.unpack(sums.to_bytes(lanes.size, "little"))
            active = [(each - _ZERO) >> WEIGHT_BITS if each > _ZERO else 0 for each in outputs]
            sums = _sums(biases, active, weights)
        return (sums - _ZERO) / (1 << (WEIGHT_BITS + INPUT_BITS))


def _pack(numbers: Iterable[int]) -> int:
    return sum(number << (_LANE * place) for place, number in enumerate(numbers))


def _fixed(inputs: Sequence[float]) -> list[int]:
    return [round(each * (1 << INPUT_BITS)) for each in inputs]


def _sums(start: int, inputs: list[int], weights: list[int]) -> int:
    return sum([each * row for each, row in zip(inputs, weights, strict=True) if each], start)
