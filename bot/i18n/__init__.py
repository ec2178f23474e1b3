"""The bot's words in each language. See docs/languages.md."""

from functools import cache, lru_cache
from gettext import GNUTranslations, NullTranslations
from importlib.resources import files
from io import BytesIO

from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po

LANGUAGES = {
    "en": "English",
    "it": "Italiano",
    "es": "Español",
    "pt_BR": "Português do Brasil",
    "fr": "Français",
    "de": "Deutsch",
    "ru": "Русский",
    "pl": "Polski",
    "tr": "Türkçe",
    "id": "Bahasa Indonesia",
}
_BY_PREFIX = {code.partition("_")[0]: code for code in LANGUAGES}


def N_(message: str) -> str:
    """Marks a message that is translated later, by `Words.say`."""
    return message


@lru_cache
def language_for(locale: str) -> str:
    """Ours for a Discord locale such as `es-419`."""
    code = locale.replace("-", "_")
    return code if code in LANGUAGES else _BY_PREFIX.get(code.partition("_")[0], "en")


class Words:
    """Translates marked messages into one language."""

    def __init__(self, language: str) -> None:
        self.language = language
        self._catalogue = catalogue(language)
        self._translated = cache(self._catalogue.gettext)

    def say(self, message: str, /, **values: object) -> str:
        return self._translated(message).format_map(values)

    def plural(self, one: str, many: str, n: int, /, **values: object) -> str:
        return self._catalogue.ngettext(one, many, n).format(n=n, **values)


@cache
def catalogue(language: str) -> NullTranslations:
    # Compiling here takes a moment, once, and leaves no binary files to fall out of date.
    source = files(__name__) / f"{language}.po"
    if not source.is_file():
        return NullTranslations()
    compiled = BytesIO()
    write_mo(compiled, read_po(BytesIO(source.read_bytes())))
    compiled.seek(0)
    return GNUTranslations(compiled)
