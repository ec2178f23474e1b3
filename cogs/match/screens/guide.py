"""`/uno rules` and `/uno help`."""

from bot.delivery.screen import Screen
from bot.engine.decks import DeckName
from bot.engine.rules import Rules
from bot.tables.options import Options
from bot.ui import rule_words
from bot.ui.components import VIOLET, divider, panel, text
from bot.ui.deck_words import DECK_WORDS, SIDES
from bot.ui.formatter import Formatter
from bot.ui.rule_words import CHOICES, HOUSE_RULES, TABLE


def rules(
    fmt: Formatter,
    options: Options,
    *,
    at_table: bool,
    in_chat: bool = False,
    paused: bool = False,
    solo: bool = False,
) -> Screen:
    rules, deck = options.rules, DECK_WORDS[options.rules.deck]
    choices = {"mode": CHOICES["mode"]} | rule_words.choices(rules)
    chosen = [wording[rule_words.chosen(rules, key)] for key, wording in choices.items()]
    chosen += [HOUSE_RULES[name] for name in rule_words.switched_on(options)]
    chosen += [TABLE[name] for name in rule_words.table_switches(options)]
    title = fmt.say("The rules at this table") if at_table else fmt.say("The rules on this server")
    if in_chat and not at_table:
        title = fmt.say("The usual rules")
    if paused:
        title = fmt.say("The rules of your paused match")
    if rules.target == 0:
        # What a mode says of its target is untrue of any other length.
        chosen = [
            each
            for each in chosen
            if each not in (CHOICES["mode"]["classic"], CHOICES["mode"]["elimination"])
        ]
    call = fmt.say(
        "Tap **UNO!** before you play your next-to-last card, or within 2 seconds after; "
        "the 📣 under the table does the same. "
        "If someone forgets, tap **Catch!** before the next move."
    )
    if in_chat or solo:
        call = fmt.say(
            "Tap **UNO!** before you play your next-to-last card, or within 2 seconds after. "
            "If someone forgets, tap **Catch!** before the next move."
        )
    if rules.uno_call == "automatic":
        call = fmt.say("Tap **UNO!** before you play your next-to-last card, or at once after.")
    timer = [] if solo else [rule_words.timer(fmt, options.timer)]
    return panel(
        VIOLET,
        text(f"## {title}", " · ".join((fmt.say(deck.name), rule_words.length(fmt, options), *timer))),
        text(
            fmt.say("Play a card of the same colour, number or symbol as the top card, or a wild."),
            *_drawing(fmt, rules),
            fmt.say("The first with no cards wins the hand."),
            *map(fmt.say, deck.own_rules),
            *_ending(fmt, options),
        ),
        divider(),
        text(*_effects(fmt, rules.deck)),
        divider(),
        text(fmt.say(deck.challenge) if rules.honesty != "free" else None),
        text(call if rules.uno_call != "off" else None),
        text(fmt.say(deck.points)),
        divider(),
        text(*(f"- **{fmt.say(name)}** · {fmt.say(line)}" for name, line in chosen)),
    )


def _drawing(fmt: Formatter, rules: Rules) -> list[str]:
    only_if = [fmt.say("You may draw only if no coloured card fits.")] * rules.forced_play
    if rules.cards.plays_drawn:
        return [fmt.say("Or draw until a card fits, and play that card."), *only_if]
    draw = fmt.say("Or draw until a card fits.") if rules.draw_to_match else fmt.say("Or draw one.")
    return only_if or [draw, fmt.say("If the card drawn fits, you may play it.")]


def _effects(fmt: Formatter, deck: DeckName) -> list[str]:
    lines, sides = [], DECK_WORDS[deck].effects
    for side, effects in sides.items():
        lines += [fmt.say(SIDES[side][1])] * (len(sides) > 1)
        lines += [
            fmt.sign(fmt.with_deck(deck, side).icon(card), fmt.say(does)) for card, does in effects.items()
        ]
    return lines


def _ending(fmt: Formatter, options: Options) -> list[str]:
    if options.rules.target or options.hand_limit == 1:
        return []
    if options.rules.mode == "elimination":
        lines = [fmt.say("Your leftover cards count against you, and the lowest total wins.")]
    else:
        lines = [fmt.say("They score the others’ cards, and the highest total wins.")]
    lines.append(fmt.say("A tie goes to more hands won, then to fewer points left in the last hand."))
    if options.minutes:
        lines.append(
            fmt.say("When time is up, everyone has one last turn. The fewest points in hand win that hand.")
        )
    return lines


def help_page(fmt: Formatter, lobby: Formatter, deck: DeckName) -> Screen:
    """The lobby's buttons are named in the language of the `lobby`, which may not be the reader's."""
    words = DECK_WORDS[deck]
    labels = {"join": lobby.say("Join"), "add": lobby.say("Add computer"), "start": lobby.say("Start")}
    return panel(
        VIOLET,
        text("## " + fmt.say("Your first game of UNO")),
        text(
            "1. "
            + fmt.say(
                "Type `/uno start` in a channel. Friends tap **{join}**; alone, tap **{add}**.", **labels
            ),
            "2. " + fmt.say("Tap **{start}**. Your cards come in a message that only you can see.", **labels),
            "3. " + fmt.say("On your turn tap a bright card, or **Draw**."),
            "4. "
            + fmt.say(
                "With two cards left, tap **UNO!** before you play. If someone forgets, **Catch!** them."
            ),
        ),
        text(f"**{fmt.say(words.name)}** · {fmt.say(words.line)}", *map(fmt.say, words.own_rules)),
        text(fmt.say("Win hands against people to climb the race to 500, in `/uno standings`.")),
        divider(),
        text(
            fmt.say("`/uno solo` deals a private hand at once. `/uno daily` is the same deal for everyone."),
            fmt.say("`/uno hand` and `/uno table` bring back your cards and the table."),
            fmt.say("`/uno start minutes:10` is a short game. `/uno notify` tells you when a table opens."),
            fmt.say("The lobby offers three decks: the standard one, Flip and No Mercy."),
            fmt.say("`/uno-night create` holds a tournament, for those who manage a server or its events."),
            fmt.say("`/uno rules` explains the rules in force."),
            fmt.say(
                "`/uno leave` gives up your seat. `/uno pause`, `stop`, `kick` and `advice` call a vote."
            ),
            fmt.say("`/uno stats` and `/uno history` show past play."),
            fmt.say("`/uno preferences` sets your language, pings, and cards as plain words."),
            fmt.say("`/uno forget-me` removes your name and id from everything stored."),
        ),
    )
