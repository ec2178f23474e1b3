"""What `multiples`, `play_on` and `hand_size` do that a replay's result does not show."""

import json
import random

import msgspec
import pytest

from bot.engine.deal import lay_out
from bot.engine.decks import DECKS
from bot.engine.events import Event
from bot.engine.legal import foul
from bot.engine.moves import Foul, parse_move
from bot.engine.position import BadPosition
from bot.engine.rules import Rules
from bot.engine.view import view
from bot.hosting.cli.commands import main
from tests.engine.playing import played, result_of


@pytest.mark.parametrize("deck", DECKS)
@pytest.mark.parametrize("size", [3, 10])
def test_the_fullest_table_is_dealt_hands_of_the_size_chosen(deck, size):
    rules = Rules(deck=deck, hand_size=size)
    hand = lay_out(rules, (0,) * rules.cards.max_players, 0, random.Random(0).shuffle)
    assert {len(cards) for cards in hand.cards} == {size}
    assert hand.has_whole_deck()


@pytest.mark.parametrize("size", [2, 11, 7.5, "7", True])
def test_a_replay_checks_the_size_of_a_hand(size):
    with pytest.raises(BadPosition, match="hand_size"):
        result_of(["R1", "G1"], "R9", rules={"hand_size": size})


def test_everyone_sees_that_a_run_is_open_and_the_card_that_it_was_ended_on():
    position = ["R5 G5 B1", "Y1"], "R9", "0 play R5"
    hand, _ = played(*position, rules={"multiples": True})
    assert (view(hand).in_run, view(hand).deciding) == (True, False)
    assert {foul(hand, parse_move(move)) for move in ("0 draw", "0 play B1")} == {Foul.SAME_NUMBER_ONLY}
    hand, history = played(*position, "0 pass", rules={"multiples": True})
    assert (view(hand).in_run, history[-1]) == (False, Event("pass", 0, "R5"))


def test_each_player_who_goes_out_has_an_event_with_their_place():
    rules = {"play_on": True, "target": 0}
    hand, history = played(["B1", "R1", "R2"], "R9", "1 play R1", "2 play R2", turn=1, rules=rules)
    told = [(event.kind, event.seat, event.count) for event in history if event.kind != "play"]
    assert told == [("out", 1, 1), ("out", 2, 2), ("win", 1, 0)]
    assert (view(hand).out, view(hand).counts) == ((1, 2), (1, None, None))


def test_with_the_rules_off_nothing_of_them_is_saved_or_printed():
    hand, history = played(["R5 G5", "Y1"], "R9", "0 play R5")
    saved = json.loads(msgspec.json.encode(hand))
    assert (saved["rules"], saved.keys() & {"in_run", "out"}) == ({}, set())
    assert msgspec.json.encode(history) == b'[["play",0,"R5","R",0,[],null,null,[]]]'
    assert "out" not in result_of(["R5", "Y1"], "R9", "0 play R5")


def test_each_rule_changes_a_simulation(capsys):
    def moves(*flags):
        assert main(["simulate", "--players", "rule,random,random", "--hands", "20", "--json", *flags]) == 0
        return json.loads(capsys.readouterr().out)["moves"]

    assert moves("--hand-size", "3") < moves() < moves("--play-on")
    assert moves("--multiples") != moves()


@pytest.mark.parametrize("size", ["2", "11"])
def test_a_simulation_refuses_a_hand_of_another_size(capsys, size):
    assert main(["simulate", "--hand-size", size]) == 2
    assert "--hand-size must be from 3 to 10" in capsys.readouterr().err
