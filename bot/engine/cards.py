"""Cards and colours are strings, as they are stored and written. A `Deck` says what they mean."""

from collections.abc import Callable

Card = str
Colour = str
Cards = tuple[Card, ...]
Shuffle = Callable[[list[Card]], None]
