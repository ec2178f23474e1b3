"""`/uno rules` and **How to play**, which describe the hand that the asker is playing."""

from typing import cast

from discord import Interaction, app_commands

from bot.delivery.screen import Screen
from bot.engine.decks import DeckName
from bot.i18n import N_
from bot.tables.table import Table
from bot.tables.view import MatchView
from bot.ui import links
from bot.ui.ask import Ask
from bot.ui.choices import default_options
from bot.ui.deck_words import DECK_WORDS
from bot.ui.router import on_tap
from bot.ui.rule_words import DECK_CHOICES
from cogs.match import ids
from cogs.match.screens import guide
from cogs.match.visits import AtTables, tell_while


class GuideCog(AtTables):
    """Explains the game, in private."""

    @app_commands.command(description=N_("Explain the rules in force here"))
    @app_commands.describe(deck=N_("Explain this deck and its cards instead"))
    @app_commands.choices(deck=DECK_CHOICES)
    async def rules(self, interaction: Interaction, deck: str | None = None) -> None:
        await self.explain(Ask.of(interaction), ids.ExplainRules(cast(DeckName | None, deck)))

    @on_tap(ids.ExplainRules)
    async def explain(self, ask: Ask, tap: ids.ExplainRules) -> None:
        if tap.deck:
            await ask.show(guide.deck_page(ask.fmt, tap.deck))
            return
        here = await ask.tables.at(ask.channel)
        table = await _own_table(ask) or here
        if table is None:
            options = default_options(await ask.choices.servers.get(ask.guild))
            await ask.show(guide.rules(ask.fmt, options, at_table=False, in_chat=ask.in_chat))
            return
        if table is here:
            await self.visits.to(ask, table)
        await _show_rules(ask, table, None if here is table else here)

    @on_tap(links.HowToPlay)
    async def how_to_play(self, ask: Ask, tap: links.HowToPlay) -> None:
        if table := await _own_table(ask):
            fmt, channel = ask.fmt, ask.channel

            def draw(match: MatchView) -> Screen:
                playing = match.phase != "over" and match.viewer in match.present
                return guide.how_to_play(fmt, match.options, match if playing else None, channel)

            await tell_while(ask, table, "how to play", draw, lambda match: True, in_place=True)
            return
        here = await ask.tables.at(ask.channel)
        options = here.match.options if here else default_options(await ask.choices.servers.get(ask.guild))
        await ask.show(guide.how_to_play(ask.fmt, options))


async def deck_line(ask: Ask) -> str | None:
    """A line on the deck of the hand that the asker is playing; None if they are playing none."""
    table = await _own_table(ask)
    if table is None or table.match.phase == "lobby":
        return None
    fmt, words = ask.fmt, DECK_WORDS[table.match.rules.deck]
    return fmt.say("Your hand: **{deck}**. {about}", deck=fmt.say(words.name), about=fmt.say(words.line))


async def _show_rules(ask: Ask, table: Table, other: Table | None) -> None:
    """They follow that match, and go with it. `other` is someone else's, in this channel."""
    fmt, channel, in_chat = ask.fmt, ask.channel, ask.in_chat

    def draw() -> Screen:
        match = table.match
        return guide.rules(
            fmt,
            match.options,
            at_table=True,
            in_chat=in_chat,
            paused=match.paused,
            solo=match.solo is not None,
            elsewhere=None if match.solo or match.channel == channel else match.channel,
            table_here=other.match.id if other and other.match.live else None,
        )

    about = (other or table).match.channel
    await ask.notice(draw, "guide", holds=lambda: table.match.phase != "over", about=about, in_place=True)


async def _own_table(ask: Ask) -> Table | None:
    """The asker's match in play here; else the last played of their lobby, paused match and solo hand.

    With no lobby here, their tables in the server's other channels count too.
    """

    def theirs(table: Table | None) -> Table | None:
        return table if table and table.match.find(ask.user) in table.match.present else None

    here = theirs(await ask.tables.at(ask.channel))
    if here and here.match.phase != "lobby":
        return here
    paused = await ask.tables.paused_at(ask.channel, ask.user)
    alone = await ask.tables.solo_of(ask.user, or_daily=True)
    elsewhere = await ask.tables.in_server(ask.guild) if ask.guild and not here else []
    tables = [table for table in (alone, here, paused, *map(theirs, elsewhere)) if table]
    return max(tables, key=lambda table: max(table.match.since, table.match.opened), default=None)
