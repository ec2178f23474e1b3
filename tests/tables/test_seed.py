"""A match's luck follows from its seed, in streams that leave one another alone."""

from random import Random

from msgspec.structs import replace

from bot.tables import deadlines, lobby
from bot.tables.lobby import Setup
from bot.tables.match import Moment, Person
from bot.tables.venue import ChannelVenue
from bot.tables.view import seen_by


def dealt(rng, level="easy"):
    at = Moment(1, Random(rng), 0)
    match = lobby.opened(ChannelVenue(0, 1), Person(1, "Ann"), Setup(computers=(level, level)), at)
    return lobby.dealt(replace(match, seed="the same"), at), at


def second_hand(match, at):
    """Ann times out, and then a computer plays for her."""
    while match.deal.number == 1:
        first = match.deal
        match = replace(match, paused=False)
        match = deadlines.tick(match, at._replace(now=deadlines.due(match)))
    return first.moves, match.deal.opening.cards


def test_one_seed_gives_the_same_cards_and_the_same_moves_but_not_the_same_id():
    one, other = dealt(1), dealt(2)
    assert one[0].id != other[0].id and second_hand(*one) == second_hand(*other)


def test_what_the_computers_do_moves_no_later_deal():
    (moves, cards), (other_moves, other_cards) = second_hand(*dealt(1)), second_hand(*dealt(1, "normal"))
    assert moves != other_moves and cards == other_cards


def test_no_view_holds_the_seed():
    assert "the same" not in repr(seen_by(dealt(1)[0], 1))
