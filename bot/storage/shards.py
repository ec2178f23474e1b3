"""Which servers belong to this process."""

from collections.abc import Callable, Collection


def on_shards(shard_count: int | None, shard_ids: Collection[int] | None) -> Callable[[int], bool]:
    """A test of whether a server is on those shards. None stands for all shards."""
    if shard_count is None or shard_ids is None:
        return lambda guild: True
    ours = frozenset(shard_ids)
    return lambda guild: shard_of(guild, shard_count) in ours


def shard_of(guild: int, count: int) -> int:
    """By Discord's formula, which also sends all that has no server to shard 0."""
    return (guild >> 22) % count
