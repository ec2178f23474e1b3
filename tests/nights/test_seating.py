"""Seating a round."""

from collections import Counter
from itertools import combinations, permutations
from random import Random

import pytest

from cogs.nights.rules import seating
from cogs.nights.rules.night import MOST


def repeats(tables, earlier):
    met = {frozenset(pair) for table in earlier for pair in combinations(table, 2)}
    return sum(frozenset(pair) in met for table in tables for pair in combinations(table, 2))


def can_avoid_repeats(people, earlier):
    """By trying every table for the first who has none, with no other pruning."""
    met = {pair for table in earlier for pair in permutations(table, 2)}

    def fill(left, sizes):
        return not left or any(
            fill([person for person in left[1:] if person not in others], sizes - Counter([size]))
            for size in sizes
            for others in combinations(left[1:], size - 1)
            if met.isdisjoint(combinations((left[0], *others), 2))
        )

    return fill(people, Counter(seating.sizes(len(people))))


def nights(count, rounds, rng):
    """The order and the earlier tables of each later round. At times a latecomer takes someone's place."""
    people, earlier = list(range(count)), []
    for number in range(rounds):
        if rng.random() < 0.4:
            people[0] = count + number
        rng.shuffle(people)
        if number:
            yield people, earlier
        earlier = earlier + seating.seat(people, earlier)


def test_every_count_is_seated_in_fours_with_as_few_threes_as_it_needs():
    assert seating.sizes(5) == [5]
    for count in {*range(3, MOST + 1)} - {5}:
        sizes = seating.sizes(count)
        assert sum(sizes) == count and set(sizes) <= {3, 4} and sizes.count(3) < 4


def test_nobody_meets_again_whenever_an_exhaustive_search_can_avoid_it():
    rng, possible = Random(1), Counter()
    for count in (*range(6, 19), *[13, 14, 15] * 6):
        for people, earlier in nights(count, 5, rng):
            tables = seating.seat(people, earlier)
            assert sorted(person for table in tables for person in table) == sorted(people)
            assert sorted(map(len, tables)) == sorted(seating.sizes(count))
            possible[avoidable := can_avoid_repeats(people, earlier)] += 1
            assert (repeats(tables, earlier) == 0) == avoidable, (people, earlier)
    assert min(possible[True], possible[False]) > 30


@pytest.mark.parametrize("count", range(19, 25))
def test_up_to_24_people_the_search_runs_to_its_end(count):
    for people, earlier in nights(count, 10, Random(count)):
        search = seating.Search(people, Counter(p for table in earlier for p in permutations(table, 2)))
        search.seating()
        assert not search.gave_up


def test_more_who_have_all_met_than_there_are_tables_are_seen_to_be_hopeless_at_once():
    search = seating.Search(range(24), Counter(permutations(range(7), 2)))
    assert (search.seating(), search.tries) == (None, 0)
