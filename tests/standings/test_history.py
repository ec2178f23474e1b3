"""`/uno history`, a match's hands as a file, and `/uno-admin export`."""

import csv
import io
import json
import random
import re
import zipfile

import openpyxl
import pytest
from openpyxl.utils.escape import unescape

from bot.storage import ExportRow, Figures
from bot.ui.formatter import Formatter
from cogs.standings.files import spreadsheets
from tests.club.past import WORTH_100, attached, board, hands_file, single_hand, stored_wins, win
from tests.club.playing import play_out
from tests.hosting.cli.shell import uno_bot


def sheet(data):
    assert data.startswith(b"\xef\xbb\xbf")
    return list(csv.DictReader(io.StringIO(data.decode("utf-8-sig"), newline="")))


def cells(data):
    return list(openpyxl.load_workbook(io.BytesIO(data)).active.iter_rows())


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
    assert "**Hand 2:** Bob won · +7\n-# Bob 14 · Ann 0" in first
    second = await ann.tap("Next", first)
    assert re.findall(r"Hand \d+", second.text) == ["Hand 7", "Hand 8", "Hand 9"]
    assert "Hands 1 to 9: 0 Ann, 1 Bob" in await ann.tap("Hands as a file", second)
    assert (await ann.tap("Back", second)).text == listed.text

    races = await ann.choose("Past races", listed)
    assert "Ann won race 1" in races
    race = await ann.tap("Hands", races)
    assert "`1.` `▰▰▰▰▰ 500` **Ann**\n`2.` `▰▱▱▱▱  56` Bob" in race
    assert "Bob **+7** (14/500)" in race
    assert "Ann **+500** (500/500)" in await ann.tap("Next", race)


async def test_a_past_hand_tells_its_winning_card_the_cards_left_and_every_total(club):
    ann, bob, cat = await club.start(3, target=100)
    await club.arrange(["R5 W", "R1 B7 BS", "R2 G3 G3"], "R9", dealer=2)
    for person, tap in ((ann, "UNO!"), (ann, "R5"), (bob, "R1"), (cat, "R2"), (ann, "W"), (ann, "Green")):
        await person.tap(tap)
    await club.arrange(["W W4", "R5", "B1"], "R9", dealer=0, scores=[33, 0, 0])
    await bob.tap("R5")

    match = await cat.tap("Hands", await cat.run("uno history"))
    first = await cat.choose("Hand 1", match)

    assert first.id == match.id
    assert first.text.startswith("**Hand 1:** Ann won · +33\nCat dealt, and 4 cards were played.")
    assert "The winning card: [W_G] Wild (Green)" in first
    assert "Bob: [B7] [BS] = **27**\nCat: [G3] [G3] = **6**" in first
    second = await cat.tap("Next", first)
    assert re.findall(r"(\d+)` (\w+)", second.text) == [("101", "Bob"), ("33", "Ann"), ("0", "Cat")]
    assert not second.button("Next").enabled
    assert (await cat.tap("Back", second)).text == match.text


@pytest.mark.slow
async def test_every_hand_of_a_long_match_opens_with_the_cards_that_were_scored(club):
    (ann,) = await club.start(1, computers=5, mode="elimination", target=60, choose=["Party rules"])
    match = club.match().id
    await play_out(club, [ann])
    report = await club.inside(club.store.history.match(club.guild.id, match))
    listed = await ann.tap("Hands", await ann.run("uno history"))
    assert report.hands and "went out" not in listed
    for hand in report.hands[:6]:
        shown = await ann.choose(f"Hand {hand.number}", listed)
        assert sum(map(int, re.findall(r"= \*\*(\d+)", shown.text))) == hand.points
        assert "The winning card" in shown and "went out" not in shown


async def test_a_leavers_cards_are_explained_where_they_make_two_figures_of_one_hand(club):
    ann, bob, cat = await club.start(3, target=0)
    await club.arrange(["R1 R2 R5", "R3 R4 W W4", "R6 R7 B7"], "R9", dealer=2)
    for person, taps in zip((ann, bob, cat) * 2, ("R1", "R3", "R6", "UNO! R2", "R4", "UNO! R7"), strict=True):
        for tap in taps.split():
            await person.tap(tap)
    await bob.leave()
    await ann.tap("R5")

    stats, match = await ann.run("uno stats"), await cat.tap("Hands", await cat.run("uno history"))

    assert "Best hand: **107**" in stats and "count a leaver’s cards too" in stats
    for shown in (match, await cat.choose("Hand 1", match)):
        assert "Ann won · +7" in shown and "107 in the standings, which count a leaver’s cards too" in shown


async def test_a_forfeit_has_no_winning_card(club):
    ann, bob = people = await club.start(2, target=0)
    await club.arrange(["R1 R2 R3 G4", "R5 R6 R7 G8"], "R9", dealer=1)
    for person, card in zip(people * 2, ("R1", "R5", "R2", "R6"), strict=True):
        await person.tap(card)
    await bob.leave()
    match = await ann.tap("Hands", await ann.run("uno history"))
    for shown in (match, await ann.choose("Hand 1", match)):
        assert "Ann won by forfeit" in shown and "went out" not in shown and "winning card" not in shown


@pytest.mark.slow
@pytest.mark.parametrize("twin", ["Ann", "ANN", "Ａｎｎ", "A\u200bnn"])
async def test_members_whose_names_look_alike_have_one_mark_each_on_every_screen(club, twin):
    ann, other, bob = people = [club.person("Ann"), club.person(twin), club.person("Bob")]
    await single_hand(club, people, other, "B1", "B2")
    await single_hand(club, people, ann, "W W W W W4 W4 W4 W4", "BS BS GS GS YS")
    listed = await bob.run("uno history")
    match = await bob.tap("Hands", listed)
    race = await bob.tap("Hands", await bob.choose("Past races", listed))
    file = await bob.tap("Hands as a file", match)

    for shown in (listed, match, race, file, await board(bob, "Rating"), await bob.run("uno standings")):
        assert set(re.findall(r" #(\d+)", shown.text)) == {str(ann.id)[-4:], str(other.id)[-4:]}, shown
        assert "Bob #" not in shown


@pytest.mark.slow
async def test_the_history_says_what_did_not_count_in_full(club):
    ann, bob = people = club.people(2, manage_guild=True)
    await ann.run("uno-admin season", guard=True)
    for _ in range(4):
        await single_hand(club, people, ann, "W W4")
    assert "Not rated" in club.public("Rematch")
    await club.start(people, hands=3, ranked=False)
    await bob.leave()

    listed = await ann.run("uno history")

    assert "Match aborted**\n-# Ann · Bob\n-# 3 hands · Friendly" in listed
    assert listed.text.count("The guard left it unrated") == 1
    third = await ann.send(listed, {"component_type": 2, "custom_id": listed.buttons[2].custom_id})
    assert "Ann won · +100" in third and "The guard let 50 count for Ann" in third
    await ann.tap("Archive the race", await ann.run("uno-admin reset"))
    race = await ann.tap("Hands", await ann.choose("Past races", await ann.run("uno history")))
    assert race.text.endswith("Ann **+50** (250/500) · cut by the guard")


async def test_back_returns_to_the_page_that_was_open(club):
    ann = club.person()
    await stored_wins(club, {1001 + n: 5 for n in range(7)}, channel=club.channel)
    older = await ann.tap("Next", await ann.run("uno history"))
    assert re.findall(r"Player \d won", older.text) == ["Player 2 won", "Player 1 won"]
    assert (await ann.tap("Back", await ann.tap("Hands", older))).text == older.text


@pytest.mark.slow
async def test_the_file_replays_to_the_same_scores_reshuffles_included(club, tmp_path):
    ann, bob = await club.start(2, computers=8, hands=3, choose=["Party rules"])
    match = club.match().id
    await ann.leave()
    await play_out(club, [bob])

    shown = await hands_file(ann)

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


@pytest.mark.slow
async def test_the_file_says_whose_seat_a_computer_took(club):
    ann, bob, _, _ = people = await club.start(4, target=0, mode="pairs")
    await bob.leave()
    await win(club, people, ann, "B1", "B2", "B3")
    assert "Hand 1: 0 Ann, 1 Cat, 2 Bob → Chip, 3 Dan" in await hands_file(ann)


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
    name, workbook = attached(club, shown, 1)
    header, first, _ = ([cell.value for cell in row] for row in cells(workbook))
    assert name == "uno-standings.xlsx" and header == list(sheet(data)[0])
    assert [first[header.index(column)] for column in columns] == [str(formula.id), "=1+1", 100, 1, 1, 0]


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
    (row,) = sheet(spreadsheets(Formatter("en"), [member(name)], 10_000)[0].data)
    assert row["name"] == cell


def test_the_workbook_has_names_as_they_are_and_as_text():
    names = ["=1+1", "{=A1}", "007", "1/2", "TRUE", "'tis", "http://a.example", "a;b", "_x0041_", "<r>&</r>"]
    rows = [member(name, 10**18 + n) for n, name in enumerate(names)]
    _, *read = cells(spreadsheets(Formatter("en"), rows, 100_000)[1].data)
    assert [(row[0].value, unescape(row[1].value)) for row in read] == [(str(r.id), r.name) for r in rows]
    assert {(cell.data_type, cell.hyperlink) for row in read for cell in row[:2]} == {("s", None)}


@pytest.mark.parametrize(("limit", "whole"), [(60_000, True), (8_000, False)])
def test_an_export_over_the_limit_is_zipped_and_then_cut_short(limit, whole):
    rng = random.Random(1)
    rows = [member(f"n{rng.getrandbits(64):x}", rng.getrandbits(62)) for _ in range(1000)]
    file, workbook = spreadsheets(Formatter("en"), rows, limit)
    assert len(workbook.data) <= limit and len(cells(workbook.data)) == workbook.kept + 1 > 10
    assert len(file.data) <= limit
    assert (file.kept == 1000) if whole else (200 < file.kept < 1000)
    kept = sheet(zipfile.ZipFile(io.BytesIO(file.data)).read("uno-standings.csv"))
    assert [row["name"] for row in kept] == [row.name for row in rows[: file.kept]]
