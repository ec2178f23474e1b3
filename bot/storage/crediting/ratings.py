"""Ratings: openskill's Plackett-Luce model, shown on a scale like that of chess."""

from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from openskill.models import PlackettLuce

from bot.storage.records import Place

PROVISIONAL_MATCHES = 5

_MODEL = PlackettLuce()


class Skill(NamedTuple):
    """A rating as openskill keeps it: the estimate, and how unsure it is."""

    mu: float = _MODEL.mu
    sigma: float = _MODEL.sigma

    @property
    def shown(self) -> int:
        return round(1500 + 40 * (self.mu - _MODEL.mu))


def is_provisional(rated_matches: int) -> bool:
    return rated_matches < PROVISIONAL_MATCHES


def rate(places: Sequence[Place], before: Mapping[int, Skill]) -> dict[int, Skill]:
    """Everyone's skill after the match; nobody's if it had no two sides.

    A pair stays whole though one of it left, since a side of one would count as a great underdog. Each of the
    two is rated as if the pair had come where they did, and a leaver as if it had come last.
    """
    teams: dict[int, list[Place]] = {}
    for place in places:
        teams.setdefault(place.team, []).append(place)
    if len(teams) < 2:
        return {}
    ranks = {number: min((p.removed, p.rank) for p in team)[1] for number, team in teams.items()}
    after = _rated(teams, ranks, before)
    for place in places:
        if place.rank != ranks[place.team]:
            after[place.id] = _rated(teams, ranks | {place.team: place.rank + place.left}, before)[place.id]
    return after


def without_gain_from(
    others: Collection[int], place: Place, places: Sequence[Place], before: Mapping[int, Skill], after: Skill
) -> Skill:
    """At most what that player would have gained had the sides of the `others` not played."""
    sides = {other.team for other in places if other.id in others} - {place.team}
    if not sides:
        return after
    rest = rate([other for other in places if other.team not in sides], before)
    return min(after, max(before[place.id], rest.get(place.id, before[place.id])))


def _rated(
    teams: Mapping[int, list[Place]], ranks: Mapping[int, int], before: Mapping[int, Skill]
) -> dict[int, Skill]:
    order = sorted(teams, key=ranks.__getitem__)
    rated = _MODEL.rate(
        [[_MODEL.rating(*before[place.id]) for place in teams[number]] for number in order],
        ranks=[ranks[number] for number in order],
    )
    return {
        place.id: Skill(rating.mu, rating.sigma)
        for number, ratings in zip(order, rated, strict=True)
        for place, rating in zip(teams[number], ratings, strict=True)
    }
