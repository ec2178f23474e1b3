"""The foot of a list that has more than one page."""

from collections.abc import Callable
from typing import Any

from bot.storage import Page
from bot.ui.components import Item, button, small
from bot.ui.formatter import Formatter
from bot.ui.ids import Id


def page_number(fmt: Formatter, shown: Page[Any]) -> str:
    if shown.pages == 1:
        return ""
    return small(fmt.say("Page {page} of {pages}", page=shown.page + 1, pages=shown.pages))


def page_buttons(fmt: Formatter, shown: Page[Any], to_page: Callable[[int], Id]) -> list[Item]:
    if shown.pages == 1:
        return []
    before, after = shown.page - 1, shown.page + 1
    return [
        button(fmt.say("Previous"), to_page(before), enabled=before >= 0),
        button(fmt.say("Next"), to_page(after), enabled=after < shown.pages),
    ]
