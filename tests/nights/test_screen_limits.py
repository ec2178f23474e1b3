"""A night's screens at their largest."""

from random import Random

import pytest
from msgspec.structs import replace
from simcord.components import validate_components, walk_components

from bot.engine.rules import Rules
from bot.i18n import LANGUAGES
from bot.storage import Page
from bot.tables.match import Moment
from bot.tables.options import Options
from bot.tables.venue import ChannelVenue
from bot.ui import links
from bot.ui.formatter import Formatter
from cogs.nights.rules import planning, points
from cogs.nights.rules.night import MOST, Entrant, NightTable
from cogs.nights.screens import night as screens
from cogs.nights.screens import notices
from cogs.standings.screens import history
from tests.screens.test_limits import WORST_NAMES, units
from tests.wire.messages import COMPONENTS_V2

ID = 9 * 10**18


def largest(fmt, name, tied):
    options = Options(
        Rules(target=0, stacking="any", jump_in=True, forced_play=True), minutes=45, advice=False
    )
    night = planning.weekly(
        planning.planned(ChannelVenue(ID, ID), Moment(0, Random(1), 1), options, 10, 2e9), "UTC"
    )
    people = tuple(Entrant(n, ID + n, name, "in", 250, 99999 - n // tied) for n in range(MOST))
    tables = [NightTable(n, 9, n + 1, (n,), ("failed", "opening", "done")[min(n, 2)], ID) for n in range(25)]
    night = replace(night, round=9, refused=True, tables=tuple(tables), entrants=people)
    night = night.with_entrant(MOST - 1, status="away")
    places, result = points.places(night), points.result(night)
    yield from (screens.home(fmt, replace(night, phase=phase)) for phase in ("signing", "round", "break"))
    yield from (screens.home(fmt, replace(night, ending=ending)) for ending in ("played", *screens.ENDINGS))
    yield screens.standings(fmt, night, ID, 5)
    yield screens.past(fmt, result, ID, links.OpenNight(ID, 5, 999))
    yield screens.cancel_question(fmt, night)
    yield history.nights(fmt, Page(tuple(replace(result, id=n) for n in range(history.LISTED)), 1, 3, 15))
    yield notices.reminder(fmt, night, people[: notices.MOST_MENTIONED])
    yield notices.call(fmt, night, tables[0], people[:5])
    yield notices.result(fmt, night, places, [place.id for place in places if place.place == 1])
    assert len(notices.thread_name(fmt, tables[-1])) <= 100


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_screen_of_a_night_fits(language):
    for name, tied in zip(WORST_NAMES, (8, MOST, 4), strict=True):
        for screen in largest(Formatter(language), name, tied):
            parts = list(walk_components(screen.components))
            assert len(parts) <= 40 and units(screen.content or "") <= 2000
            assert sum(units(part["content"]) for part in parts if part["type"] == 10) <= 4000
            validate_components(screen.components, flags=0 if screen.content else COMPONENTS_V2)
