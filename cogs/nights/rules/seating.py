"""Who sits with whom: neighbours in the standings, and nobody twice with the same person."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations, permutations

# The tables that a search may try, as it runs on the event loop. With more people each try costs more.
_MANY_PEOPLE, _MOST_TRIES, _MOST_TRIES_FOR_MANY = 25, 40_000, 4_000


def sizes(people: int) -> list[int]:
    """Tables of four, and as few of three as the count needs. Five would leave a table of two."""
    if people <= 5:
        return [people]
    tables = -(-people // 4)
    threes = 4 * tables - people
    return [4] * (tables - threes) + [3] * threes


def seat(order: Sequence[int], earlier: Iterable[Sequence[int]]) -> list[list[int]]:
    """`order` has the best first. Where some must meet again, it keeps those pairs few."""
    met = Counter(pair for table in earlier for pair in permutations(table, 2))
    tables = _by_swapping(order, met)
    if len(tables) > 1 and any(met[pair] for table in tables for pair in combinations(table, 2)):
        return Search(order, met).seating() or tables
    return tables


def _by_swapping(order: Sequence[int], met: Counter[tuple[int, int]]) -> list[list[int]]:
    """Neighbours in `order` sit together. Then the nearest two swap, for as long as that saves a repeat."""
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


class Search:
    """A backtracking search for a seating with no repeat.

    A person is their index in `order`, and a group of people is an int with those bits set.
    """

    def __init__(self, order: Sequence[int], met: Counter[tuple[int, int]]) -> None:
        self.tries = 0
        self._order = order
        self._strangers = [
            sum(1 << index for index, other in enumerate(order) if other != one and not met[one, other])
            for one in order
        ]
        self._hopeless: set[tuple[int, int]] = set()

    @property
    def gave_up(self) -> bool:
        return self.tries > (_MOST_TRIES if len(self._order) < _MANY_PEOPLE else _MOST_TRIES_FOR_MANY)

    def seating(self) -> list[list[int]] | None:
        """None if there is none, or if it `gave_up`."""
        wanted = sizes(len(self._order))
        found = self._fill((1 << len(self._order)) - 1, wanted.count(4), wanted.count(3))
        if found is None:
            return None
        return [[self._order[person] for person in table] for table in sorted(map(_people, found))]

    def _fill(self, unseated: int, fours: int, threes: int) -> list[int] | None:
        if not unseated:
            return []
        if (unseated, fours) in self._hopeless:
            return None
        hardest_first = sorted(_people(unseated), key=lambda p: (self._strangers[p] & unseated).bit_count())
        if self._all_met(hardest_first) <= fours + threes:
            first = hardest_first[0]
            choice = self._strangers[first] & unseated
            nearest = sorted(_people(choice), key=lambda other: abs(other - first))
            for size in [4] * bool(fours) + [3] * bool(threes):
                for table in self._tables(1 << first, nearest, size - 1):
                    self.tries += 1
                    if self.gave_up:
                        return None
                    rest = self._fill(unseated & ~table, fours - (size == 4), threes - (size == 3))
                    if rest is not None:
                        return [table, *rest]
        self._hopeless.add((unseated, fours))
        return None

    def _tables(self, seated: int, choice: list[int], more: int) -> Iterator[int]:
        """Each way to add so many of `choice` who are strangers to one another."""
        if not more:
            yield seated
            return
        for index, person in enumerate(choice):
            strangers = self._strangers[person]
            rest = [other for other in choice[index + 1 :] if strangers >> other & 1] if more > 1 else []
            yield from self._tables(seated | 1 << person, rest, more - 1)

    def _all_met(self, people: list[int]) -> int:
        """The size of some group in which all have met. It takes as many tables."""
        group = 0
        for person in people:
            if not self._strangers[person] & group:
                group |= 1 << person
        return group.bit_count()


def _people(group: int) -> list[int]:
    return [person for person in range(group.bit_length()) if group >> person & 1]
