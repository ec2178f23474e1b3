"""The menus for the rules: a lobby's, or a server's defaults."""

from collections.abc import Callable, Sequence

from discord.ui import Modal

from bot.engine.rules import MAX_TARGET
from bot.i18n import N_
from bot.tables.options import Options, longest_timer, with_length
from bot.ui import rule_words
from bot.ui.components import Item, button, form, menu, option
from bot.ui.deck_words import DECK_WORDS, Wording
from bot.ui.formatter import Formatter
from bot.ui.ids import Id
from bot.ui.rule_words import PRESETS, TABLE

IdFor = Callable[[str], Id]  # the id of the menu for a setting

QUICK_LENGTHS = (("hands", 1), ("hands", 3), ("minutes", 5), ("minutes", 10))
_LENGTHS = (
    *(("hands", n) for n in (1, 3, 5)),
    *(("minutes", n) for n in (5, 10, 20)),
    *(("target", n) for n in (100, 200, 300, 500, 1000)),
)
_TIMERS = (15, 30, 45, 60, 120, 300, 900, 3600, 4 * 3600, 12 * 3600, 24 * 3600)
_TITLES = {
    "mode": N_("Mode"),
    "wild_four": N_("Challenges"),
    "stacking": N_("Stacking"),
    "uno_call": N_("UNO!"),
}


def menus(fmt: Formatter, options: Options, id_for: IdFor, *, thread: bool) -> list[Item | None]:
    def worded(setting: str, title: str, wording: Wording, chosen: list[str | None]) -> Item | None:
        listed = (
            option(fmt.say(name), value, fmt.say(line), chosen=value in chosen)
            for value, (name, line) in wording.items()
        )
        return menu(id_for(setting), title, listed, many=setting in ("switches", "table"))

    def choice(setting: str) -> Item | None:
        wording = rule_words.choices(rules).get(setting, {})
        return worded(setting, fmt.say(_TITLES[setting]), wording, [rule_words.chosen(rules, setting)])

    rules = options.rules
    timers = (
        option(
            rule_words.timer(fmt, seconds),
            seconds,
            fmt.say("For slow games, in a thread.") if seconds > longest_timer(False) else "",
            chosen=seconds == options.timer,
        )
        for seconds in _TIMERS
        if seconds <= longest_timer(thread)
    )
    return [
        deck_menu(fmt, options, id_for("deck")),
        worded("preset", fmt.say("Pick a preset"), PRESETS, [options.preset]),
        choice("mode"),
        length_menu(fmt, options, id_for("length"), _LENGTHS),
        menu(id_for("timer"), fmt.say("Turn timer"), timers),
        choice("wild_four"),
        choice("stacking"),
        choice("uno_call"),
        worded(
            "switches",
            fmt.say("House rules"),
            rule_words.house_rules(rules),
            [*rule_words.switched_on(options)],
        ),
        worded("table", fmt.say("Open to all, and ranked"), TABLE, [*rule_words.table_switches(options)]),
    ]


def deck_menu(fmt: Formatter, options: Options, id_: Id) -> Item | None:
    decks = (
        option(fmt.say(words.name), deck, fmt.say(words.line), chosen=deck == options.rules.deck)
        for deck, words in DECK_WORDS.items()
    )
    return menu(id_, fmt.say("Deck"), decks)


def length_menu(
    fmt: Formatter,
    options: Options,
    id_: Id,
    lengths: Sequence[tuple[str, int]],
    describe: Callable[[Options], str] = lambda options: "",
) -> Item | None:
    """The deck's usual target and the present length are always among them."""
    kind = "minutes" if options.minutes else "target" if options.rules.target else "hands"
    present = kind, options.minutes or options.rules.target or options.hand_limit
    listed = []
    for kind, n in dict.fromkeys([*lengths, ("target", options.rules.cards.target), present]):
        chosen = with_length(options, **{kind: n})
        listed.append(
            option(
                rule_words.length(fmt, chosen), f"{kind} {n}", describe(chosen), chosen=(kind, n) == present
            )
        )
    return menu(id_, fmt.say("Length"), listed)


def other_target(fmt: Formatter, id_for: IdFor) -> Item:
    return button(fmt.say("Other target…"), id_for("ask"))


def target_form(fmt: Formatter, options: Options, id_for: IdFor) -> Modal:
    label = fmt.say("Points, from 0 to {most}", most=MAX_TARGET)
    return form(id_for("target"), fmt.say("Target"), label, str(options.rules.target), 6)
