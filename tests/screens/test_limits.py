"""Every screen at its largest, in every language, is one that Discord would take."""

from functools import partial

import pytest
from simcord.components import validate_components, validate_modal, walk_components

from bot.art import EMOJIS
from bot.i18n import LANGUAGES
from bot.tables.options import Options
from bot.ui.formatter import Formatter
from bot.ui.rule_menus import target_form
from cogs.match import ids as match_ids
from tests.screens.largest import WORST_NAMES, every_screen
from tests.wire.messages import COMPONENTS_V2

PICTURES = {name: 10**18 + number for number, name in enumerate(EMOJIS)}
LONGEST = {"label": 80, "custom_id": 100, "placeholder": 150, "description": 1024}
# Pictures take the most characters, so the quick suite tries the other two styles only in English.
CASES = [
    pytest.param(language, cards, marks=[] if cards == "pictures" or language == "en" else pytest.mark.slow)
    for language in LANGUAGES
    for cards in ("pictures", "unicode", "plain")
]


def units(text):
    return len(text.encode("utf-16-le")) // 2


@pytest.mark.parametrize(("language", "cards"), CASES)
def test_every_screen_fits(language, cards):
    fmt = Formatter(language, PICTURES if cards == "pictures" else {}, plain=cards == "plain")
    for name, screen in every_screen(fmt, WORST_NAMES):
        parts = list(walk_components(screen.components))
        assert len(parts) <= 40, name
        assert sum(units(part["content"]) for part in parts if part["type"] == 10) <= 4000, name
        for part in parts:
            assert all(
                0 < units(part[key]) <= most for key, most in LONGEST.items() if part.get(key) is not None
            ), name
            for option in part.get("options", ()):
                assert max(units(option["label"]), units(option.get("description", ""))) <= 100, option
        validate_components(screen.components, flags=0 if screen.content else COMPONENTS_V2)
    validate_modal(target_form(fmt, Options(), partial(match_ids.SetRule, 2**62)).to_dict())
