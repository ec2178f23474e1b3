"""How things are shown to one reader: in their language, with card pictures or without."""

from collections import Counter
from collections.abc import Iterable, Mapping
from functools import lru_cache
from itertools import groupby
from operator import attrgetter

from babel.lists import format_list
from discord import PartialEmoji

from bot.art import ILLUSTRATIONS, PICTURES
from bot.engine.cards import Card, Cards, Colour
from bot.engine.decks import DECKS, DeckName, Side
from bot.i18n import N_, Words
from bot.tables.public import Player, PublicMatch
from bot.ui import names

_COLOURS = {
    "R": N_("Red"),
    "Y": N_("Yellow"),
    "G": N_("Green"),
    "B": N_("Blue"),
    "P": N_("Pink"),
    "T": N_("Teal"),
    "O": N_("Orange"),
    "V": N_("Purple"),
}
_SYMBOLS = {
    "S": N_("Skip"),
    "E": N_("Skip Everyone"),
    "R": N_("Reverse"),
    "F": N_("Flip"),
    "A": N_("Discard All"),
    "D1": N_("Draw One"),
    "D": N_("Draw Two"),
    "D4": N_("Draw Four"),
    "D5": N_("Draw Five"),
}
_WILDS = {
    "wild": N_("Wild"),
    "draw": N_("Wild +{n}"),
    "draw_colour": N_("Wild Draw Colour"),
    "reverse_draw": N_("Wild Reverse +{n}"),
    "roulette": N_("Colour Roulette"),
}
# No two of a side have the same shape.
_UNICODE = dict(zip("RYGBPTOVWb", ["❤️", "🔶", "🟩", "🔵", "🌸", "🦚", "🟠", "🟪", "🌈", "🃏"], strict=True))
_STAND_INS = {
    "cards": "🃏",
    "hit": "💥",
    "challenge": "⚖️",
    "uno": "📣",
    "catch": "🚨",
    "swap": "🔀",
    "flip": "🔄",
    "knock_out": "💀",
    "out": "🏅",
    "win": "🏆",
} | {name: "🤖" for name in ILLUSTRATIONS if name.startswith("robot")}
_STANDARD = PICTURES["standard"]["light"]
_BAR = 5
_name_of, _key_of = attrgetter("name"), attrgetter("key")
# A move names some fifty cards. This has room for every card in every language and style.
_remembered = lru_cache(maxsize=8192)


class Formatter(Words):
    """Words, names and cards for one reader. `with_deck` gives one that knows another deck's cards."""

    def __init__(
        self,
        language: str,
        pictures: Mapping[str, int] | None = None,
        *,
        plain: bool = False,
        deck: DeckName = "standard",
        side: Side = "light",
    ) -> None:
        """`pictures` has the id of each application emoji, by its name."""
        super().__init__(language)
        self.plain, self._deck = plain, DECKS[deck][side]
        self._uploaded = uploaded = {} if plain or pictures is None else pictures
        # The last moves may be from before a flip, and a deck with two sides has no back of its own.
        sides = (_STANDARD, *PICTURES[deck].values(), PICTURES[deck][side])
        drawn = {face: picture for each in sides for face, picture in each.items()}
        self._pictures = {
            face: (each.emoji, uploaded[each.emoji]) for face, each in drawn.items() if each.emoji in uploaded
        }

    @_remembered
    def with_deck(self, deck: DeckName, side: Side = "light") -> "Formatter":
        """For the same reader, naming that deck's cards."""
        return type(self)(self.language, self._uploaded, plain=self.plain, deck=deck, side=side)

    def name(self, name: str, longest: int = names.LONGEST) -> str:
        return names.escaped(name, longest) if name else self.say("Former player")

    def label(self, name: str, longest: int = names.LONGEST) -> str:
        return names.bare(name, longest) if name else self.say("Former player")

    def player(self, match: PublicMatch, player: Player, longest: int = names.LONGEST) -> str:
        """A name that cannot be taken for another at that table."""
        return self.name(player.name, longest) + _tag(match, player, longest)

    def player_label(self, match: PublicMatch, player: Player, longest: int = names.LONGEST) -> str:
        return self.label(player.name, longest) + _tag(match, player, longest)

    def who(self, match: PublicMatch, player: Player, longest: int = names.LONGEST) -> str:
        name = self.player(match, player, longest)
        return f"🤖 {name}" if player.level and not self.plain else name

    def listed(self, items: Iterable[str]) -> str:
        # The bot's English is British, with no comma before "and".
        return format_list(list(items), locale="en_GB" if self.language == "en" else self.language)

    def sign(self, emoji: str, words: str) -> str:
        """Words with a decoration that a screen reader is better off without."""
        return words if self.plain else f"{emoji} {words}"

    def progress(self, score: int, target: int, digits: int) -> str:
        """A score in a column. Its bar is empty only at 0, and full only at the target."""
        if self.plain or not target:
            return f"`{score:>{digits}}`"
        filled = _BAR if score >= target else min(_BAR - 1, max(score > 0, round(_BAR * score / target)))
        return f"`{'▰' * filled}{'▱' * (_BAR - filled)} {score:>{digits}}`"

    @_remembered
    def colour_name(self, colour: Colour) -> str:
        return self.say(_COLOURS[colour])

    @_remembered
    def face_name(self, card: Card) -> str:
        """What a card is, leaving out its colour."""
        face = self._deck.face(card)
        if face.symbol is None:
            return self.say(_WILDS[face.effect], n=face.draws)
        return self.say(_SYMBOLS[face.symbol]) if face.symbol in _SYMBOLS else face.symbol

    def amount(self, card: Card) -> str:
        """What a draw card's picture says."""
        return f"+{self._deck.face(card).draws or '?'}"

    @_remembered
    def card_name(self, card: Card, named: Colour | None = None) -> str:
        if colour := self._deck.face(card).colour:
            return self.say("{colour} {face}", colour=self.colour_name(colour), face=self.face_name(card))
        return f"{self.face_name(card)} ({self.colour_name(named)})" if named else self.face_name(card)

    @_remembered
    def card_label(self, card: Card) -> str:
        """Short where the picture tells the colour, so that a hand fits a phone."""
        if card not in self._pictures:
            return self.card_name(card)
        face = self._deck.face(card)
        return self.amount(card) if face.draws or face.bluffable else self.face_name(card)

    @_remembered
    def colour(self, colour: Colour) -> str:
        return self.sign(self.icon(colour), f"**{self.colour_name(colour)}**")

    @_remembered
    def card(self, card: Card, named: Colour | None = None) -> str:
        return self.sign(self.icon(self._face(card, named)), self.card_name(card, named))

    def cards(self, cards: Cards, most_pictures: int = 12, between: str = "; ") -> str:
        """A picture takes over 30 of a message's 4,000 characters, so a long list is given in words."""
        ordered, face = self._deck.in_order(cards), self._deck.face
        if len(cards) <= most_pictures and all(card in self._pictures for card in cards):
            return " ".join(map(self.icon, ordered))
        groups = []
        for colour, same in groupby(Counter(ordered).items(), lambda item: face(item[0]).colour):
            faces = ", ".join(
                self.face_name(card) + copies(count).replace(" ", "\u00a0") for card, count in same
            )
            groups.append(f"**{self.colour_name(colour)}** {faces}" if colour else faces)
        return between.join(groups)

    @_remembered
    def icon(self, face: str) -> str:
        return "<:{}:{}>".format(*self._pictures[face]) if face in self._pictures else _UNICODE[face[0]]

    @_remembered
    def emoji(self, face: str) -> PartialEmoji | None:
        return None if self.plain else PartialEmoji.from_str(self.icon(face))

    @_remembered
    def large(self, card: Card, named: Colour | None) -> str | None:
        """The address of a card's picture. It is the emoji's own, so that nothing is uploaded in play."""
        picture = self._pictures.get(self._face(card, named))
        return picture and _address(picture[1])

    def picture(self, name: str) -> str:
        """One of `ILLUSTRATIONS`, for a line of text. Until it is uploaded, a Unicode emoji stands in."""
        emoji = ILLUSTRATIONS[name].emoji
        return f"<:{emoji}:{self._uploaded[emoji]}>" if emoji in self._uploaded else _STAND_INS[name]

    def picture_url(self, name: str) -> str | None:
        """The same for a thumbnail. None in plain words, and until it is uploaded."""
        uploaded = self._uploaded.get(ILLUSTRATIONS[name].emoji)
        return None if uploaded is None else _address(uploaded)

    def _face(self, card: Card, named: Colour | None) -> str:
        return f"{card}_{named}" if named and self._deck.face(card).wild else card


def copies(count: int) -> str:
    return f" ×{count}" if count > 1 else ""


def countdown(deadline: float) -> str:
    return f"<t:{round(deadline)}:R>"


def _address(emoji: int) -> str:
    return f"https://cdn.discordapp.com/emojis/{emoji}.png"


def _tag(match: PublicMatch, player: Player, longest: int) -> str:
    players = match.players
    return names.tag(tuple(map(_name_of, players)), list(map(_key_of, players)).index(player.key), longest)
