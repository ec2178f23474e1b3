"""What a result says, and what it leaves out."""

from msgspec.structs import replace

from tests.club.past import attached, single_hand, win


async def test_a_result_leads_with_the_winner_and_rematch_and_one_hand_has_no_chart(club):
    people = club.people(3)
    result = await single_hand(club, people, people[0], "B1", "B2")
    kinds = [part["type"] for part in result.parts if part["type"] in (2, 10)]
    assert kinds[:2] == [10, 2] and result.text.startswith("## Ann wins the match!")
    assert result.labels == ["Rematch"] and not result.message.attachments
    assert all(person.name in result for person in people)
    assert "Rating" not in result and "played" not in result and "Head to head" not in result


async def test_two_hands_have_a_chart(club):
    ann, bob = people = await club.start(2, hands=2)
    for winner, cards in ((ann, "B9"), (bob, "B2")):
        await win(club, people, winner, cards)
        await club.wait(10)
    result = club.public("Rematch")
    name, picture = attached(club, result)
    assert name == "scores.png" and picture.startswith(b"\x89PNG")
    assert "At the end: Ann 9, Bob 2." in str(result.parts)


async def test_ties_share_a_place_and_the_next_is_skipped(club):
    people = club.people(4)
    result = await single_hand(club, people, people[0], "B1", "G1", "B9")
    assert [line[:4] for line in result.text.splitlines() if line[0] == "`"] == [
        "`1.`",
        "`2.`",
        "`2.`",
        "`4.`",
    ]


async def test_two_people_see_their_record_against_each_other(club):
    ann, bob = people = club.people(2)
    for winner in (ann, bob, ann):
        result = await single_hand(club, people, winner, "B1")
    assert "Head to head: Ann **2** – **1** Bob" in result


async def test_a_claimed_match_counts_no_cards_and_shows_no_zeros(club):
    ann, _ = await club.deal(["G1 G2", "B1 B2"], top="R9", options={"hands": 1}, draw="Y1 Y2 Y3 Y4 Y5 Y6 Y7")
    while "Claim the win" not in ann.hand.labels:
        await (ann.tap("Draw") if "Your turn" in ann.hand else club.wait(15))
    await ann.tap("Claim the win")
    result = club.public("Rematch")
    assert (
        "Ann wins" in result
        and "Bob" in result
        and not any(zero in result for zero in ("`0`", ": 0", "0 hands"))
    )


async def test_a_timed_end_says_what_won_the_hand_and_shows_the_winners_cards(club):
    people = await club.deal(["G1 G2", "B8 B7"], top="R9", options={"minutes": 2}, draw="Y1 " * 2)
    await club.inside(club.live_table().act(_time_nearly_up))
    await club.wait(2)
    for person in people:
        await person.tap("Draw")
    record = club.public("wins hand 1")
    assert "this hand went to whoever held the fewest points" in record
    assert "Ann won it holding [Y1] [G1] [G2] (4)" in record


def _time_nearly_up(match, at):
    return replace(match, clock=replace(match.clock, ends=at.now + 1, warned=True))
