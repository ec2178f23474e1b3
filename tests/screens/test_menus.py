"""Discord refuses a menu that is required and yet may be left empty."""

from simcord.components import walk_components

from bot.ui.formatter import Formatter
from tests.screens.largest import every_screen


def test_no_menu_that_may_be_left_empty_is_required():
    screens = every_screen(Formatter("en", {}), ["Ann"])
    parts = [part for _, screen in screens for part in walk_components(screen.components)]
    menus = [part for part in parts if part.get("min_values") == 0]
    assert menus
    assert not [menu["custom_id"] for menu in menus if menu.get("required", True)]
