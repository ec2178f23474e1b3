"""A challenge's message in each of its states, as large as it can be."""

from msgspec.structs import replace

from bot.delivery.screen import Screen
from bot.engine.rules import MAX_TARGET, Rules
from bot.storage import Rivalry
from bot.tables.lobby import Setup
from bot.tables.options import Options
from bot.ui.components import plain
from cogs.challenges import screens
from cogs.challenges.challenge import Challenge, Party
from tests.screens.standings_screens import ID, MANY, NAME, NOW


def largest(fmt) -> dict[str, Screen]:
    switches = ("seven_zero", "jump_in", "draw_to_match", "forced_play", "multiples", "play_on")
    rules = Rules("elimination", MAX_TARGET, stacking="any", hand_size=10, **dict.fromkeys(switches, True))
    setup = Setup(Options(rules, advice=False, closed=True, ranked=False), ("hard",) * 8)
    made = Challenge(
        ID, ID, ID, False, False, "en", Party(ID, NAME), Party(ID - 1, NAME), setup, NOW, NOW, NOW
    )
    waiting = {
        f"challenge after {calls} calls": screens.waiting(
            fmt, replace(made, calls=calls), Rivalry(*[MANY] * 6)
        )
        for calls in range(3)
    }
    ended = {
        f"challenge {ending}": screens.ended(fmt, replace(made, ending=ending, dealt_in=ID - 1))
        for ending in ("dealt", "declined", "withdrawn", "expired", "cancelled")
    }
    return waiting | ended | {"challenge waiting elsewhere": plain(NAME, *screens.ways_to(fmt, made, ID))}
