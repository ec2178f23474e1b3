"""Past nights, as `/uno history` lists them."""

from bot.storage import NightResult, Page
from bot.ui import links
from bot.ui.components import Item, beside, button, small, text
from bot.ui.formatter import Formatter
from bot.ui.namesakes import Names

_MOST_NAMED = 4


def entries(fmt: Formatter, shown: Page[NightResult]) -> Page[Item | None]:
    drawn = tuple(
        beside(text(*summary(fmt, past)), button(fmt.say("Places"), links.OpenNight(past.id, 0, shown.page)))
        for past in shown.items
    )
    return Page(drawn, shown.page, shown.pages, shown.total)


def summary(fmt: Formatter, past: NightResult) -> list[str]:
    names = Names(fmt, {place.id: place.name for place in past.places})
    winners = [names.name(place.id, 16) for place in past.places if place.place == 1]
    title = fmt.say("UNO night")
    if 0 < len(winners) <= _MOST_NAMED:
        title = fmt.plural(
            "{names} won the night", "{names} won the night", len(winners), names=fmt.listed(winners)
        )
    elif not winners:
        title = fmt.say("The night’s winner was struck")
    facts = [
        fmt.plural("{n} player", "{n} players", len(past.places)),
        fmt.plural("{n} round", "{n} rounds", past.rounds),
        *[fmt.say("Friendly")] * (not past.ranked),
    ]
    return [fmt.sign("🌙", f"**{title}**"), small(" · ".join(facts)), small(f"<t:{round(past.started)}:f>")]
