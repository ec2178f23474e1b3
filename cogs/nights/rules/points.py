"""What a place at a table is worth, and the night's standings."""

from collections.abc import Mapping

from bot.storage import NightPlace, NightResult
from cogs.nights.rules.night import Entrant, Night

# The 24 between them divide into whole half steps at a table of two to five.
FIRST, LAST = 25, 1
MIDDLE = (FIRST + LAST) // 2


def by_place(ranks: Mapping[int, int], seated: int) -> dict[int, int]:
    """For the share of the others that each one beat, a tie being half. Those with no rank are beaten."""
    points = {}
    for person, rank in ranks.items():
        above = sum(other < rank for other in ranks.values())
        level = sum(other == rank for other in ranks.values()) - 1
        points[person] = FIRST - (FIRST - LAST) * (2 * above + level) // (2 * (seated - 1))
    return points


def merit(entrant: Entrant) -> tuple[int, int]:
    """Lower is better."""
    return -entrant.points, -entrant.match_points


def places(night: Night) -> tuple[NightPlace, ...]:
    """Of those who have scored."""
    placed = sorted((e for e in night.entrants if e.points and e.status != "removed"), key=merit)
    merits = [merit(entrant) for entrant in placed]
    return tuple(
        NightPlace(merits.index(merit(e)) + 1, e.id, e.name, e.points, e.match_points) for e in placed
    )


def result(night: Night) -> NightResult:
    rounds = len({table.round for table in night.tables if table.state == "done"})
    return NightResult(
        night.id, night.starts, rounds, places(night), night.options.ranked, channel=night.channel
    )
