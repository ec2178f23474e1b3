"""The coach's words, and its screens at their largest."""

import random
from typing import get_args

import pytest
from msgspec.structs import replace
from simcord.components import validate_components, walk_components

from bot.engine.decks import DECKS
from bot.engine.moves import Move
from bot.engine.rules import Rules
from bot.i18n import LANGUAGES
from bot.players import Findings, Hint, Lesson, Reason, hint
from bot.players.reasons import ReasonKind
from bot.tables import lobby, seats, turns
from bot.tables.match import Moment, Person
from bot.tables.options import Options
from bot.tables.venue import ChannelVenue
from bot.tables.view import seen_by
from bot.ui.formatter import Formatter
from bot.ui.namesakes import Names
from cogs.solo.screens.review import LONGEST_NAME, hint_line, review_screen
from tests.club.club import arranged
from tests.players.situations import seen_after
from tests.screens.test_limits import PICTURES, WORST_NAMES, units
from tests.wire.messages import COMPONENTS_V2

AT = Moment(2e9, random.Random(1), 1)
PLAIN = Formatter("en", plain=True)


def dealt(hands, top="R9", *moves, **rules):
    people = [Person(n, name) for n, name in enumerate(("Ann", "Bob", "Cat")[: len(hands)], 1)]
    match = lobby.opened(ChannelVenue(1, 1, True), people[0], lobby.Setup(Options(Rules(**rules))), AT)
    for person in people[1:]:
        match = seats.join(match, AT, person)
    match = arranged(lobby.start(match, AT, 1), AT, hands, top)
    for move in moves:
        match = turns.make(match, AT, move)
    return match


def line_for(match, seat=0, given=None):
    shown = seen_by(match, match.at(seat).id)
    return hint_line(PLAIN.with_deck(match.rules.deck), shown, given or hint(match.dealt.view(seat)))


def test_a_hint_names_its_card_its_colour_and_whom_it_swaps_with():
    assert line_for(dealt(["R1 RD R3 G2", "B1"])) == "**Red Draw Two** · It hits Bob, who has 1 card."
    assert (
        line_for(dealt(["W G1 G2 G3", "B1"]))
        == "**Wild (Green)** · Green is the colour you have most of left: 3."
    )
    swap = dealt(["R7 R1 G2 G3 G4", "B1 B2 B3 B4 B5", "Y9"], seven_zero=True)
    assert line_for(swap) == "**Red 7, swapping with Cat** · You get a shorter hand: 1 card."


@pytest.mark.parametrize(
    ("move", "words"),
    [
        (Move(1, "draw"), "Draw 4"),
        (Move(1, "challenge"), "Challenge"),
        (Move(1, "pass"), "Pass"),
        (Move(1, "colour", colour="B"), "Blue"),
        (None, "Do not jump in"),
    ],
)
def test_a_hint_names_a_move_without_a_card(move, words):
    match = dealt(["W4 G1 G2", "B1 B2"], "R9", Move(0, "play", "W4", "G"))
    assert line_for(match, 1, Hint(move, Reason("judgement"))).startswith(f"**{words}** · ")


def test_a_hinted_bluff_is_called_one():
    given = Hint(Move(0, "play", "W4", "G"), Reason("judgement"))
    assert "Wild +4 (Green), as a bluff" in line_for(dealt(["W4 R1 G2", "B1"]), given=given)


def test_each_reason_has_short_words_of_its_own():
    match = dealt(["R1 G2", "B1"])
    hints = [Hint(Move(0, "draw"), Reason(kind, 12, 1, "Y", "YD")) for kind in get_args(ReasonKind)]
    lines = {line_for(match, given=given) for given in hints}
    assert len(lines) == len(hints)
    assert max(map(len, lines)) <= 72


def largest_lessons(deck, side):
    """Ten seats, every face held twice or few enough for pictures, and each reason."""
    cards = DECKS[deck][side]
    faces, wild = tuple(cards.faces), max(cards.faces, key=lambda face: len(face) * (face in cards.wilds))
    seen = replace(
        seen_after(hands=("R1", "R2"), top="R9"),
        rules=Rules("pairs", deck=deck),
        side=side,
        counts=(24,) * 10,
        discard=(wild,),
        colour=cards.colours[1],
        owed=100,
    )
    swap = Move(0, "play", cards.colours[1] + "7", target=9)
    for held in (faces * 2 if not cards.knock_out else faces[-25:], faces[-12:]):
        for kind in get_args(ReasonKind):
            reason = Reason(kind, 100, 9, cards.colours[1], wild)
            yield Lesson(9999, replace(seen, cards=held), swap, swap, reason)


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_largest_review_fits(language):
    lessons = [
        each for deck, sides in DECKS.items() for side in sides for each in largest_lessons(deck, side)
    ]
    for fmt in (Formatter(language, PICTURES), Formatter(language, {})):
        companies = [Names(fmt, dict.fromkeys(range(10**18, 10**18 + 10), name)) for name in WORST_NAMES]
        named = ([each.name(10**18 + seat, LONGEST_NAME) for seat in range(10)] for each in companies)
        names = max(named, key=lambda names: units("".join(names)))
        for lesson in lessons:
            shown = review_screen(fmt, Findings((lesson,) * 3, 80, False), 1 << 30, names).components
            assert sum(units(part.get("content", "")) for part in walk_components(shown)) <= 4000
        validate_components(shown, flags=COMPONENTS_V2)
