"""Whether play counts in the standings."""

from bot.tables.public import Player, PublicMatch


def begun_in_earnest(match: PublicMatch) -> bool:
    """Two people have each made their first moves, or it is no match between people."""
    people = _people(match)
    return len(people) < 2 or sum(not player.untried for player in people) >= 2


def deserted(match: PublicMatch) -> bool:
    """Someone left, or is away, before it had begun in earnest. A second account could hand out such wins."""
    absent = any(player.away or player.status in ("left", "removed") for player in _people(match))
    return absent and not match.with_computers and not begun_in_earnest(match)


def counts(match: PublicMatch) -> bool:
    return match.options.ranked and not deserted(match)


def _people(match: PublicMatch) -> list[Player]:
    return [player for player in match.players if player.dealt and player.level is None]
