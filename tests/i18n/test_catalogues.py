"""Every catalogue is complete and sound, and each check on it can fail."""

import zipfile
from functools import cache

import pytest
from babel import Locale
from hatchling.builders.wheel import WheelBuilder

from bot.art.lettering import drawable
from bot.i18n import LANGUAGES, Words
from bot.ui import rule_words
from bot.ui.formatter import Formatter
from cogs.standings.screens.boards import BOARDS, season_name
from tests.i18n.catalogues import FOLDER, read, started, unfinished, updated
from tests.i18n.commands import command_groups
from tests.i18n.faults import faults
from tests.i18n.source import ROOT, marked, sources
from tests.screens import gallery, standings_screens

TRANSLATED = [language for language in LANGUAGES if language != "en"]
CARDS = ("{name} drew {n} card", "{name} drew {n} cards")


def described():
    for group in command_groups():
        yield group.description
        for command in group.commands:
            yield command.description
            for parameter in command.parameters:
                yield parameter.description
                yield from (choice.name for choice in parameter.choices)


@cache
def source():
    found = marked(sources())
    menus = [rule_words.PRESETS, rule_words.HOUSE_RULES, rule_words.LEVELS, *rule_words.CHOICES.values()]
    options = [words for menu in (*menus, BOARDS) for entry in menu.values() for words in entry[-2:]]
    for message in (*options, *described()):
        found.limit(message, 100)
    return found


def text_of(language):
    return (FOLDER / f"{language}.po").read_text("utf-8")


@pytest.mark.parametrize("language", TRANSLATED)
def test_a_catalogue_has_no_fault(language):
    assert faults(read(text_of(language)), source()) == []


@pytest.mark.parametrize("language", TRANSLATED)
def test_plurals_change_form_where_the_language_does(language):
    words, rule = Words(language), Locale.parse(language).plural_form
    chosen = {(rule(n), words.plural(*CARDS, n, name="").replace(str(n), "")) for n in range(200)}
    assert len(chosen) == len({category for category, _ in chosen})
    # A Turkish noun stays singular after any number.
    assert len({text for _, text in chosen}) == (1 if language == "tr" else len(chosen))


@pytest.mark.parametrize(
    ("language", "counted"),
    [
        ("ru", ["1 раунд", "2 раунда", "5 раундов", "12 раундов", "21 раунд", "22 раунда"]),
        ("pl", ["1 runda", "2 rundy", "5 rund", "12 rund", "21 rund", "22 rundy"]),
    ],
)
def test_three_plural_forms_are_in_the_right_order(language, counted):
    assert [Words(language).plural("{n} hand", "{n} hands", n) for n in (1, 2, 5, 12, 21, 22)] == counted


@pytest.mark.parametrize(
    ("language", "three", "month"),
    [
        ("en", "A, B and C", "May 2026"),
        ("ru", "A, B и C", "Май 2026"),
        ("pl", "A, B i C", "Maj 2026"),
        ("tr", "A, B ve C", "Mayıs 2026"),
        ("id", "A, B, dan C", "Mei 2026"),
    ],
)
def test_lists_and_months_are_written_as_the_language_does(language, three, month):
    fmt = Formatter(language)
    assert (fmt.listed("ABC"), fmt.listed(["{0}"]), season_name(fmt, "2026-05")) == (three, "{0}", month)


@pytest.mark.parametrize("language", TRANSLATED)
def test_the_pictures_font_has_every_letter_of_the_language(language):
    letters = {char for char in text_of(language) if char.isalpha()} - set("ºª")  # drawn as o and a
    assert [char for letter in letters for char in (letter, letter.upper()) if drawable(char) != char] == []


def test_the_wheel_holds_a_catalogue_for_each_language_and_no_other(tmp_path):
    (wheel,) = WheelBuilder(str(ROOT)).build(directory=str(tmp_path), versions=["standard"])
    with zipfile.ZipFile(wheel) as packed:
        held = {name for name in packed.namelist() if name.endswith(".po")}
    assert held == {f"bot/i18n/{language}.po" for language in TRANSLATED}


def test_no_message_escapes_extraction():
    assert source().escaped == []


def test_every_description_and_every_message_on_a_screen_is_marked():
    said = set(described())

    class Listening(Formatter):
        def say(self, message, /, **values):
            said.add(message)
            return super().say(message, **values)

    gallery.largest(Listening("en"), "Ann")
    standings_screens.largest(Listening("en"))
    assert {"Play UNO", "Catch!", "Overview"} <= said
    assert said - set(source().files) == set()


def test_limits_are_known_for_labels_options_forms_and_commands():
    expected = {
        "Catch!": 80,
        "Draw {n}": 80,
        "For screen readers.": 100,
        "Plays a sound game.": 100,
        "Races won.": 100,
        "Pick your partner": 150,
        "Target": 45,
        "Points, from 0 to {most}": 45,
        "Who is to go": 100,
        "Play UNO": 100,
    }
    assert {message: source().longest.get(message) for message in expected} == expected


@pytest.mark.parametrize(
    "code",
    [
        'fmt.say(f"Hello {name}")',
        'fmt.say("Hello " + name)',
        'fmt.say("Hello {}".format(name))',
        'fmt.say("Yes" if agreed else "No")',
        'YES = N_("Yes"); fmt.say(YES if agreed else "No")',
        'fmt.say(message="Hello")',
        'fmt.plural(one, "{n} cards", n)',
        "N_(words)",
        'WORDS = "Hello"; fmt.say(WORDS)',
        'WORDS = {"a": N_("Yes"), "b": "No"}; fmt.say(WORDS[key])',
    ],
)
def test_a_message_that_escapes_is_found(code):
    assert marked({"a.py": code}).escaped == ["a.py:1"]


SAMPLE = marked(
    {
        "a.py": """
button(fmt.say("Join"), "join")
f"## {fmt.say('Tap **Join**, or type `/uno start`.')}"
fmt.plural("{name} drew {n} card", "{name} drew {n} cards", n, name=name)
"""
    }
)
SOUND = r"""# See docs/languages.md.
msgid ""
msgstr ""
"Language: it\n"
"Plural-Forms: nplurals=2; plural=(n != 1);\n"
"MIME-Version: 1.0\n"
"Content-Type: text/plain; charset=utf-8\n"
"Content-Transfer-Encoding: 8bit\n"

#: a.py
msgid "Join"
msgstr "Entra"

#: a.py
msgid "Tap **Join**, or type `/uno start`."
msgstr "Tocca **Entra** o scrivi `/uno start`."

#: a.py
msgid "{name} drew {n} card"
msgid_plural "{name} drew {n} cards"
msgstr[0] "{name} pesca {n} carta"
msgstr[1] "{name} pesca {n} carte"
"""


@pytest.mark.parametrize(
    ("old", "new", "fault"),
    [
        ('msgid "Join"\nmsgstr "Entra"', "", "missing"),
        ('msgstr "Entra"', 'msgstr ""', "missing"),
        ('msgid "Join"', '#, fuzzy\nmsgid "Join"', "fuzzy"),
        ('msgid "Join"', 'msgid "Go"\nmsgstr "Vai"\n\nmsgid "Join"', "unused"),
        ('carte"\n', 'carte"\n\n#~ msgid "Go"\n#~ msgstr "Vai"\n', "unused"),
        ("{name} pesca {n} carte", "{nome} pesca {n} carte", "placeholder differs"),
        ("{name} pesca {n} carta", "{name} pesca una carta", "placeholder differs"),
        ("{n} carte", "{n carte", "placeholder differs"),
        ("{n} carte", "{n!r} carte", "placeholder differs"),
        ('msgstr[1] "{name} pesca {n} carte"', "", "plural form missing"),
        ("nplurals=2", "nplurals=3", "plural form missing"),
        ("**Entra**", "**Entra*", "Markdown or command differs"),
        ("**Entra** ", "**Entra **", "Markdown or command differs"),
        ("scrivi `/uno start`", "scrivi `/uno inizia`", "Markdown or command differs"),
        ("scrivi `/uno start`", "scrivi /uno start", "Markdown or command differs"),
        ("{name} pesca {n} carta", "{n}. carta a {name}", "Markdown or command differs"),
        ("**Entra**", "**Unisciti**", "button or card named otherwise"),
        ("Entra", "E" * 81, "too long for Discord"),
    ],
)
def test_a_spoilt_catalogue_shows_its_fault(old, new, fault):
    assert faults(read(SOUND), SAMPLE) == []
    assert [found for found, _ in faults(read(SOUND.replace(old, new)), SAMPLE)] == [fault]


def test_an_update_changes_nothing_when_the_source_is_the_same():
    assert updated(read(SOUND), SAMPLE.files) == SOUND


def test_an_update_adds_the_new_drops_the_old_and_marks_the_reworded():
    changed = marked({"a.py": 'N_("Join"); N_("Tap **Join** or type `/uno start`."); N_("Rules")'})
    catalogue = read(SOUND)
    text = updated(catalogue, changed.files)
    assert unfinished(catalogue) == 2
    assert faults(read(text), changed) == [
        ("fuzzy", "Tap **Join** or type `/uno start`."),
        ("missing", "Rules"),
    ]
    assert "Tocca **Entra**" in text


def test_a_new_language_starts_empty_with_its_own_plural_forms():
    polish = read(updated(started("pl"), SAMPLE.files))
    assert len(polish[CARDS[0]].string) == polish.num_plurals > 2
    assert [fault for fault, _ in faults(polish, SAMPLE)] == ["missing"] * 3
