"""A name stays text."""

import re

import pytest

from bot.ui.names import bare, escaped

HOSTILE = [
    "# x",
    "-# x",
    "> x",
    "[a](https://b.c)",
    "https://example.com",
    "discord.gg/abc",
    "a@b.co",
    "<@&1>",
    "<@1>",
    "<#1>",
    "</uno:1>",
    "<t:1:R>",
    "<:R5:1>",
    ":smile:",
    "@everyone",
    "@here",
    "**a** _b_ ~~c~~ ||d|| `e`",
    "a\\",
    "{name}",
]


@pytest.mark.parametrize("name", HOSTILE)
def test_markup_in_a_name_is_shown_as_it_was_typed(name):
    shown = escaped(name)
    assert re.sub(r"\\(.)", r"\1", shown).replace("\u200b", "") == name
    unescaped = re.sub(r"\\.", "", shown)
    assert not re.search(r"[*_~|`<>\[\]#\\]|@\w|:[/\w]|\.\w", unescaped)


def test_a_name_cannot_break_a_line_or_turn_it_round():
    assert escaped("a\nb\u202ec\x00") == "a bc"
    assert escaped("محمد") == "\u2068محمد\u2069"
    assert escaped("\u200b\u2060") == "?"


def test_a_long_name_is_cut_before_it_is_escaped():
    assert escaped("*" * 32, 4) == "\\*\\*\\*…"
    assert bare("👩\u200d🚀 " + "x" * 40).startswith("👩\u200d🚀 x")


@pytest.mark.parametrize("name", ["\u3164", "\u2800\u2800", "\ufe0f", "\u0301 \u115f"])
def test_a_name_made_of_nothing_is_still_seen(name):
    assert bare(name) == "?"


def test_a_name_cannot_start_a_list():
    assert escaped("1. x") == "1\\. x"
