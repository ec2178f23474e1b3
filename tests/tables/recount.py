"""A server's boards, worked out from the cards alone, with none of the bot's scoring or storage."""

from collections import Counter, defaultdict
from datetime import UTC, datetime

from openskill.models import PlackettLuce


def worth(cards):
    return sum(50 if card[0] == "W" else int(card[1]) if card[1].isdigit() else 20 for card in cards)


def in_utc(now):
    return datetime.fromtimestamp(now, UTC).date()


def in_new_york(now):
    """Around the night of 1 November 2026, when its clocks go back."""
    return in_utc(now - 3600 * (4 if now < datetime(2026, 11, 1, 6, tzinfo=UTC).timestamp() else 5))


class Recount:
    def __init__(self, day_of=in_utc, guard=False):
        self.day_of = day_of
        self.points_a_day, self.rated_a_day = (250, 3) if guard else (1500, 10)
        self.boards = defaultdict(Counter)
        self.races = []
        self.skills = {}
        self.model = PlackettLuce()
        self.taken, self.rated, self.seen = Counter(), defaultdict(list), Counter()

    def season(self, now):
        return f"{self.day_of(now):%Y-%m}"

    def board(self, name, now):
        if name == "rating":
            return {person: round(1500 + 40 * (skill.mu - 25)) for person, skill in self.skills.items()}
        return dict(self.boards[self.season(now) if name == "month" else name])

    def strike(self, person):
        for board in (*self.boards.values(), *self.races, self.skills):
            board.pop(person, None)

    def hand(self, match, left_holding, moves_made, now):
        """`left_holding` has the id, seat and cards of each person who left during the hand."""
        hand = match.deal.hand
        players = [match.player(key) for key in match.deal.seats]
        side = {hand.winner}
        if match.rules.mode == "pairs":
            side.add((hand.winner + len(players) // 2) % len(players))
        # In pairs a computer plays a leaver's cards on, and what it ends with is still theirs.
        owners = {seat: player.id for seat, player in enumerate(players) if not player.level}
        owners |= {seat: person for person, seat, _ in left_holding}
        held = {seat: cards for _, seat, cards in left_holding}
        held |= {seat: cards for seat, cards in enumerate(hand.cards) if cards is not None}
        losing = {seat: worth(cards) for seat, cards in held.items() if seat not in side}
        for player in (players[seat] for seat in side):
            if not player.level and player.timeouts < 3 and moves_made[player.id]:
                for seat, points in losing.items():
                    self.credit(player.id, owners.get(seat), points, now)
        if champions := [person for person, score in self.boards["race"].items() if score >= 500]:
            self.boards["titles"].update(champions)
            self.races.append(dict(self.boards.pop("race")))

    def credit(self, person, opponent, points, now):
        self.boards["all_time" if opponent else "practice"] += {person: points}
        if opponent:
            key = self.day_of(now), person, opponent
            self.seen["capped"] += points > self.points_a_day - self.taken[key]
            points = min(points, self.points_a_day - self.taken[key])
            self.taken[key] += points
        for name in ("race", self.season(now)) if opponent else ():
            self.boards[name] += {person: points}

    def match(self, match, people, leavers, exits, moves_made, now):
        """A finished one that began with no computers. `exits` has each eliminated person's last hand."""
        asleep = {p for p in people if match.find(p).timeouts >= (3 if moves_made[p] else 1)}
        may_gain = {p for p in people if moves_made[p]} - asleep - leavers
        sides = len(people) // 2 if match.rules.mode == "pairs" else len(people)
        teams = [people[first::sides] for first in range(sides)]
        before = {person: self.skills.get(person) or self.model.rating() for person in people}

        def merit(person):
            if person in leavers:
                return -100_000
            return standing(person) - 50_000 * (person in asleep)

        def standing(person):
            player, hand = match.find(person), match.deal.hand
            if not match.rules.target:  # one hand: the fewer points a side was left with, the better
                seats = range(people.index(person) % sides, len(people), sides)
                return 10_000 if hand.winner in seats else -sum(worth(hand.cards[seat]) for seat in seats)
            return exits.get(person, 10_000) if match.rules.mode == "elimination" else player.total

        best = max(map(merit, people))
        self.boards["wins"].update(person for person in may_gain if merit(person) == best)
        if self.rated[self.day_of(now)].count(set(people)) == self.rated_a_day:
            self.seen["unrated"] += 1
            return
        self.rated[self.day_of(now)].append(set(people))
        for seat, person in enumerate(people):
            merits = [merit(person) if person in team else max(map(merit, team)) for team in teams]
            # Whoever left a partner who stayed is below even a pair that has both left.
            merits[seat % sides] -= person in leavers and not leavers.issuperset(teams[seat % sides])
            rated = self.model.rate(
                [[self.model.rating(before[p].mu, before[p].sigma) for p in team] for team in teams],
                ranks=[1 + sum(other > own for other in merits) for own in merits],
            )
            after = rated[seat % sides][seat // sides]
            self.skills[person] = (
                before[person] if person not in may_gain and after.mu > before[person].mu else after
            )
