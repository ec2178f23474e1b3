"""`/uno history`, a match's hands as a file, and `/uno-admin export`."""

import csv
import io
import json
import random
import re
import zipfile

import pytest

from bot.storage import ExportRow, Figures
from bot.ui.export import standings_file
from bot.ui.formatter import Formatter
from tests.cli.shell import uno_bot
from tests.play.past import WORTH_100, attached, single_hand, stored_wins, win


def sheet(data):
    assert data.startswith(b"\xef\xbb\xbf")
    return list(csv.DictReader(io.StringIO(data.decode("utf-8-sig"), newline="")))


def member(name, number=1):
    return ExportRow(number, name, 0, 0, 0, 0, 0, None, True, Figures(), Figures())


async def test_a_match_and_a_race_each_open_to_their_hands(club):
    ann, bob = people = await club.start(2)
    for _ in range(8):
        await win(club, people, bob, "B7")
    assert "No match has ended" in await ann.run("uno history")
    await win(club, people, ann, "W W W W W4 W4 W4 W4 BS BS GS GS YS")

    listed = await ann.run("uno history")
    assert "Ann won the match" in listed
    assert "To 500 points · 9 hands played" in listed
    first = await ann.tap("Hands", listed)
    assert first.id == listed.id
    assert "**Hand 2:** Bob went out · +7\n-# Bob 14 · Ann 0" in first
    second = await ann.tap("Next", first)
    assert re.findall(r"Hand \d+", second.text) == ["Hand 9"]
    assert "Hands 1 to 9: 0 Ann, 1 Bob" in await ann.tap("Hands as a file", second)
    assert (await ann.tap("Back", second)).text == listed.text

    races = await ann.choose("Past races", listed)
    assert "Ann won race 1" in races
    race = await ann.tap("Hands", races)
    assert "`1.` `▰▰▰▰▰ 500` **Ann**\n`2.` `▰▱▱▱▱  56` Bob" in race
    assert "Bob **+7** (14/500)" in race
    assert "Ann **+500** (500/500)" in await ann.tap("Next", race)


async def test_back_returns_to_the_page_that_was_open(club):
    ann = club.person()
    await stored_wins(club, {1001 + n: 5 for n in range(7)})
    older = await ann.tap("Next", await ann.run("uno history"))
    assert re.findall(r"Player \d won", older.text) == ["Player 2 won", "Player 1 won"]
    assert (await ann.tap("Back", await ann.tap("Hands", older))).text == older.text


async def test_the_file_replays_to_the_same_scores_reshuffles_included(club, tmp_path):
    (ann,) = await club.start(1, computers=9, mode="elimination", target=60, choose=["Party rules"])
    match = club.match().id
    await ann.leave()

    shown = await ann.tap("Hands as a file", club.public("Rematch"))

    assert shown.private
    name, data = attached(club, shown)
    (tmp_path / name).write_bytes(data)
    replayed = await uno_bot(tmp_path, "replay", name)
    report = await club.inside(club.store.history.match(club.guild.id, match))
    positions = [json.loads(line) for line in data.splitlines()]
    assert any(position.get("reshuffles") for position in positions)
    for line, position, hand in zip(replayed.out.splitlines(), positions, report.hands, strict=True):
        result = json.loads(line)
        seats = re.findall(r"(\d) (\w+)", position["name"].partition(":")[2])
        assert result["refused"] == []
        assert {who: result["scores"][int(seat)] for seat, who in seats} == {
            hand.names[player]: total for player, total in hand.totals.items()
        }
    assert "Hand 1: 0 Ann, 1 Chip, 2 Pixel" in shown
    assert "Ann" not in positions[1]["name"]


async def test_the_file_says_whose_seat_a_computer_took(club):
    ann, bob, _, _ = people = await club.start(4, target=0, mode="pairs")
    await bob.leave()
    await win(club, people, ann, "B1", "B2", "B3")
    assert "Hand 1: 0 Ann, 1 Cat, 2 Bob → Chip, 3 Dan" in await ann.tap(
        "Hands as a file", club.public("Rematch")
    )


async def test_cards_stay_secret_until_the_match_is_over_and_from_other_servers(club):
    ann, _ = people = await club.start(2)
    await win(club, people, ann, WORTH_100)
    tap = {"component_type": 2, "custom_id": f"uno:file:{club.match().id}"}

    early = await ann.send(club.table, tap)
    assert "stay secret until it is over" in early
    assert not early.message.attachments

    await club.person(manage_messages=True).run("uno stop")
    assert (await ann.send(club.public("Rematch"), tap)).message.attachments
    abroad = ann.at(club.other_channel(other_server=True))
    await club.env.settle()
    foreign = await abroad.send(await abroad.run("uno history"), tap)
    assert "not in this server’s history" in foreign
    assert not foreign.message.attachments


async def test_the_export_keeps_ids_and_names_as_text(club):
    admin = club.person(manage_guild=True)
    assert "nothing to export" in await admin.run("uno-admin export")
    formula, zoe = people = [club.person("=1+1"), club.person('Zoë, "Z"')]
    await single_hand(club, people, formula, WORTH_100)
    await stored_wins(club, {1001: 5}, club.other_channel(other_server=True).guild)

    shown = await admin.run("uno-admin export")

    assert shown.private
    name, data = attached(club, shown)
    assert name == "uno-standings.csv"
    columns = ("id", "name", "race_points", "matches", "matches_won", "hands_with_computers")
    assert [[row[column] for column in columns] for row in sheet(data)] == [
        [f"'{formula.id}", "'=1+1", "100", "1", "1", "0"],
        [f"'{zoe.id}", 'Zoë, "Z"', "0", "1", "0", "0"],
    ]


@pytest.mark.parametrize(
    ("name", "cell"),
    [
        *((name, f"'{name}") for name in ("+1", "-2", "@A1", "＝1", "007", "1/2", "TRUE", "'tis")),
        *((name, f"'{name}") for name in ("May 5", "jan-1", "MARCH1", "#N/A")),
        ("Mario 64", "Mario 64"),
        ("\t=1+1", "'=1+1"),
        ("\u200b=1+1", "'=1+1"),
        ("a;=1+1", "a;'=1+1"),
        ("a\r\n=1", "a =1"),
        ("Ann-2", "Ann-2"),
        ("", "Former player"),
    ],
)
def test_a_spreadsheet_reads_no_name_as_a_formula_or_a_number(name, cell):
    (row,) = sheet(standings_file(Formatter("en"), [member(name)], 10_000).data)
    assert row["name"] == cell


@pytest.mark.parametrize(("limit", "whole"), [(60_000, True), (8_000, False)])
def test_an_export_over_the_limit_is_zipped_and_then_cut_short(limit, whole):
    rng = random.Random(1)
    rows = [member(f"n{rng.getrandbits(64):x}", rng.getrandbits(62)) for _ in range(1000)]
    file = standings_file(Formatter("en"), rows, limit)
    assert len(file.data) <= limit
    assert (file.kept == 1000) if whole else (200 < file.kept < 1000)
    kept = sheet(zipfile.ZipFile(io.BytesIO(file.data)).read("uno-standings.csv"))
    assert [row["name"] for row in kept] == [row.name for row in rows[: file.kept]]
