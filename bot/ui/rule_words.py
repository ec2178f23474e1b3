"""Each option in a player's words: its name, and what it means in a line."""

from discord.app_commands import Choice

from bot.engine.rules import Rules
from bot.i18n import N_
from bot.players import Level
from bot.tables.options import SWITCHES, Options
from bot.ui.deck_words import DECK_WORDS, Wording
from bot.ui.formatter import Formatter

PRESETS: Wording = {
    "classic": (N_("Classic rules"), N_("No house rules.")),
    "strict": (N_("Strict rules"), N_("You must play if you can, and a forgotten UNO always costs 2 cards.")),
    "party": (N_("Party rules"), N_("Stacking, 7-0, jump-in and draw to match.")),
}
CHOICES: dict[str, Wording] = {
    "mode": {
        "classic": (
            N_("Each for themselves"),
            N_("Go out to score the others’ cards. First to the target wins."),
        ),
        "pairs": (N_("Pairs"), N_("For 4, 6, 8 or 10. When either partner goes out, both score.")),
        "elimination": (
            N_("Elimination"),
            N_("Your leftover cards count against you. At the target you are out."),
        ),
    },
    "wild_four": {
        "traditional": (
            N_("Traditional +4"),
            N_("Honest with no other card to play, on a special card, or if you hold the top number."),
        ),
        "official": (N_("Official +4"), N_("Honest only if you hold no card of the current colour.")),
        "free": (N_("Free +4"), N_("Play it whenever you like. Nobody can challenge.")),
    },
    "stacking": {
        "off": (N_("No stacking"), N_("Cards owed cannot be passed on.")),
        "same": (
            N_("Stack the same card"),
            N_("Answer +2 with +2, or +4 with +4. The next player owes the sum."),
        ),
        "any": (
            N_("Stack +2 and +4"),
            N_("Answer a +2 with +2 or +4, and a +4 with +4 or a +2 of its colour."),
        ),
    },
    "uno_call": {
        "caught": (
            N_("UNO: catch who forgets"),
            N_("Forget to call, and you draw 2 if someone catches you."),
        ),
        "automatic": (N_("UNO: automatic penalty"), N_("Forget to call for 4 seconds, and you draw 2.")),
        "off": (N_("UNO: no call"), N_("Nobody has to call UNO.")),
    },
}
HOUSE_RULES: Wording = {
    "seven_zero": (N_("7-0"), N_("A 7 swaps your hand with someone’s. A 0 passes every hand on.")),
    "jump_in": (N_("Jump-in"), N_("Play the twin of the top card out of turn. Play goes on from you.")),
    "draw_to_match": (N_("Draw to match"), N_("A draw goes on until a playable card comes.")),
    "forced_play": (N_("Forced play"), N_("You may not draw while you can play a coloured card.")),
    "multiples": (N_("Several of a number"), N_("After a number card, go on with others of that number.")),
    "play_on": (
        N_("Play on for places"),
        N_("In a match of one hand, the others play on for second and third."),
    ),
    "advice": (N_("Penalty for advice"), N_("Tell someone what to play, and a vote can give you 4 cards.")),
}
PLAY_ON_IGNORED = N_(
    "**Play on for places** does not apply: it needs one hand of the standard deck, each for themselves."
)
TABLE: Wording = {
    "closed": (N_("Closed"), N_("Nobody joins once it has begun.")),
    "friendly": (N_("Friendly"), N_("It counts for no board, race or rating.")),
}
LEVELS: dict[Level, tuple[str, str]] = {
    "easy": (N_("Easy"), N_("Plays loosely, and sometimes forgets UNO.")),
    "normal": (N_("Normal"), N_("Plays a sound game.")),
    "hard": (N_("Hard"), N_("Remembers the cards, and reads your draws.")),
}


def choices(rules: Rules) -> dict[str, Wording]:
    """Those that this deck leaves to the table."""
    worded = CHOICES | DECK_WORDS[rules.deck].choices
    worded["mode"] = {mode: words for mode, words in CHOICES["mode"].items() if mode in rules.cards.modes}
    return {key: each for key, each in worded.items() if key not in rules.cards.ignores and len(each) > 1}


def chosen(rules: Rules, key: str) -> str:
    return rules.honesty if key == "wild_four" else str(getattr(rules, key))


def house_rules(rules: Rules) -> Wording:
    """Those to offer with this deck. The choice of `play_on` is kept, even where it does not apply."""
    ignored = {*rules.cards.ignores} - {"play_on"}
    return {name: words for name, words in HOUSE_RULES.items() if name not in ignored}


def hand_size(fmt: Formatter, cards: int) -> str:
    return fmt.plural("{n} card each", "{n} cards each", cards)


def length(fmt: Formatter, options: Options) -> str:
    rules = options.rules
    if options.minutes:
        return fmt.plural("{n} minute", "{n} minutes", options.minutes)
    if options.hands:
        return fmt.plural("{n} hand", "{n} hands", options.hands)
    if rules.mode == "elimination" and rules.target:
        return fmt.plural("Out at {n} point", "Out at {n} points", rules.target)
    return target(fmt, rules.target)


def target(fmt: Formatter, points: int) -> str:
    if points == 0:
        return fmt.say("One hand")
    return fmt.plural("To {n} point", "To {n} points", points)


def aim(fmt: Formatter, options: Options) -> str:
    """What the totals are for."""
    if options.rules.mode == "elimination":
        return (
            fmt.say("out at {target}", target=options.rules.target)
            if options.rules.target
            else fmt.say("lowest wins")
        )
    return (
        fmt.say("first to {target}", target=options.rules.target)
        if options.rules.target
        else fmt.say("highest wins")
    )


def timer(fmt: Formatter, seconds: int) -> str:
    if seconds % 3600 == 0:
        return fmt.plural("{n} hour a turn", "{n} hours a turn", seconds // 3600)
    if seconds % 60 == 0:
        return fmt.plural("{n} minute a turn", "{n} minutes a turn", seconds // 60)
    return fmt.plural("{n} second a turn", "{n} seconds a turn", seconds)


def switched_on(options: Options) -> list[str]:
    return [name for name in SWITCHES if getattr(options.rules, name)] + ["advice"] * options.advice


def table_switches(options: Options) -> list[str]:
    return ["closed"] * options.closed + ["friendly"] * (not options.ranked)


def kind(fmt: Formatter, options: Options) -> list[str]:
    """Its deck and its mode, unless they are the usual ones, and its length."""
    rules, usual = options.rules, Rules()
    deck = [] if rules.deck == usual.deck else [DECK_WORDS[rules.deck].name]
    mode = [] if rules.mode == usual.mode else [CHOICES["mode"][rules.mode][0]]
    return [*map(fmt.say, deck + mode), length(fmt, options)]


def summary(fmt: Formatter, options: Options) -> str:
    """The rules in a line. One that is chosen but does not apply is left out: see `not_applied`."""
    rules = options.in_force
    parts = kind(fmt, options)
    if options.preset:
        parts.append(fmt.say(PRESETS[options.preset][0]))
    if options.preset != "classic":
        for key, wording in choices(rules).items():
            if key != "mode" and getattr(rules, key) != getattr(Rules(), key):
                parts.append(fmt.say(wording[chosen(rules, key)][0]))
        parts += [fmt.say(HOUSE_RULES[name][0]) for name in SWITCHES if getattr(rules, name)]
    if rules.hand_size != Rules().hand_size:
        parts.append(hand_size(fmt, rules.hand_size))
    if not options.advice:
        parts.append(fmt.say("Advice allowed"))
    parts += [fmt.say(TABLE[name][0]) for name in table_switches(options)]
    return " · ".join([*parts, timer(fmt, options.timer)])


def not_applied(fmt: Formatter, options: Options) -> str:
    """A line to go under the `summary`, if a rule that was chosen does not apply."""
    return fmt.say(PLAY_ON_IGNORED) if options.play_on_ignored else ""


DECK_CHOICES = [Choice(name=words.name, value=str(deck)) for deck, words in DECK_WORDS.items()]
LEVEL_CHOICES = [Choice(name=name, value=str(level)) for level, (name, _) in LEVELS.items()]
