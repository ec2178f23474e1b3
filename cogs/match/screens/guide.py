"""The pages that explain the game: how to play, the rules in force, and each deck."""

from bot.delivery.screen import Screen
from bot.engine.decks import DECKS, DeckName
from bot.engine.rules import Rules
from bot.tables.options import Options
from bot.tables.public import PublicMatch
from bot.ui import links, rule_words
from bot.ui.components import BLURPLE, VIOLET, Item, button, divider, panel, row, small, text
from bot.ui.deck_words import DECK_WORDS, SIDES
from bot.ui.formatter import Formatter
from bot.ui.rule_words import CHOICES, HOUSE_RULES, TABLE
from cogs.match import ids


def how_to_play(
    fmt: Formatter, options: Options, playing: PublicMatch | None = None, here: int = 0
) -> Screen:
    """It leads back to the match that the reader is `playing`, or else to a new one. `here` is a channel."""
    rules, words = options.in_force, DECK_WORDS[options.rules.deck]
    fmt = fmt.with_deck(rules.deck)
    wild = next(card for card, face in rules.cards.faces.items() if face.wild)
    call = fmt.say("With two cards left, tap **UNO!** before you play. If someone forgets, **Catch!** them.")
    if rules.uno_call == "automatic":
        call = fmt.say("Tap **UNO!** before you play your next-to-last card, or at once after.")
    house = [HOUSE_RULES[name] for name in _house_rules(options) if name != "advice"]
    ways_on: list[Item]
    if playing and (playing.solo or playing.channel == here):
        ways_on = [button(fmt.say("My hand"), ids.MyHand(playing.id), BLURPLE)]
    elif playing:
        ways_on = [button(fmt.say("Go to the table"), ids.BackToTable(playing.id, False), BLURPLE)]
    else:
        ways_on = [links.play_button(fmt), button(fmt.say("Solo"), links.PlaySolo())]
    return panel(
        VIOLET,
        text("## " + fmt.say("How to play"), fmt.say("The first with no cards wins the hand.")),
        divider(),
        text(
            fmt.say("On {card} you can play:", card=fmt.card("R5")),
            _example(fmt, "R8", fmt.say("the same colour")),
            _example(fmt, "B5", fmt.say("the same number or symbol")),
            _example(fmt, wild, fmt.say("any wild")),
        ),
        divider(),
        text(
            fmt.say("On your turn tap a bright card, or **Draw**."), call if rules.uno_call != "off" else None
        ),
        divider(),
        text(
            f"**{fmt.say(words.name)}** · {fmt.say(words.line)}",
            *_special_cards(fmt, rules.deck),
            *map(fmt.say, words.own_rules),
            *(f"**{fmt.say(name)}** · {fmt.say(line)}" for name, line in house),
        ),
        row(*ways_on, button(fmt.say("Rules"), ids.ExplainRules(None))),
    )


def deck_page(fmt: Formatter, deck: DeckName) -> Screen:
    """A deck by itself, with no table's choices."""
    rules, words = Rules(deck=deck), DECK_WORDS[deck]
    return panel(
        VIOLET,
        text("## " + fmt.say(words.name), fmt.say(words.line)),
        divider(),
        text(*_basics(fmt, rules)),
        *_cards(fmt, deck),
        divider(),
        text(fmt.say(words.challenge) if rules.honesty != "free" else None),
        text(fmt.say(words.points)),
        row(*_deck_buttons(fmt, deck)),
        row(button(fmt.say("Play solo"), links.PlaySolo(deck=deck), BLURPLE)),
    )


def rules(
    fmt: Formatter,
    options: Options,
    *,
    at_table: bool,
    in_chat: bool = False,
    paused: bool = False,
    solo: bool = False,
    elsewhere: int | None = None,
    table_here: int | None = None,
) -> Screen:
    """All the rules of a match, or a server's defaults.

    `elsewhere` is the match's channel, if that is not this one. `table_here` is another match in this one.
    """
    rules, deck = options.in_force, DECK_WORDS[options.rules.deck]
    choices = {"mode": CHOICES["mode"]} | rule_words.choices(rules)
    chosen = [wording[rule_words.chosen(rules, key)] for key, wording in choices.items()]
    chosen += [HOUSE_RULES[name] for name in _house_rules(options)]
    chosen += [TABLE[name] for name in rule_words.table_switches(options)]
    if solo:  # nobody can join it, or vote
        chosen = [each for each in chosen if each not in (HOUSE_RULES["advice"], *TABLE.values())]
    title = fmt.say("The rules at this table") if at_table else fmt.say("The rules on this server")
    if in_chat and not at_table:
        title = fmt.say("The usual rules")
    if solo:
        title = fmt.say("The rules of your solo hand")
    if paused:
        title = fmt.say("The rules of your paused match")
    if elsewhere:
        title = fmt.say("The rules of your match")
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
    outline = [
        fmt.say(deck.name),
        rule_words.length(fmt, options),
        rule_words.hand_size(fmt, rules.hand_size),
    ]
    outline += [] if solo else [rule_words.timer(fmt, options.timer)]
    return panel(
        VIOLET,
        text(f"## {title}", f"<#{elsewhere}>" if elsewhere else None, " · ".join(outline)),
        divider(),
        text(*_basics(fmt, rules), *_ending(fmt, options)),
        *_cards(fmt, rules.deck),
        divider(),
        text(fmt.say(deck.challenge) if rules.honesty != "free" else None),
        text(call if rules.uno_call != "off" else None),
        text(fmt.say(deck.points)),
        divider(),
        text(*(f"- **{fmt.say(name)}** · {fmt.say(line)}" for name, line in chosen)),
        text(small(rule_words.not_applied(fmt, options))),
        row(button(fmt.say("The rules at this table"), ids.OpenRules(table_here)) if table_here else None),
        row(*_deck_buttons(fmt, rules.deck)),
    )


def _basics(fmt: Formatter, rules: Rules) -> list[str]:
    play = fmt.say("Play a card of the same colour, number or symbol as the top card, or a wild.")
    win = fmt.say("The first with no cards wins the hand.")
    return [" ".join((play, *_drawing(fmt, rules), win)), *map(fmt.say, DECK_WORDS[rules.deck].own_rules)]


def _drawing(fmt: Formatter, rules: Rules) -> list[str]:
    only_if = [fmt.say("You may draw only if no coloured card fits.")] * rules.forced_play
    if rules.cards.plays_drawn:
        return [fmt.say("Or draw until a card fits, and play that card."), *only_if]
    draw = fmt.say("Or draw until a card fits.") if rules.draw_to_match else fmt.say("Or draw one.")
    return only_if or [draw, fmt.say("If the card drawn fits, you may play it.")]


def _house_rules(options: Options) -> list[str]:
    on = rule_words.switched_on(options)
    return [name for name in on if name != "play_on" or options.plays_for_places]


def _example(fmt: Formatter, card: str, why: str) -> str:
    """The card is named too, unless its picture is there to be seen."""
    return f"{fmt.icon(card)} {why}" if fmt.large(card, None) else f"{fmt.card(card)}: {why}"


def _special_cards(fmt: Formatter, deck: DeckName) -> list[str]:
    """A line of pictures for each side, or of names where there are none."""
    lines = []
    for side, effects in DECK_WORDS[deck].effects.items():
        named, cards = fmt.with_deck(deck, side), " ".join(effects).split()
        if all(named.large(card, None) for card in cards):
            lines.append("### " + " ".join(map(named.icon, cards)))
        else:
            lines.append(small(", ".join(map(named.face_name, cards))))
    return lines


def _cards(fmt: Formatter, deck: DeckName) -> list[Item | None]:
    """For each side, its colours, and what each special card does."""
    parts: list[Item | None] = []
    sides = DECK_WORDS[deck].effects
    for side, effects in sides.items():
        named, (sign, title) = fmt.with_deck(deck, side), SIDES[side]
        colours = (
            named.sign(named.icon(f"{colour}{number}"), named.colour_name(colour)).replace(" ", "\u00a0")
            for number, colour in enumerate(DECKS[deck][side].colours, 1)
        )
        does = (
            fmt.sign("".join(map(named.icon, cards.split())), fmt.say(line))
            for cards, line in effects.items()
        )
        heading = fmt.sign(sign, fmt.say(title)) if len(sides) > 1 else None
        parts += [divider(), text(heading, ", ".join(colours), *does)]
    return parts


def _deck_buttons(fmt: Formatter, shown: DeckName) -> list[Item]:
    others = (deck for deck in DECK_WORDS if deck != shown)
    return [button(fmt.say(DECK_WORDS[deck].name), ids.ExplainRules(deck)) for deck in others]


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
