"""The largest case of the notices around a lobby and a match."""

import random

from msgspec.structs import replace

from bot.engine.rules import Rules
from bot.tables import lobby, seats
from bot.tables.lobby import Setup
from bot.tables.match import Moment, Person
from bot.tables.options import Options
from bot.tables.refusals import Why
from bot.tables.venue import ChannelVenue
from bot.tables.view import seen_by
from cogs.match.screens import hand, leaving, notices, refusals
from cogs.match.screens import lobby as screens

FIRST = 10**18


def largest(fmt, name):
    at = Moment(2e9, random.Random(1), 1)
    rules = Rules(
        mode="pairs",
        stacking="any",
        seven_zero=True,
        jump_in=True,
        multiples=True,
        play_on=True,
        hand_size=10,
    )
    setup = Setup(Options(rules, timer=24 * 3600, closed=True, ranked=False), ("hard",) * 7)
    alone = replace(lobby.opened(ChannelVenue(FIRST, FIRST, True), Person(FIRST, name), setup, at), id=2**62)
    three = seats.join(seats.join(alone, at, Person(FIRST + 1, name)), at, Person(FIRST + 2, name))
    host, dealt = seen_by(three, FIRST), seen_by(lobby.dealt(three, at), FIRST)
    return {
        "one person": screens.lobby(fmt, seen_by(alone), Options()),
        "more rules": screens.lobby_rules(fmt, host, more=True),
        "closed empty": screens.closed(fmt, seen_by(alone)),
        "company": notices.company(fmt, host, host.host),
        "banner": hand.hand(fmt, dealt, hand.Extras(with_table=True, banner=notices.banner(fmt, host))),
        "table was open": notices.table_was_open(fmt),
        "way to the table": notices.way_to_table(fmt, three),
        "no thread": notices.no_thread(fmt),
        "voted": notices.voted(fmt, "stop", dealt),
        "carried": notices.carried(fmt, "pause", dealt),
        "left": leaving.left(fmt, dealt),
        "too few": refusals.at_table(fmt, seen_by(alone, FIRST), FIRST, Why.UNEVEN_PAIRS, threads=True),
        "no seat": refusals.at_table(fmt, seen_by(three), 1, Why.NOT_SEATED, threads=True),
        "busy": refusals.of_channel(fmt, Why.CHANNEL_BUSY, threads=True),
        "cannot resume": refusals.cannot_resume(fmt, dealt, busy=False),
    }
