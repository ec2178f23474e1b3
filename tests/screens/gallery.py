"""Every screen of a match at its largest: ten players, the worst names, the most cards and votes."""

import random

from msgspec.structs import replace

from bot import players
from bot.engine.decks import DECKS, STANDARD
from bot.engine.moves import Move
from bot.i18n import LANGUAGES
from bot.storage import HandReport, MatchReport, PlaceReport, Preferences, ServerSettings
from bot.tables import lobby, seats, turns, votes
from bot.tables.lobby import Setup
from bot.tables.match import Moment, Person
from bot.tables.options import PRESETS, Options, with_deck, with_length
from bot.tables.public import MatchClock
from bot.tables.venue import ChannelVenue
from bot.tables.view import published, seen_by
from bot.ui import links
from cogs.match.screens import guide, leaving, notices, results
from cogs.match.screens import hand as hand_screens
from cogs.match.screens import lobby as lobby_screens
from cogs.match.screens import table as table_screens
from cogs.match.screens.lobby import lobby_rules
from cogs.match.screens.more import more
from cogs.match.screens.record import hand_record
from cogs.settings import screens
from cogs.solo.screens.review import suggestion
from tests.club.club import arranged

FIRST = 10**18
EVERY_FACE = list(dict.fromkeys(STANDARD.cards))


def hand(fmt, match, person, step, notice, backs=False):
    """As in a friendly match, which adds a hint, and where the table is out of reach, which adds that."""
    seen = seen_by(replace(match, options=replace(match.options, ranked=False)), person)
    hint = players.hint(seen.deal.seen) if seen.deal and seen.deal.seen.legal else None
    return hand_screens.hand(
        fmt,
        seen,
        hand_screens.Extras(step, notice, backs, hint and suggestion(hint), with_table=True),
        new_to_auto_draw=True,
    )


def table(fmt, match):
    return table_screens.table(fmt, seen_by(match))


def largest(fmt, name):
    at = Moment(2e9, random.Random(1), 1)
    people = [Person(FIRST + number, name) for number in range(20)]

    def waiting(mode, count=10, computers=0):
        rules = replace(PRESETS["party"], mode=mode, target=5000, wild_four="official", forced_play=True)
        options = Options(replace(rules, uno_call="automatic"), timer=45, advice=mode != "pairs")
        match = lobby.opened(
            ChannelVenue(FIRST, FIRST, True), people[0], Setup(options, ("normal",) * computers), at
        )
        for person in people[1:count]:
            match = seats.join(match, at, person)
        return replace(match, id=2**62, turn=10**6)

    def dealt(mode, first, second="B1", top="R9"):
        match = lobby.start(waiting(mode), at, FIRST)
        draw = match.deal.dealer_draw
        rest = list(STANDARD.cards)
        for card in (*first.split(), *second.split(), top):
            rest.remove(card)
        share = (len(rest) - 8) // 8
        hands = [first, second, *(" ".join(rest[n * share : (n + 1) * share]) for n in range(8))]
        match = arranged(match, at, hands, top, draw="", scores=[4000 + n for n in range(10)])
        return match.with_deal(dealer_draw=draw)

    def after(match, *moves):
        for move in moves:
            match = turns.make(match, at, move)
        return match

    sixty = " ".join([*EVERY_FACE, "R1", "R2", "G1", "G2", "W", "W4"])
    fullest = " ".join([*EVERY_FACE[:18], "W", "W4", *EVERY_FACE[1:9]])
    shown = {}
    for mode in ("classic", "pairs", "elimination"):
        facing = after(dealt(mode, "W4 RS G1 B5 B6", fullest), Move(0, "play", "W4", "G"))
        challenged = after(dealt(mode, sixty), Move(0, "play", "W4", "G"), Move(1, "challenge"))
        seen_all = after(
            dealt(mode, "W4 " + " ".join(EVERY_FACE[26:52]), fullest), Move(0, "play", "W4", "G")
        )
        won = after(dealt(mode, "R5"), Move(0, "play", "R5"))
        winners = {won.player(key).id: 9999 for key in won.records[0].winners}
        report = HandReport(1, 1, 0, FIRST, 999, False, {}, {}, winners, {}, 1, winners, tuple(winners))
        second, notice = challenged.at(1).id, "x" * 120
        shown |= {
            f"{mode} lobby": lobby_screens.lobby(fmt, seen_by(waiting(mode))),
            f"{mode} table": table(fmt, challenged),
            f"{mode} table, owed": table(fmt, facing),
            f"{mode} table, between hands": table(fmt, won),
            f"{mode} table, paused": table(fmt, seats.paused(challenged, at)),
            f"{mode} hand of 60": hand(fmt, dealt(mode, sixty), FIRST, None, notice),
            f"{mode} hand of 60, found out": hand(fmt, challenged, FIRST, None, notice),
            f"{mode} hand, facing a +4": hand(fmt, facing, second, None, notice),
            f"{mode} hand, challenger": hand(
                fmt, after(seen_all, Move(1, "challenge")), second, None, notice
            ),
            f"{mode} colour": hand(fmt, dealt(mode, fullest), FIRST, "W4", notice),
            f"{mode} swap": hand(fmt, dealt(mode, sixty), FIRST, "R7", notice),
            f"{mode} hand, between hands": hand(fmt, won, second, None, notice),
            f"{mode} record": hand_record(fmt, seen_by(won), published(won.records[0], STANDARD), report),
            f"{mode} rules": guide.rules(fmt, won.options, at_table=True),
        }
        few = replace(
            won.records[0], lines=tuple(replace(n, cards=n.cards[:4]) for n in won.records[0].lines)
        )
        shown[f"{mode} record, in pictures"] = hand_record(
            fmt, seen_by(won), published(few, STANDARD), report
        )

    voting = dealt("classic", "R5 R6")
    for number in range(4):
        voting = votes.propose(voting, at, people[number], "advice", people[number + 1].id)
    voting = replace(voting, votes=tuple(replace(vote, yes=tuple(range(1, 9))) for vote in voting.votes))
    places = tuple(
        PlaceReport(p.id, name, False, 5999, n + 1, n, n < 2, 1000, 1234, True) for n, p in enumerate(people)
    )
    ended = MatchReport(2**62, 1, 0, 0, "classic", 5000, True, True, False, b"", places, 999, (report,))
    timed = after(dealt("classic", "W4 RS G1 B5 B6", fullest), Move(0, "play", "W4", "G"))
    timed = replace(
        timed,
        options=replace(with_length(timed.options, minutes=120), closed=True, ranked=False),
        clock=MatchClock(2e9, True, (0, 1)),
    )
    deserted = replace(
        timed, players=tuple(p if p.id == FIRST + 1 else replace(p, timeouts=3) for p in timed.players)
    )
    server = ServerSettings(list(LANGUAGES)[-1], tuple(range(FIRST, FIRST + 25)))
    shown |= other_decks(fmt, at, people, report)
    return shown | {
        "seats": lobby_screens.seats(fmt, seen_by(waiting("classic", 1, 9))),
        "seats of people": lobby_screens.seats(fmt, seen_by(waiting("classic"))),
        "timed table": table(fmt, timed),
        "timed hand, to claim": hand(fmt, deserted, FIRST + 1, None, "x" * 120),
        "timed rules": guide.rules(fmt, timed.options, at_table=True),
        "more": more(fmt, seen_by(voting, FIRST)),
        "more, in pairs": more(fmt, seen_by(dealt("pairs", "R5 R6"), FIRST)),
        "leaving": leaving.question(fmt, seen_by(deserted, FIRST + 1)),
        "table open": notices.table_open(fmt, seen_by(timed), [person.id for person in people]),
        "rematch": notices.rematch(fmt, seen_by(timed), [person.id for person in people]),
        "closed": lobby_screens.closed(fmt, seen_by(waiting("classic"))),
        "lobby rules": lobby_rules(fmt, seen_by(waiting("pairs"))),
        "server settings": screens.server(fmt, FIRST, server, voting.options),
        "preferences": screens.preferences(fmt, Preferences()),
        "ballot": notices.ballot(fmt, seen_by(voting)),
        "ping": notices.ping(fmt, seen_by(voting), voting.players[0]),
        "join": notices.offer_seat(fmt, seen_by(waiting("classic", 2)), 1, "x" * 100),
        "resume": notices.offer_resume(
            fmt,
            seen_by(voting),
            links.NewMatch(5000, "elimination", 9, "normal", 50, 120, False, False, "no_mercy"),
        ),
        "result": results.final(
            fmt, seen_by(replace(voting, claimed=True)), replace(ended, ranked=False, guarded=True), b"png"
        ),
    }


def other_decks(fmt, at, people, report):
    def waiting(deck, computers=0):
        options = with_deck(Options(replace(PRESETS["party"], wild_four="official", target=5000)), deck)
        match = lobby.opened(
            ChannelVenue(FIRST, FIRST, True), people[0], Setup(options, ("hard",) * computers), at
        )
        for person in people[1 : options.rules.cards.max_players - computers]:
            match = seats.join(match, at, person)
        return replace(match, id=2**62, turn=10**6)

    def dealt(deck, first, top, most, **position):
        """The others are away, and share what is left of the deck."""
        match = lobby.start(waiting(deck), at, FIRST)
        rest, others = list(match.rules.cards.cards), len(match.players) - 1
        for card in (*first, top):
            rest.remove(card)
        hands = [" ".join(first), *(" ".join(rest[n:-1:others][:most]) for n in range(others))]
        match = arranged(match, at, hands, top, draw="", scores=[4000] * len(hands), **position)
        return replace(
            match, players=(match.players[0], *(replace(p, timeouts=3) for p in match.players[1:]))
        )

    def after(match, *moves):
        for move in moves:
            match = turns.make(match, at, move)
        return match

    dark, mercy = DECKS["flip"]["dark"], DECKS["no_mercy"]["light"]
    one_of_each = {dark.up(card): card for card in dark.cards if card != "R1/P3"}
    fits = [card for face, card in one_of_each.items() if face in dark.playable["P3"]["P"]]
    twenty = [*fits, "R2/OR", "R2/VD5"]
    playable = [*sorted(mercy.playable["R5"]["R"]), "G1"]
    matches = {
        "flip, twenty buttons": dealt("flip", twenty, "R1/P3", 99, side="dark"),
        "flip, every face": dealt("flip", list(one_of_each.values()), "R1/P3", 99, side="dark"),
        "flip, backs as pictures": dealt("flip", twenty, "R1/P3", 3, side="dark"),
        "no mercy, all playable": dealt("no_mercy", playable, "R5", 24),
    }
    matches["flip, flipped"] = after(matches["flip, every face"], Move(0, "play", "PF"))
    matches["no mercy, knocked out"] = after(
        matches["no mercy, all playable"], Move(0, "play", "WX"), Move(1, "colour", colour="B")
    )
    matches["no mercy, discard all"] = after(matches["no mercy, all playable"], Move(0, "play", "RA"))
    shown = {}
    for name, match in matches.items():
        deck = match.rules.deck
        won = after(match, Move(0, "time"))
        record = published(won.records[0], match.rules.cards)
        shown |= {
            f"{name}: table": table(fmt, match),
            f"{name}: hand": hand(fmt, match, FIRST, None, "x" * 120),
            f"{name}: backs": hand(fmt, match, FIRST, None, "x" * 120, backs=True),
            f"{name}: next hand": hand(fmt, match, FIRST + 1, None, "x" * 120, backs=True),
            f"{name}: record": hand_record(fmt, seen_by(won), record, report),
            f"{deck} lobby": lobby_screens.lobby(fmt, seen_by(waiting(deck, 5))),
            f"{deck} lobby rules": lobby_rules(fmt, seen_by(waiting(deck))),
            f"{deck} rules": guide.rules(fmt, match.options, at_table=True),
        }
    return shown
