"""The largest case of every screen, made fit to post: with real pictures, and mentioning nobody."""

from collections import defaultdict
from dataclasses import replace
from typing import NamedTuple

from discord import ui

from bot.art import EMOJIS
from bot.delivery.screen import Screen
from bot.ui.formatter import Formatter
from tests.screens.largest import every_screen


class Largest(NamedTuple):
    """One screen at its longest by each way of counting, since Discord does not say which it uses."""

    title: str
    in_utf16: Screen
    in_characters: Screen


def a_picture():
    return next(iter(EMOJIS.values())).png()


def largest_screens(pictures, languages):
    """`pictures` has an emoji's id for each name."""
    cases = defaultdict(list)
    for language in languages:
        for title, screen in every_screen(Formatter(language, pictures)):
            seen = [*cases[title], screen]
            cases[title] = [
                max(seen, key=lambda each: len(words(each).encode("utf-16-le"))),
                max(seen, key=lambda each: len(words(each))),
            ]
    picture = a_picture()
    return [Largest(title, *(postable(each, picture) for each in both)) for title, both in cases.items()]


def words(screen):
    texts = (item.content for item in screen.view.walk_children() if isinstance(item, ui.TextDisplay))
    return (screen.content or "") + "".join(texts)


def postable(screen, picture):
    files = tuple((name, picture if name.endswith(".png") else data) for name, data in screen.files)
    return replace(screen, files=files, mentions=())
