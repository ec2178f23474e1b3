"""Private. How long to wait before trying again."""


class Backoff:
    """Each wait is twice the last, up to `longest`."""

    def __init__(self, first: float, longest: float) -> None:
        self._first, self._longest = first, longest
        self._next = first

    def next(self, at_least: float = 0) -> float:
        wait, self._next = self._next, min(2 * self._next, self._longest)
        return max(wait, at_least)

    def reset(self) -> None:
        self._next = self._first
