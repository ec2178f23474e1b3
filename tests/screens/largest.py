"""The largest case of every screen, for the tests of Discord's limits and for scripts/check-discord.

A feature adds its own in a file `<feature>_screens.py` here, with `largest(fmt)` or `largest(fmt, name)`.
"""

from importlib import import_module
from inspect import signature
from pathlib import Path

# Escaping doubles the first; the second takes two UTF-16 units a letter; the third needs isolating too.
WORST_NAMES = ["_" * 32, "𝓕" * 32, "\U0001e900" * 32]


def every_screen(fmt, names=WORST_NAMES):
    """Each with its title. One that shows people's names comes once for each of `names`."""
    for file in ("gallery", *sorted(path.stem for path in Path(__file__).parent.glob("*_screens.py"))):
        largest = import_module(f"tests.screens.{file}").largest
        feature = "match" if file == "gallery" else file.removesuffix("_screens")
        takes_a_name = len(signature(largest).parameters) > 1
        for screens in (largest(fmt, name) for name in names) if takes_a_name else [largest(fmt)]:
            yield from ((f"{feature}: {title}", screen) for title, screen in screens.items())
