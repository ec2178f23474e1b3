"""The questions that come before anything is archived or deleted."""

import hashlib
from collections.abc import Sequence
from typing import NamedTuple

from bot.delivery.screen import Screen
from bot.storage import RACE_TARGET, BoardName, CurrentRace
from bot.ui import links
from bot.ui.components import BLURPLE, RED, VIOLET, Item, button, divider, panel, row, small, text
from bot.ui.formatter import Formatter
from cogs.standings import ids
from cogs.standings.screens.boards import BOARDS

_DANGER = 0xDA373C
_MOST_NAMED = 10


class Stakes(NamedTuple):
    """What a question says will happen. If that has changed when its button is tapped, it is asked again."""

    effects: Sequence[str] = ()  # lines on what it does besides the obvious
    scores: Sequence[tuple[BoardName, int]] = ()
    unbanned: Sequence[int] = ()  # all of them, since `effects` names only the first few

    @property
    def digest(self) -> str:
        return hashlib.sha256(repr(self).encode()).hexdigest()[:12]

    def were_told(self, digest: str | None) -> bool:
        """A button with no digest is from a question that named no effects. A second tap finds no stakes."""
        if digest is None:
            return not self.effects
        return digest == self.digest or not any(self)


def reset(fmt: Formatter, race: CurrentRace) -> Screen:
    archive = button(fmt.say("Archive the race"), ids.ArchiveRace(race.key), BLURPLE, enabled=race.begun)
    return panel(
        VIOLET,
        text(
            "### " + fmt.say("Archive race {number}?", number=race.number),
            fmt.say(
                "It moves to `/uno history` with no title, and a new race starts from 0. "
                "Titles, all-time points and ratings stay."
            ),
            None if race.begun else small(fmt.say("Nobody has scored in this race, so it is already at 0.")),
        ),
        row(archive, _cancel(fmt)),
        divider(),
        text(small(fmt.say("To delete this server’s standings, history and settings instead:"))),
        row(button(fmt.say("Delete all data…"), ids.AskWipe())),
    )


def wipe(fmt: Formatter, race: CurrentRace, stakes: Stakes, *, again: bool = False) -> Screen:
    return panel(
        _DANGER,
        text(
            _changed(fmt) if again else None,
            "### " + fmt.say("Delete all of this server’s UNO data?"),
            fmt.say(
                "Every member’s points, titles, ratings and stats are deleted, "
                "with all past matches and races and the server’s settings."
            ),
            *stakes.effects,
            f"**{fmt.say('This cannot be undone.')}**",
            small(fmt.say("A UNO night, and matches in play or paused, go on.")),
            small(fmt.say("To keep a copy of the figures, use `/uno-admin export` first.")),
        ),
        row(button(fmt.say("Delete everything"), ids.Wipe(race.key, stakes.digest), RED), _cancel(fmt)),
    )


def strike(fmt: Formatter, member: int, name: str, stakes: Stakes, *, again: bool = False) -> Screen:
    """`name` is ready to be shown."""
    going = [
        f"{fmt.say(BOARDS[board][1], target=RACE_TARGET)}: **{score}**" for board, score in stakes.scores
    ]
    return panel(
        _DANGER,
        text(
            _changed(fmt) if again else None,
            "### " + fmt.say("Take {name} off every board?", name=name),
            *going,
            fmt.say("Their stats, and their places in past seasons and races, go too."),
            *stakes.effects,
            f"**{fmt.say('This cannot be undone.')}**",
            small(fmt.say("Others’ figures stay. To keep them from playing, use `/uno-admin ban`.")),
        ),
        row(button(fmt.say("Strike"), ids.Strike(member, stakes.digest), RED), _cancel(fmt)),
    )


def forget(fmt: Formatter) -> Screen:
    return panel(
        _DANGER,
        text(
            "### " + fmt.say("Remove your name and id from this bot?"),
            fmt.say(
                "On every server and in every chat, you lose your points, titles, rating and preferences, "
                "and you leave any match that you are in."
            ),
            fmt.say("You also leave any UNO night, and lose any champion’s role."),
            fmt.say("Your daily streak, your place on the ladder and any waiting challenge go too."),
            fmt.say("Your past results stay with no name, so that nobody else’s figures change."),
            f"**{fmt.say('This cannot be undone.')}**",
            small(fmt.say("A server’s ban on you stays, with your id.")),
            small(fmt.say("Today’s limits still apply: the one daily try, and the guard.")),
            small(fmt.say("Messages already posted in Discord stay as they are.")),
        ),
        row(button(fmt.say("Forget me"), ids.ForgetMe(), RED), _cancel(fmt)),
    )


def mentions(people: Sequence[int]) -> str:
    named = ", ".join(f"<@{person}>" for person in people[:_MOST_NAMED])
    return named if len(people) <= _MOST_NAMED else f"{named} (+{len(people) - _MOST_NAMED})"


def _changed(fmt: Formatter) -> str:
    return fmt.say("Things have changed since you were asked, so nothing was done yet.")


def _cancel(fmt: Formatter) -> Item:
    return button(fmt.say("Cancel"), links.Cancel())
