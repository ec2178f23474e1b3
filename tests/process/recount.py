"""Every score, worked out anew from the cards that each hand ended with.

Nothing here comes from the bot's scoring. Of its records it takes only the moves, who sat where, and when
and in what order the hands ended. It knows no leavers and no seats kept by a computer.
"""

from collections import Counter, defaultdict
from datetime import UTC, datetime

from bot.engine.legal import legal_moves

RACE, KNOCK_OUT, MOST_CREDIT = 500, 250, 250
FROM_ONE, THROWN = 1500, 250  # in a day
FLIP_POINTS = {"D1": 10, "D5": 20, "R": 20, "S": 20, "F": 20, "E": 30}
FLIP_WILDS = {"W": 40, "W2": 50, "WC": 60}


def faces_up(hand, cards):
    return [card.split("/")[-1 if hand.side == "dark" else 0] for card in cards]


def worth(face, deck):
    if face.startswith("W"):
        return FLIP_WILDS[face] if deck == "flip" else 50
    if face[1:].isdigit():
        return int(face[1:])
    return FLIP_POINTS[face[1:]] if deck == "flip" else 20


def throwers(hand):
    plays, needless = Counter(), Counter()
    for before, move in hand.chosen:
        plays[move.seat] += move.kind == "play"
        if move.kind == "draw" and not (before.owed or before.until_colour):
            needless[move.seat] += any(way.kind == "play" for way in legal_moves(before, move.seat))
    enough = min(3, (hand.states[0].rules.hand_size - 1) // 2)
    return {seat for seat, draws in needless.items() if draws >= enough and draws > plays[seat]}


class Ending:
    """What one finished hand is worth. `computers` are their seats."""

    def __init__(self, hand, computers):
        deck, size = hand.rules.deck, len(hand.cards)
        self.winners = {hand.winner}
        if hand.rules.mode == "pairs":
            self.winners.add((hand.winner + size // 2) % size)
        self.knocked_out = {seat for seat, cards in enumerate(hand.cards) if cards is None} - set(hand.out)
        assert deck == "no_mercy" or not self.knocked_out, "someone left a hand that was scored"
        self.left = {
            seat: sum(worth(face, deck) for face in faces_up(hand, cards or ()))
            for seat, cards in enumerate(hand.cards)
            if seat not in self.winners
        }
        self.points = sum(self.left.values()) + KNOCK_OUT * len(self.knocked_out)
        self.gains = (
            self.left if hand.rules.mode == "elimination" else dict.fromkeys(self.winners, self.points)
        )
        credit = sum(points for seat, points in self.left.items() if seat not in computers)
        practice = sum(self.left.values()) - credit
        practice += KNOCK_OUT * len(self.knocked_out & set(computers))
        self.practice = practice if deck == "standard" else min(practice, MOST_CREDIT)
        most = credit if deck == "standard" else min(credit, MOST_CREDIT)
        # Each person gives their share of the most that counts, with the running sum rounded down.
        self.given, held = {}, 0
        for seat, points in self.left.items():
            if seat not in computers and points:
                held += points
                self.given[seat] = most * held // credit - sum(self.given.values())


class Recount:
    """Of all that is `stored`. Nobody plays on two servers, and `friendly` are the unranked matches."""

    def __init__(self, stored, friendly=()):
        self.stored = stored
        self.endings = {}
        self.totals = defaultdict(Counter)  # by match, and then by slot
        self.credits = defaultdict(Counter)  # by hand, and then by name
        self.boards = Counter()  # by board and person
        self.solo_records = Counter()
        self.ladders = Counter()
        self._races = Counter()
        self._earned = defaultdict(dict)  # by hand, and then by entrant: all-time and race points
        self._taken, self._thrown, self._moved = Counter(), Counter(), set()
        for key, hand in sorted(stored.hands.items()):
            self._add_to_totals(key, hand)
        ranked = [item for item in sorted(stored.hands.items()) if item[0][0] not in friendly]
        for key, hand in sorted(ranked, key=lambda item: item[1].at):
            self._guard(key, hand)
        for key, hand in sorted(ranked, key=lambda item: item[1].order):
            self._add_to_boards(key, hand)
        for match, hand in stored.solo_hands.items():
            self._add_solo(match, hand)

    def check(self):
        stored = self.stored
        for key, hand in stored.hands.items():
            _same(f"the points of hand {key}", hand.points, self.endings[key].points)
        for match, hand in stored.solo_hands.items():
            # A hand ends with no winner, and so no score, when its person is knocked out.
            scored = hand.states[-1].winner is not None
            _same(f"the points of solo hand {match}", hand.points, self.endings[match, 1].points * scored)
        for match in stored.finished:
            totals = Counter({slot: entrant.total for slot, entrant in stored.entrants[match].items()})
            _same(f"the totals of match {match}", totals, self.totals[match])
        boards = stored.boards
        _same("the boards", boards - self.boards, self.boards - boards)
        _same("the solo records", stored.solo_records, self.solo_records)
        _same("the ladders", stored.ladders, self.ladders)

    def merits(self, match):
        """By name, for a match in classic mode with no target. Lower is better."""
        keys = sorted(key for key in self.stored.hands if key[0] == match)
        last = self.endings[keys[-1]]
        return {
            self.stored.entrants[match][slot].name: (
                -self.totals[match][slot],
                -sum(seat in self.endings[key].winners for key in keys),
                seat in last.knocked_out,
                last.left.get(seat, 0),
            )
            for seat, slot in self.stored.hands[keys[-1]].slots.items()
        }

    def _add_to_totals(self, key, hand):
        entrants, totals, last = self.stored.entrants[key[0]], self.totals[key[0]], hand.states[-1]
        before = tuple(totals[hand.slots[seat]] for seat in range(len(last.cards)))
        _same(f"the totals before hand {key}", last.scores, before)
        ending = Ending(last, {seat for seat, slot in hand.slots.items() if entrants[slot].computer})
        totals.update({hand.slots[seat]: points for seat, points in ending.gains.items()})
        self.endings[key] = ending

    def _guard(self, key, hand):
        ending, threw = self.endings[key], throwers(hand)
        sitting = {seat: self.stored.entrants[key[0]][slot] for seat, slot in hand.slots.items()}
        turns = (move for _, move in hand.chosen if move.kind not in ("uno", "catch", "time", "advice"))
        self._moved |= {(key[0], sitting[move.seat].person) for move in turns}
        for winner in (sitting[seat] for seat in ending.winners):
            if winner.computer or (key[0], winner.person) not in self._moved:
                continue
            all_time = raced = 0
            for seat, points in ending.given.items():
                today = hand.ledger, hand.at // 86400, winner.person, sitting[seat].person
                if seat in threw:
                    points = min(points, THROWN - self._thrown[today])
                    self._thrown[today] += points
                all_time += points
                raced += min(points, max(0, FROM_ONE - self._taken[today]))
                self._taken[today] += points
            self._earned[key][winner] = all_time, raced

    def _add_to_boards(self, key, hand):
        earners = self._earned[key]
        race = f"race {self._races[hand.ledger] + 1}"
        for one, (all_time, raced) in earners.items():
            self.credits[key][one.name] = raced
            self.boards["practice", one.person] += self.endings[key].practice
            self.boards["all_time", one.person] += all_time
            for board in (race, f"month {datetime.fromtimestamp(hand.at, UTC):%Y-%m}"):
                self.boards[board, one.person] += raced
        titled = [("titles", one.person) for one in earners if self.boards[race, one.person] >= RACE]
        self.boards.update(titled)
        self._races[hand.ledger] += bool(titled)

    def _add_solo(self, match, hand):
        last = hand.states[-1]
        ending = self.endings[match, 1] = Ending(last, range(1, len(last.cards)))
        won = 0 in ending.winners
        self.boards["practice", hand.person] += ending.practice * won
        if hand.rung:
            self.ladders[hand.person] = max(self.ladders[hand.person], hand.rung * won)
        else:
            self.solo_records[hand.person, hand.level, "hands"] += hand.took_a_turn
            self.solo_records[hand.person, hand.level, "won"] += won


def _same(what, saved, counted):
    assert saved == counted, f"{what}: {saved} saved, and the cards give {counted}"
