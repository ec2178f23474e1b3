"""The menus for the rules, a lobby's or a server's defaults: three on a first page, the rest behind More."""

from collections.abc import Callable, Sequence

from discord.ui import Modal

from bot.engine.rules import MAX_HAND_SIZE, MAX_TARGET, MIN_HAND_SIZE
from bot.i18n import N_
from bot.tables.options import Options, longest_timer, with_length
from bot.ui import rule_words
from bot.ui.components import Item, button, form, menu, option, row
from bot.ui.deck_words import DECK_WORDS, Wording
from bot.ui.formatter import Formatter
from bot.ui.ids import Id
from bot.ui.rule_words import PRESETS, TABLE

IdFor = Callable[[str], Id]  # the id of the menu for a setting

# The `setting` of the buttons that change no rule, but turn the page.
PAGE_TURNS = ("more", "less")
_MORE_PAGE = ("mode", "timer", "hand_size", "wild_four", "stacking", "uno_call", "switches", "table", "more")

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


def is_behind_more(setting: str) -> bool:
    """Whether the page to show after a tap on that menu or button is the second."""
    return setting in _MORE_PAGE


def page(
    fmt: Formatter, options: Options, id_for: IdFor, *buttons: Item, thread: bool, more: bool
) -> list[Item | None]:
    """One page of menus, and a row that turns the page and ends in `buttons`."""
    if more:
        back = button(fmt.say("Back"), id_for("less"))
        return [*_more_menus(fmt, options, id_for, thread), row(back, *buttons)]
    return [
        _worded(fmt, id_for("preset"), N_("Pick a preset"), PRESETS, [options.preset]),
        deck_menu(fmt, options, id_for("deck")),
        length_menu(fmt, options, id_for("length"), _LENGTHS),
        row(button(fmt.say("Other target…"), id_for("ask")), button(fmt.say("More"), id_for("more"))),
        row(*buttons),
    ]


def _more_menus(fmt: Formatter, options: Options, id_for: IdFor, thread: bool) -> list[Item | None]:
    def choice(setting: str) -> Item | None:
        wording = rule_words.choices(rules).get(setting, {})
        return _worded(fmt, id_for(setting), _TITLES[setting], wording, [rule_words.chosen(rules, setting)])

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
    sizes = (
        option(rule_words.hand_size(fmt, cards), cards, chosen=cards == rules.hand_size)
        for cards in range(MIN_HAND_SIZE, MAX_HAND_SIZE + 1)
    )
    house, switched_on = rule_words.house_rules(rules), rule_words.switched_on(options)
    table = rule_words.table_switches(options)
    return [
        _worded(fmt, id_for("switches"), N_("House rules"), house, switched_on, many=True),
        choice("mode"),
        menu(id_for("hand_size"), rule_words.hand_size(fmt, rules.hand_size), sizes),
        menu(id_for("timer"), fmt.say("Turn timer"), timers),
        choice("stacking"),
        choice("wild_four"),
        choice("uno_call"),
        _worded(fmt, id_for("table"), N_("Open to all, and ranked"), TABLE, table, many=True),
    ]


def _worded(
    fmt: Formatter, id_: Id, title: str, wording: Wording, chosen: Sequence[str | None], many: bool = False
) -> Item | None:
    listed = (
        option(fmt.say(name), value, fmt.say(line), chosen=value in chosen)
        for value, (name, line) in wording.items()
    )
    return menu(id_, fmt.say(title), listed, many=many)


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


def target_form(fmt: Formatter, options: Options, id_for: IdFor) -> Modal:
    label = fmt.say("Points, from 0 to {most}", most=MAX_TARGET)
    return form(id_for("target"), fmt.say("Target"), label, str(options.rules.target), 6)
