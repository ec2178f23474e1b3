"""Whether people can reach the bot. While they cannot, no timer may count against them."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass

from bot.clock import now
from bot.storage.shards import shard_of

# Requests have failed for this long, with none getting through.
_DOWN_AFTER = 5.0
# With no request tried for this long, nothing is known to be wrong.
_FORGOTTEN_AFTER = 60.0
# Longer than any turn.
_KEPT = 2 * 24 * 3600


@dataclass(slots=True)
class _Channel:
    """When requests for one channel last succeeded and failed."""

    answered: float = 0
    failing_since: float | None = None
    failed: float = 0
    recovered: float = 0

    @property
    def down(self) -> bool:
        lasting = self.failing_since is not None and self.failed - self.failing_since >= _DOWN_AFTER
        return lasting and now() - self.failed < _FORGOTTEN_AFTER


class Reachability:
    """Keeps track of the gateway's shards and of failing requests.

    A failure counts only for its own channel, so that it stops no other channel's clock.
    """

    def __init__(self, shard_count: Callable[[], int]) -> None:
        self._shard_count = shard_count
        self._shards: dict[int, float | None] = {}
        self._channels: defaultdict[int, _Channel] = defaultdict(_Channel)
        self._blocked_until = 0.0

    @property
    def all_shards_up(self) -> bool:
        return None not in self._shards.values()

    @property
    def settled(self) -> bool:
        """No shard is down, or only just back."""
        return all(back is not None and now() - back > _FORGOTTEN_AFTER for back in self._shards.values())

    def since(self, guild: int, channel_id: int) -> float | None:
        """Since when the people in that channel can reach the bot; None while they cannot."""
        shard, channel = self._shards.get(shard_of(guild, self._shard_count()), 0), self._channels[channel_id]
        if shard is None or channel.down or now() < self._blocked_until:
            return None
        return max(shard, channel.recovered, self._blocked_until)

    def shard_down(self, shard: int) -> None:
        self._shards[shard] = None

    def shard_up(self, shard: int) -> None:
        if shard in self._shards and self._shards[shard] is None:
            self._shards[shard] = now()

    def blocked_for(self, seconds: float) -> None:
        """No request at all may be made, not even the answer to a tap."""
        if seconds >= _DOWN_AFTER:
            self._blocked_until = max(self._blocked_until, now() + seconds)

    def request_failed(self, channel: int, sent: float) -> None:
        known = self._channels[channel]
        if known.failing_since is None or now() - known.failed >= _FORGOTTEN_AFTER:
            known.failing_since = max(sent, known.answered)
        known.failed = now()

    def request_answered(self, channel: int) -> None:
        known = self._channels[channel]
        known.answered = now()
        if known.failing_since is not None and known.down:
            known.recovered = known.answered
        known.failing_since = None

    def forget_idle(self) -> None:
        for number, known in list(self._channels.items()):
            if now() - max(known.answered, known.failed) > _KEPT:
                del self._channels[number]
