"""A night's screens at their largest."""

from datetime import datetime
from random import Random

from msgspec.structs import replace

from bot.engine.rules import Rules
from bot.tables.match import Moment
from bot.tables.options import Options
from bot.tables.venue import ChannelVenue
from bot.ui import links
from cogs.nights import ids
from cogs.nights.rules import planning, points
from cogs.nights.rules.night import MOST, Entrant, NightTable, Regular
from cogs.nights.screens import announcements, attending, board, organising

ID = 9 * 10**18
ZONE = "America/Argentina/ComodRivadavia"
PLAN = ids.PlanNight(45, 10, "no_mercy", True, 6)


def full_night(name, tied):
    rules = Rules(target=0, stacking="any", jump_in=True, forced_play=True)
    options = Options(rules, minutes=45, advice=False, ranked=False)
    night = planning.planned(ChannelVenue(ID, ID), Moment(0, Random(1), 1), options, 10, 2e9)
    people = tuple(Entrant(n, ID + n, name, "in", 250, 99999 - n // tied) for n in range(MOST))
    tables = [NightTable(n, 9, n + 1, (n,), ("failed", "opening", "done")[min(n, 2)], ID) for n in range(25)]
    night = replace(
        planning.weekly(night, ZONE), round=9, refused=True, tables=tuple(tables), entrants=people
    )
    return replace(night, regulars=(Regular(ID, name),)).with_entrant(MOST - 1, status="away")


def largest(fmt, name):
    night = full_night(name, tied=8)
    moved = replace(night, round=0, tables=(), starts=night.starts + 60)
    in_play = replace(night, phase="round")
    fetched = [entrant.id for entrant in night.entrants[: announcements.MOST_MENTIONED]]
    halves = [datetime(2033, 9, 28, hour) for hour in (11, 23)]
    screens = {
        "board before the start": board.board(fmt, moved),
        "board in a round": board.board(fmt, in_play),
        "board in a break": board.board(fmt, replace(night, phase="break")),
        "status": attending.status(fmt, in_play, ID),
        "standings": attending.standings(fmt, in_play, ID, 5),
        "past places": attending.past(fmt, points.result(night), ID, links.OpenNight(ID, 5, 999)),
        "controls": organising.controls(fmt, moved, ZONE, fmt.say("You moved the night.")),
        "when": organising.when_question(fmt, replace(PLAN, weekday=None), ZONE),
        "which time": organising.which_half(fmt, halves, ZONE, lambda local: replace(PLAN, local=local)),
        "which night": organising.which_night(fmt, [night, replace(night, id=1, weekly=None)]),
        "start question": organising.start_question(fmt, moved, ZONE),
        "skip question": organising.skip_question(fmt, in_play),
        "cancel question": organising.cancel_question(fmt, in_play),
        "invitation": announcements.invitation(fmt, moved, fetched),
        "called off": announcements.called_off(fmt, replace(night, ending="missed"), fetched),
        "call": announcements.call(fmt, night, night.tables[0], night.entrants[:5]),
        "closed call": announcements.closed_call(fmt, night, night.tables[0]),
    }
    screens |= {f"board, {end}": board.board(fmt, replace(night, ending=end)) for end in board.ENDINGS}
    screens |= {
        kind: announcements.news(fmt, moved, kind, fetched) for kind in ("moved", "in_an_hour", "soon")
    }
    for tied in (4, 8, MOST):
        places = points.places(ended := full_night(name, tied))
        winners = [place.id for place in places if place.place == 1]
        screens[f"result, {tied} winners"] = announcements.result(fmt, ended, places, winners)
    return screens
