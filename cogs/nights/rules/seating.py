"""Who sits with whom."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import permutations


def sizes(people: int) -> list[int]:
    """Tables of four, and as few of three as the count needs. Five would leave a table of two."""
    if people <= 5:
        return [people]
    tables = -(-people // 4)
    threes = 4 * tables - people
    return [4] * (tables - threes) + [3] * threes


def seat(order: Sequence[int], earlier: Iterable[Sequence[int]]) -> list[list[int]]:
    """Neighbours in `order` sit together. Then the nearest two swap, for as long as that saves a repeat."""
    met = Counter(pair for table in earlier for pair in permutations(table, 2))
    seats = list(order)
    tables: list[range] = []
    for size in sizes(len(seats)):
        first = tables[-1].stop if tables else 0
        tables.append(range(first, first + size))
    table_at = [table for table in tables for _ in table]

    def repeats(person: int, place: int) -> int:
        return sum(met[person, seats[other]] for other in table_at[place] if other != place)

    def swap_some(distance: int) -> bool:
        swapped = False
        for one, other in enumerate(range(distance, len(seats))):
            if table_at[one] != table_at[other]:
                before = repeats(seats[one], one) + repeats(seats[other], other)
                if before and repeats(seats[one], other) + repeats(seats[other], one) < before:
                    seats[one], seats[other], swapped = seats[other], seats[one], True
        return swapped

    while any(swap_some(distance) for distance in range(1, len(seats))):
        pass
    return [[seats[place] for place in table] for table in tables]
