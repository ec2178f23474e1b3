"""What tells a solo hand from a match on screen: its title, and the question before giving it up."""

from datetime import UTC, datetime

from babel.dates import format_skeleton

from bot.delivery.screen import Screen
from bot.i18n import N_
from bot.players import Level
from bot.tables.solo import DAY
from bot.tables.view import MatchView
from bot.ui import opponents
from bot.ui.components import GREEN, RED, button, plain, small
from bot.ui.formatter import Formatter
from bot.ui.rule_words import LEVELS
from cogs.match import ids

COUNTS_AS_LOST = N_("You have a solo hand waiting. If you give it up, it counts as lost.")
_ONE_TRY = N_("If you give up this daily deal, you cannot try it again.")


def caption(fmt: Formatter, match: MatchView) -> str | None:
    return small(title(fmt, match)) if match.solo else None


def title(fmt: Formatter, match: MatchView) -> str:
    if match.solo and match.solo.day:
        return daily_title(fmt, match.solo.day)
    level = next(player.level for player in match.players if player.level)
    return opponents.caption(fmt, match) or solo_title(fmt, level)


def give_up_question(fmt: Formatter, match: MatchView) -> Screen:
    return plain(
        fmt.say(_ONE_TRY if match.solo and match.solo.day else COUNTS_AS_LOST),
        button(fmt.say("My hand"), ids.Back(match.id), GREEN),
        button(fmt.say("Leave"), ids.Forfeit(match.id), RED),
    )


def solo_title(fmt: Formatter, level: Level) -> str:
    return fmt.say("Solo · {level}", level=fmt.say(LEVELS[level][0]))


def daily_title(fmt: Formatter, day: int) -> str:
    # A timestamp would show the reader's own date, which may be another.
    # With its year it would not fit beside the top card on a phone.
    date = format_skeleton("MMMd", datetime.fromtimestamp(day * DAY, UTC), locale=fmt.language)
    return fmt.say("Daily deal · {date}", date=date)
