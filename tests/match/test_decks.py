"""Flip and No Mercy, as their players meet them."""

import json
import re

import pytest

from bot.engine.decks import DECKS
from bot.tables.view import seen_by
from cogs.match.screens.hand import Extras
from cogs.match.screens.hand import hand as hand_screen
from tests.club.past import attached
from tests.club.playing import play_out
from tests.club.spy import Spy
from tests.hosting.cli.shell import uno_bot

FLIP, MERCY = {"deck": "flip"}, {"deck": "no_mercy"}
FLIP_DRAW = "Y1/PE Y2/T1 Y3/V1 Y4/VF Y5/V9 Y6/OE Y7/O2 Y8/P1"


def cards(count, colours="GB", digits="1234689"):
    """That many plain cards of No Mercy."""
    return " ".join([colour + digit for colour in colours for digit in digits for _ in range(2)][:count])


async def flip(club, hands, top="R9/V5", options=None, **position):
    return await club.deal(hands, top, options=FLIP | (options or {}), **{"draw": FLIP_DRAW} | position)


def offered(shown):
    return [option["label"] for menu in shown.menus for option in menu.get("options", ())]


async def test_the_lobby_fits_its_options_to_the_deck(club):
    ann = club.person()
    await ann.run("uno start", mode="pairs", computers=1, level="hard")
    menus = await ann.tap("Rules", club.lobby)
    await ann.choose("Party rules", menus)
    await ann.choose("No Mercy deck", club.lobby)
    assert "No Mercy deck · To 1000 points · Party rules · Jump-in · 1 minute" in club.lobby
    assert "At most 6, each for themselves" in club.lobby and "Players: 2 of 6" in club.lobby
    assert "Chip · Hard" in club.lobby and "Normal" not in club.lobby
    menus = await ann.tap("More", await ann.tap("Rules", club.lobby))
    assert not {"Pairs", "Official +4", "No stacking", "7-0", "Draw to match"} & set(offered(menus))

    menus = await ann.tap("More", await ann.choose("Flip deck", menus))
    assert "Flip deck · To 500 points · Jump-in" in club.lobby
    assert {"Pairs", "With challenges", "Stack +1 and +2", "7-0"} <= set(offered(menus))
    assert not any("+4" in label for label in offered(menus))


async def test_no_mercy_seats_six_each_for_themselves(club):
    ann, bob = club.people(2)
    assert "only each for themselves" in await ann.run("uno start", mode="pairs", **MERCY)
    assert "at most 6" in await ann.run("uno start", computers=6, **MERCY)
    await ann.run("uno start", computers=6)
    assert "at most 6" in await ann.choose("No Mercy deck", club.lobby)
    await ann.run("uno stop")
    await club.start([ann], computers=5, **MERCY)
    full = await bob.tap("My hand", club.table)
    assert "The table was full" in full and full.button("New table").custom_id.endswith(":no_mercy:7")


async def test_a_server_can_make_a_deck_its_default(club):
    admin = club.person(manage_guild=True)
    await admin.choose("No Mercy deck", await admin.run("uno-admin settings"))
    assert "At 25 cards you are out" in await admin.run("uno rules")
    rules = await admin.run("uno rules")
    assert "Colour Roulette" in rules and "Challenge" not in rules and "and play that card" in rules
    assert "No Mercy deck · To 1000 points" in await admin.run("uno start")
    await admin.run("uno stop")
    assert "# To 500 points · Classic rules" in await admin.run("uno start", deck="standard")


async def test_a_flip_is_plain_on_the_table_and_in_every_hand(club):
    ann, bob = await flip(club, ["RF/P8 G1/O5 G2/TE", "B1/VE B2/P6"], discard="B3/T2")
    assert "Light side" in club.table and "Next back: [PE]" in club.table
    await ann.tap("RF")
    for shown in (club.table, ann.hand, bob.hand):
        assert "Flip!" in shown
    assert "Dark side" in club.table and "[T2] Teal 2" in bob.hand
    assert ann.hand.cards == ["TE", "O5"] and "Your cards have turned over" in bob.hand
    await club.restart()
    assert (await bob.tap("My hand", club.table)).cards == ["P6", "VE"]


async def test_a_flip_that_uncovers_a_wild_asks_its_player_for_a_dark_colour(club):
    ann, bob = await flip(club, ["RF/P8 G1/O5 G2/TE", "B1/VE B2/P6"], discard="RS/W")
    assert (await ann.tap("RF")).labels[:4] == ["Pink", "Teal", "Orange", "Purple"]
    await ann.tap("Pink")
    assert bob.hand.playable == ["P6"]


async def test_backs_stay_current_until_hidden_and_never_show_ones_own(club):
    ann, bob = await flip(club, ["R1/P3 G1/O5 G2/TE", "B1/VE B2/P6"])
    assert "[VE]" not in ann.hand
    assert "Bob: [P6] [VE]" in await ann.tap("Backs") and "Ann: [P3] [TE] [O5]" in await bob.tap("Backs")
    await ann.tap("R1")
    assert "Ann: [TE] [O5]" in bob.hand
    assert not re.search("O5|TE", json.dumps(ann.hand.parts)) and "[O5]" not in club.table
    assert "Ann: [TE]" not in await bob.tap("Hide backs")


async def test_the_spy_notices_a_players_own_backs(club):
    ann, bob = await flip(club, ["R1/P3 G1/O5", "B1/VE B2/P6"])
    spy = Spy(club)
    spy._learn(club.match())
    fmt = club.env.bot.choices.formatter("en")
    screen = hand_screen(fmt, seen_by(club.match(), bob.id), Extras(backs=True))
    await club.inside(club.live.messages(club.live_table()).hands[ann.id].outlet.post(screen, "leak"))
    spy.check()
    assert [hidden for *_, hidden in spy.leaks] == [{"B1", "B2", "P3", "O5"}]


async def test_a_wild_draw_colour_is_challenged_in_its_own_words(club):
    ann, bob = await flip(club, ["R3/WC R1/V2 G1/O5", "B1/VE B2/P6"], side="dark")
    assert "Your Wild Draw Colour would be a bluff" in ann.hand
    await ann.tap("WC")
    await ann.tap("Teal")
    assert "Cards owed until [T] **Teal**" in club.table and "you draw 2 more" in bob.hand
    assert "Ann held the colour" in await bob.tap("Challenge")
    assert "Your penalty:** [PE] [T1]" in ann.hand


async def test_a_last_flip_is_named_as_played_and_scored_on_the_new_side(club):
    ann, _ = await flip(club, ["RF/P8", "B1/VE R3/WC"])
    await ann.tap("RF")
    record = club.public("wins hand 1")
    assert "Last card: [RF] Red Flip" in record and "Bob: [VE] [WC] = **90**" in record


async def test_a_computer_jumps_in_with_the_same_up_face(open_club):
    async with open_club(pace=1) as club:
        options = {"computers": 1, "level": "hard"}
        ann, *_ = await flip(club, ["R1/P3", "R1/V2", "B1/VE"], options=options, choose=["Jump-in"])
        await club.arrange(["B1/VE G1/O5", "R1/V2", "B2/P6"], "R1/P3", draw=FLIP_DRAW)
        await club.wait(3)
        assert "Chip wins hand 1" in club.public("wins hand 1") and ann.latest


async def test_a_stack_grows_and_says_what_answers_it(club):
    ann, bob, cat = await club.deal(["RD4 G1 G2", "BD4 W6 BD G3", "GD G4"], "R9", options=MERCY)
    await ann.tap("RD4")
    assert "with a +4 or more, of any colour" in bob.hand and bob.hand.playable == ["BD4", "W6"]
    assert "4 cards owed" in club.table
    await bob.tap("BD4")
    assert "+8 for you!" in cat.hand and "Only +4 or more answers it" in cat.hand
    assert "Cat drew 8!" in club.table and "**10** Cat" in club.table


async def test_with_two_players_the_hand_warns_that_a_reverse_four_comes_back(club):
    ann, _ = await club.deal(["WR4 G1 G2", "B1 B2"], "R9", options=MERCY)
    assert "⚠️ With two players, a Wild Reverse +4 hits whoever plays it" in ann.hand
    await ann.tap("WR4")
    hand = await ann.tap("Blue")
    assert "+4 for you!" in hand and "With two players, it hits you" in hand
    await club.arrange(["WR4", "B1 B2"], "R9")
    assert "hits whoever plays it" not in ann.hand


async def test_a_roulette_is_drawn_in_view_of_all(club):
    ann, bob = await club.deal(["WX G1 G2", "B1 B2"], "R9", draw="Y1 W6 B5 Y2", options=MERCY)
    await ann.tap("WX")
    assert "You draw until it comes" in bob.hand
    await bob.tap("Blue")
    assert "Bob drew until [B] **Blue**: [Y1] [B5] [W6]" in club.table


async def test_a_drawn_card_must_be_played_and_a_discard_all_reminds_of_uno(club):
    ann, bob = await club.deal(["G1 G2", "RA R1 R2 B3"], "R9", draw="Y1 R4", options=MERCY)
    assert "draw until a card fits" in ann.hand
    hand = await ann.tap("Draw")
    assert "You must play [R4] Red 4" in hand and "Pass" not in hand.labels
    await ann.tap("R4")
    assert "would leave you one card" in bob.hand
    await bob.tap("UNO!")
    await bob.tap("RA")
    assert "Bob also discarded [R1] [R2]" in club.table
    assert "Nobody can be caught" in await ann.tap("Catch!")


async def test_a_knocked_out_player_watches_and_is_dealt_in_again(club):
    ann, bob, cat = await club.deal(["RD R1", cards(23), "R2 R3"], "R9", options=MERCY)
    assert "🔥 **23/25** Bob" in club.table and "🔥 **23/25**" in bob.hand
    await ann.tap("UNO!")
    await ann.tap("RD")
    await club.restart()
    assert "You are knocked out" in await bob.tap("My hand", club.table)
    assert "💀 Bob" in club.table and "From the next deal" not in club.table
    await cat.tap("My hand", club.table)
    await cat.tap("UNO!")
    await cat.tap("R2")
    await ann.tap("R1", await ann.tap("My hand", club.table))
    record = club.public("wins hand 1")
    assert "Ann wins hand 1 · +253" in record and "Bob was knocked out: **250**" in record
    assert "Server race: Ann +3 (3/500)" in record and "only cards held" in record
    assert len(bob.hand.cards) >= 7


async def test_someone_knocked_out_can_leave_and_a_vote_on_their_advice_lapses(club):
    ann, bob, cat, _ = await club.deal(["RD R1 R4", cards(23), "R2 R3", "R6"], "R9", options=MERCY)
    await cat.run("uno advice", player=bob)
    await ann.tap("RD")
    assert club.match().votes == ()
    await bob.leave()
    assert "Bob left the match" in club.table and "Knocked out of" not in club.table
    assert "You left in the middle of a hand" in await bob.tap("My hand", club.table)


async def test_the_last_player_in_wins_the_hand(club):
    ann, _ = await club.deal(["RD R1 R4", cards(23)], "R9", options=MERCY)
    await ann.tap("RD")
    record = club.public("wins hand 1")
    assert "Ann wins hand 1 · +250" in record and "Everyone else was knocked out" in record
    assert "Last card" not in record and "Server race" not in record


@pytest.mark.parametrize("deck", ["flip", "no_mercy"])
async def test_a_hand_credits_at_most_250(club, deck):
    dealt = DECKS[deck]["light"]
    wilds = [card for card in dealt.cards if card in dealt.wilds][:8]
    top, last = [card for card in dealt.cards if dealt.up(card) == "R5"]
    hands = [last, " ".join(wilds[:5]), " ".join(wilds[5:])]
    ann, *_ = await club.deal(hands, top, draw="", options={"deck": deck, "hands": 1})
    await ann.tap("R5")
    record = club.public("wins hand 1")
    assert f"· +{dealt.points(wilds)}" in record and dealt.points(wilds) > 250
    assert "Server race: Ann +250 (250/500)" in record and "at most 250 a hand" in record
    assert "250 in the standings" in await ann.tap("Hands", await ann.run("uno history"))


async def test_someone_knocked_out_is_placed_below_a_survivor_with_any_cards(club):
    hands = ["RD R1", cards(23), "WX WX WX WX WR4 WR4 RA"]
    ann, _, cat = await club.deal(hands, "R9", options=MERCY | {"hands": 1}, choose=["UNO: no call"])
    await ann.tap("RD")
    await cat.tap("RA")
    await ann.tap("R1")
    assert re.findall(r"^`\d\.` `.*` \W*(\w+)", club.public("Rematch").text, re.MULTILINE) == [
        "Ann",
        "Cat",
        "Bob",
    ]


async def test_at_24_cards_the_hand_says_what_a_draw_does(club):
    ann, _, cat = await club.deal([cards(24), "R1", "R2"], "R5", options=MERCY)
    assert "the next card knocks you out" in ann.hand
    await ann.tap("Draw")
    await cat.leave()
    assert "Everyone else was knocked out, or gone" in club.public("wins hand 1")


async def test_cards_taken_before_a_flip_are_still_told_with_the_backs_open(club):
    ann, bob, cat = await flip(club, ["RD1/P3 G1/O5 G2/TE", "B1/VE B2/P6", "RF/P8 Y7/V6 B3/V8"])
    await bob.tap("Backs")
    await ann.tap("RD1")
    await cat.tap("RF")
    assert "Bob drew 1 card" in bob.hand


async def test_skip_everyone_takes_the_others_last_turns(club):
    options = MERCY | {"minutes": 2}
    ann, _ = await club.deal(["RE R1 R2", "B9 B8"], "R9", options=options, choose=["5 minutes a turn"])
    await club.wait(121)
    await ann.tap("RE")
    assert "Ann wins hand 1" in club.public("Time was up")


@pytest.mark.parametrize("deck", ["flip", "no_mercy"])
@pytest.mark.slow
async def test_a_whole_match_with_a_restart_leaks_nothing_and_goes_into_the_history(club, deck, tmp_path):
    spy = Spy(club)
    people = await club.start(3, deck=deck, hands=2, choose=["Party rules"])
    turns = 0

    async def after_turn(person, card):
        nonlocal turns
        turns += 1
        spy.check()
        if turns == 9:
            await club.restart(down=60)
            spy.restarted()
            for someone in people:
                await someone.tap("My hand", club.table)
        if turns % 5 == 0 and person.hand and "Backs" in person.hand.labels:
            await person.tap("Backs")

    assert "wins the match!" in await play_out(club, people, after_turn=after_turn)
    assert spy.leaks == [] and spy.checked > turns

    ann, record = people[0], club.public("wins hand 2")
    winner = next(person for person in people if f"{person.name} wins hand 2" in record)
    assert "Best hand" in await winner.run("uno stats")
    hands = await ann.tap("Hands", await ann.run("uno history"))
    assert len(re.findall(r"rating [+-]\d+", hands.text)) == 3
    past = await ann.choose("Hand 2", hands)
    worth = re.compile(r"^\w+(?::| was knocked).* \*\*\d+\*\*$", re.MULTILINE)
    assert sorted(worth.findall(past.text)) == sorted(worth.findall(record.text)) != []
    name, data = attached(club, await ann.tap("Hands as a file", hands))
    (tmp_path / name).write_bytes(data)
    replayed = [json.loads(line) for line in (await uno_bot(tmp_path, "replay", name)).out.splitlines()]
    assert [hand["refused"] for hand in replayed] == [[], []]
    totals = re.findall(r"^` *(\d+)` ", record.text, re.MULTILINE)
    assert sorted(replayed[-1]["scores"]) == sorted(map(int, totals))
