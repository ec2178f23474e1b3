"""Compile and load the simulators: arena/ for the standard deck, and decks/ for the others."""

import ctypes
import subprocess
import tempfile
from functools import cache
from pathlib import Path
from typing import get_args

from bot.engine.cards import Card
from bot.engine.decks import DECKS, Deck, DeckName, Effect

FEATURES, SECRETS, MAX_MOVES = 112, 32, 64


def library(optimisation: str = "-O3") -> ctypes.CDLL:
    return _compiled("arena/arena.c", optimisation)


def deck_library(name: DeckName, optimisation: str = "-O3") -> ctypes.CDLL:
    """The simulator holds one deck at a time: this loads the one named."""
    # Sums may be reordered, so that the networks' loops use vector instructions.
    loose_sums = ("-fassociative-math", "-fno-signed-zeros", "-fno-trapping-math", "-ffinite-math-only")
    simulator, sides = _compiled("decks/train.c", optimisation, *loose_sums), DECKS[name]
    light, dark = sides["light"], sides.get("dark", sides["light"])
    faces = [number for deck in (light, dark) for card in deck.cards for number in _face(deck, card)]
    simulator.load_deck(len(light.cards), light.knock_out or 0, (ctypes.c_int * len(faces))(*faces))
    return simulator


def _face(deck: Deck, card: Card) -> tuple[int, ...]:
    face = deck.face(card)
    symbols = [*"0123456789", *(each.symbol for each in deck.faces.values())]
    return (
        deck.ups(deck.cards).index(deck.up(card)),
        deck.colours.index(face.colour) if face.colour else -1,
        symbols.index(face.symbol) if face.symbol else -1,
        get_args(Effect).index(face.effect),
        face.draws,
        face.bluffable,
    )


@cache
def _compiled(source: str, *flags: str) -> ctypes.CDLL:
    with tempfile.TemporaryDirectory() as folder:
        built = f"{folder}/simulator.so"
        flags += ("-march=native", "-fno-math-errno", "-Wall", "-shared", "-fPIC")
        subprocess.run(["cc", *flags, "-o", built, Path(__file__).parent / source, "-lm"], check=True)
        return ctypes.CDLL(built)
