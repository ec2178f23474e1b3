"""How often one member can make the bot answer in front of everybody."""

from collections import Counter, deque

from bot.clock import now

_MOST = 10
_WITHIN = 60


class PublicAllowance:
    """Counts each member's public answers over the last minute."""

    def __init__(self) -> None:
        self._answers: deque[tuple[float, int]] = deque()  # when and for whom, the oldest first
        self._counts: Counter[int] = Counter()

    def take(self, person: int) -> bool:
        """Counts one more answer, unless they have had too many."""
        while self._answers and now() - self._answers[0][0] >= _WITHIN:
            _, earlier = self._answers.popleft()
            self._counts[earlier] -= 1
            if not self._counts[earlier]:
                del self._counts[earlier]
        if self._counts[person] >= _MOST:
            return False
        self._answers.append((now(), person))
        self._counts[person] += 1
        return True
