"""What a host can choose: the rules, and the table's own options."""

from collections.abc import Sequence
from typing import cast

import msgspec
from msgspec import Struct
from msgspec.structs import asdict, replace

from bot.engine.decks import DECKS, DeckName
from bot.engine.rules import MAX_HAND_SIZE, MAX_TARGET, MIN_HAND_SIZE, Mode, Rules
from bot.tables.refusals import Refusal, Why

SHORTEST_TIMER, LONGEST_TIMER, LONGEST_THREAD_TIMER = 15, 5 * 60, 24 * 3600
MOST_HANDS, FEWEST_MINUTES, MOST_MINUTES = 50, 2, 120
SWITCHES = ("seven_zero", "jump_in", "draw_to_match", "forced_play", "multiples", "play_on")
PRESETS = {
    "classic": Rules(),
    "strict": Rules(forced_play=True, uno_call="automatic"),
    "party": Rules(stacking="any", seven_zero=True, jump_in=True, draw_to_match=True),
}
_LENGTHS = {"target": (0, MAX_TARGET), "hands": (1, MOST_HANDS), "minutes": (FEWEST_MINUTES, MOST_MINUTES)}


class Options(Struct, frozen=True, omit_defaults=True):
    """All that is chosen for a match. A server's defaults are one of these too."""

    rules: Rules = Rules()  # as chosen; see `in_force`
    timer: int = 60
    advice: bool = True
    # With either of these the rules have no target.
    hands: int = 0
    minutes: int = 0
    closed: bool = False  # nobody joins once it has begun
    ranked: bool = True

    @property
    def hand_limit(self) -> int:
        """0 if it is played to points or by the clock."""
        return 0 if self.rules.target or self.minutes else self.hands or 1

    @property
    def plays_for_places(self) -> bool:
        """Whether `play_on` is chosen and applies: one hand of the standard deck, each for themselves."""
        return self.rules.plays_for_places and self.hand_limit == 1

    @property
    def play_on_ignored(self) -> bool:
        """Whether `play_on` is chosen, but does not apply to this length, mode or deck."""
        return self.rules.play_on and not self.plays_for_places

    @property
    def in_force(self) -> Rules:
        """The rules that are dealt. The engine would take every hand with no target for the only one."""
        return replace(self.rules, play_on=False) if self.play_on_ignored else self.rules

    @property
    def preset(self) -> str | None:
        return next((name for name in PRESETS if _preset(name, self.rules) == self.rules), None)


def longest_timer(thread: bool) -> int:
    return LONGEST_THREAD_TIMER if thread else LONGEST_TIMER


def with_length(
    options: Options, target: int | None = None, hands: int | None = None, minutes: int | None = None
) -> Options:
    """With none of them given, the length stays."""
    given = sum(part is not None for part in (target, hands, minutes))
    if given > 1:
        raise Refusal(Why.ONE_LENGTH)
    if not given:
        return options
    rules = replace(options.rules, target=target or 0)
    return replace(options, rules=rules, hands=0 if hands == 1 else hands or 0, minutes=minutes or 0)


def with_deck(options: Options, deck: DeckName) -> Options:
    """A mode that the deck forbids gives way to it, and one deck's usual target becomes the other's."""
    old, rules = options.rules, replace(options.rules, deck=deck)
    mode = old.mode if old.mode in rules.cards.modes else Rules().mode
    target = rules.cards.target if old.target == old.cards.target else old.target
    return replace(options, rules=_for_deck(replace(rules, mode=mode, target=target)))


def with_mode(options: Options, mode: Mode) -> Options:
    if mode not in options.rules.cards.modes:
        raise Refusal(Why.MODE_NOT_FOR_DECK)
    return replace(options, rules=replace(options.rules, mode=mode))


def with_hand_size(options: Options, cards: int | None) -> Options:
    """With None, the size stays."""
    if cards is None:
        return options
    if not MIN_HAND_SIZE <= cards <= MAX_HAND_SIZE:
        raise Refusal(Why.BAD_OPTION)
    return replace(options, rules=replace(options.rules, hand_size=cards))


def adjusted(options: Options, setting: str, values: Sequence[str], *, thread: bool) -> Options:
    """The options after a choice from one menu."""
    rules = options.rules
    match setting, values:
        case "preset", [name] if name in PRESETS:
            return replace(options, rules=_preset(name, rules))
        case "deck", [name] if name in DECKS:
            return with_deck(options, cast(DeckName, name))
        case "switches", _:
            rules = replace(rules, **{switch: switch in values for switch in SWITCHES})
            return replace(options, rules=_for_deck(rules), advice="advice" in values)
        case "timer", [seconds]:
            return replace(
                options, timer=_number(seconds, SHORTEST_TIMER, longest_timer(thread), Why.BAD_OPTION)
            )
        case "hand_size", [cards]:
            return with_hand_size(options, _number(cards, MIN_HAND_SIZE, MAX_HAND_SIZE, Why.BAD_OPTION))
        case "target", [points]:
            return with_length(options, _number(points, 0, MAX_TARGET, Why.BAD_TARGET))
        case "length", [choice] if (kind := choice.partition(" ")[0]) in _LENGTHS:
            number = _number(choice.removeprefix(kind), *_LENGTHS[kind], Why.BAD_OPTION)
            return with_length(options, **{kind: number})
        case "table", _:
            return replace(options, closed="closed" in values, ranked="friendly" not in values)
        case "mode" | "wild_four" | "stacking" | "uno_call", [value]:
            try:
                rules = msgspec.convert(asdict(rules) | {setting: value}, Rules)
            except msgspec.ValidationError:
                raise Refusal(Why.BAD_OPTION) from None
            return with_mode(replace(options, rules=_for_deck(rules)), rules.mode)
    raise Refusal(Why.BAD_OPTION)


def _preset(name: str, rules: Rules) -> Rules:
    kept = {field: getattr(rules, field) for field in ("mode", "target", "deck", "hand_size")}
    return _for_deck(replace(PRESETS[name], **kept))


def _for_deck(rules: Rules) -> Rules:
    """Without the choices that make no difference with this deck, so that no screen names them.

    `play_on` stays as it was chosen, since the lobby says where it does not apply.
    """
    plain = Rules(deck=rules.deck)
    idle = [*rules.cards.ignores, *["wild_four"] * (rules.honesty == plain.honesty)]
    return replace(rules, **{name: getattr(plain, name) for name in idle if name != "play_on"})


def _number(text: str, least: int, most: int, otherwise: Why) -> int:
    text = text.strip()
    if not (text.isdecimal() and len(text) < 10 and least <= int(text) <= most):
        raise Refusal(otherwise)
    return int(text)
