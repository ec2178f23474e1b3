"""A night's screens, form and threads fit Discord's limits in every language."""

from datetime import date, time

import pytest
from msgspec.structs import replace
from simcord.components import validate_components, validate_modal, walk_components

from bot.i18n import LANGUAGES
from bot.storage import Page
from bot.ui.formatter import Formatter
from cogs.nights.rules import points, times
from cogs.nights.screens import announcements, history, organising
from cogs.standings.screens.history import LISTED, listing
from tests.screens.largest import WORST_NAMES
from tests.screens.night_screens import PLAN, ZONE, full_night, largest
from tests.screens.test_limits import units
from tests.wire.messages import COMPONENTS_V2


def past_nights(fmt, name):
    result = points.result(full_night(name, tied=4))
    shown = Page(tuple(replace(result, id=n) for n in range(LISTED)), 1, 3, 15)
    return listing(fmt, {"nights": "Past nights"}, "nights", history.entries(fmt, shown), "")


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_screen_of_a_night_fits(language):
    fmt = Formatter(language)
    for name in WORST_NAMES:
        for screen in (*largest(fmt, name).values(), past_nights(fmt, name)):
            parts = list(walk_components(screen.components))
            assert len(parts) <= 40 and units(screen.content or "") <= 2000
            assert sum(units(part["content"]) for part in parts if part["type"] == 10) <= 4000
            validate_components(screen.components, flags=0 if screen.content else COMPONENTS_V2)
    assert len(announcements.thread_name(fmt, full_night("", 1).tables[-1])) <= 100
    validate_modal(
        organising.when_form(fmt, PLAN, date(2033, 9, 1), date(2033, 9, 28), time(23), ZONE).to_dict()
    )


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_time_that_the_form_fills_in_can_be_read_back(language):
    for hour in range(24):
        assert time(hour, 5) in times.read_time(organising.time_name(Formatter(language), time(hour, 5)))
