"""The ladder: the list of its opponents, and who comes after a win."""

from bot.delivery.screen import Screen
from bot.players.ladder import RUNGS
from bot.ui import links, opponents
from bot.ui.components import (
    GREEN,
    VIOLET,
    Item,
    beside,
    button,
    menu,
    option,
    panel,
    row,
    small,
    text,
    thumbnail,
)
from bot.ui.deck_words import DECK_WORDS
from bot.ui.formatter import Formatter
from cogs.solo import ids


def ladder(fmt: Formatter, beaten: int) -> Screen:
    lines = []
    for rung in RUNGS:
        line = f"`{rung}.` {opponents.named(fmt, rung)}"
        if rung <= beaten:
            lines.append(f"{line} · {fmt.say('beaten')}" if fmt.plain else f"{line} ✅")
        else:
            lines.append(line if rung == beaten + 1 else small(line))
    again = [option(RUNGS[rung].name, rung, _table(fmt, rung)) for rung in RUNGS if rung <= beaten]
    coming = beaten + 1 in RUNGS
    return panel(
        VIOLET,
        text("### " + progress(fmt, beaten), *lines),
        _coming(fmt, beaten + 1) if coming else None,
        row(button(fmt.say("Next opponent"), ids.PlayRung(beaten + 1), GREEN) if coming else None),
        menu(ids.PlayRung(), fmt.say("Play one again"), again),
    )


def progress(fmt: Formatter, beaten: int) -> str:
    return fmt.say("Ladder: **{beaten}** of {rungs} beaten", beaten=beaten, rungs=len(RUNGS))


def after(fmt: Formatter, rung: int, won: bool) -> Item | None:
    """What the last screen of a hand on that rung says of the ladder."""
    if not won:
        return text(small(fmt.say("You keep your place on the ladder.")))
    if rung + 1 in RUNGS:
        return _coming(fmt, rung + 1)
    return text("### " + fmt.sign("👑", fmt.say("You have beaten the whole ladder!")))


def opponents_button(fmt: Formatter) -> Item:
    return button(fmt.say("Opponents"), links.OpenLadder())


def _coming(fmt: Formatter, rung: int) -> Item | None:
    name = RUNGS[rung].name
    words = text(
        fmt.say("Next: **{name}**", name=name), opponents.character(fmt, rung), small(_table(fmt, rung))
    )
    alt = fmt.say("The face of {name}, a robot", name=name)
    return beside(words, thumbnail(fmt.picture_url(f"robot{rung}"), alt))


def _table(fmt: Formatter, number: int) -> str:
    rung = RUNGS[number]
    players = fmt.plural("{n} player", "{n} players", rung.computers + 1)
    return players if rung.deck == "standard" else f"{players} · {fmt.say(DECK_WORDS[rung.deck].name)}"
