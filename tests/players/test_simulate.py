import argparse
import json
import subprocess
import sys
from collections import Counter
from random import Random

import pytest

from bot import simulate
from bot.engine.rules import Rules
from bot.simulate import yardsticks
from bot.simulate.games import Simulation, play_game
from bot.simulate.report import interval, progress_bar
from tests.players.situations import seen_after


@pytest.fixture
def run(capsys):
    def run(flags):
        parser = argparse.ArgumentParser()
        simulate.add_arguments(parser)
        return simulate.run(parser.parse_args(flags.split())), *capsys.readouterr()

    return run


@pytest.mark.slow
def test_the_result_depends_on_the_seed_and_not_on_the_cores(run):
    status, out, err = run("--players rule,random --hands 400 --seed 3 --json")
    result = json.loads(out)
    assert (status, err, result.keys()) == (0, "", {"hands", "wins", "moves", "seconds"})
    setup = Simulation(("rule", "random"), Rules(target=0), 3)
    games = [play_game(setup, number) for number in range(400)]
    assert result["hands"] == 400
    assert result["wins"] == [sum(game.winners == [seat] for game in games) for seat in (0, 1)]
    assert result["moves"] == sum(game.moves for game in games)
    assert [play_game(setup._replace(seed=4), number) for number in range(5)] != games[:5]


def test_normal_beats_easy(run):
    wins = json.loads(run("--players easy,normal --hands 200 --json")[1])["wins"]
    assert interval(wins[1], 200)[0] > 0.5


def test_hard_wins_most_hands_against_random(run):
    wins = json.loads(run("--players hard,random --hands 40 --no-bluff --json")[1])["wins"]
    assert interval(wins[0], 40)[0] > 0.5


def test_an_elimination_match_under_every_house_rule_has_one_winner(run):
    rules = "--stacking any --seven-zero --jump-in --draw-to-match --forced-play --uno-call automatic"
    _, out, _ = run(
        f"--players easy,normal,hard,rule --matches 2 --mode elimination --target 60 {rules} --json"
    )
    result = json.loads(out)
    assert sum(result["wins"]) == result["matches"] == 2 < result["hands"]


def test_partners_win_together(run):
    wins = json.loads(run("--players easy,rule,normal,random --mode pairs --hands 20 --json")[1])["wins"]
    assert wins[:2] == wins[2:]
    assert sum(wins) == 40


def test_the_table_gives_each_player_a_rate_and_an_interval(run):
    lines = run("--players rule,random --hands 1")[1].splitlines()
    assert sorted(line.split()[2:] for line in lines[1:3]) == [
        ["0", "0.0%", "0.0%", "to", "79.3%"],
        ["1", "100.0%", "20.7%", "to", "100.0%"],
    ]


def test_progress_shows_on_a_terminal(capsys, monkeypatch):
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    with progress_bar(4) as progress:
        progress(2)
    assert f"[{'#' * 15}{' ' * 15}] 50%" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("--players hard,expert", "'expert'"),
        ("--players hard", "2 to 10 players"),
        ("--players hard,easy --mode pairs", "4, 6, 8 or 10"),
        ("--deck no_mercy --mode elimination", "not played in elimination"),
        ("--deck no_mercy --players " + "easy," * 6 + "easy", "2 to 6 players"),
        ("--hands 0", "--hands must be from 1 to 1,000,000"),
        ("--hands 1000000000000", "--hands must be from 1 to 1,000,000"),
        ("--matches -1", "--matches must be from 1 to 100,000"),
        ("--matches 100001", "--matches must be from 1 to 100,000"),
        ("--matches 1 --target 5001", "from 0 to 5,000"),
        (f"--hands 1 --seed {2**64 + 1}", "--seed must be from"),
    ],
)
def test_bad_input_gets_one_line_that_names_the_cause(run, flags, cause):
    status, out, err = run(flags)
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert cause in err


def test_building_the_parser_does_not_load_the_players():
    code = "import sys, bot.simulate; sys.exit('bot.players' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


def moves_of(yardstick, *moves, **position):
    seen = seen_after(*moves, top="R9", rules=Rules(wild_four="official"), **position)
    return Counter(str(yardstick(seen, Random(seed))) for seed in range(200))


def test_rule_plays_a_coloured_card_then_a_wild_then_a_four_on_its_commonest_colour():
    assert moves_of(yardsticks.rule, hands=["G9 B9 W W4", "B1"]).keys() == {"0 play G9", "0 play B9"}
    assert moves_of(yardsticks.rule, hands=["G1 W W4", "B1"]).keys() == {f"0 play W {c}" for c in "RYGB"}
    assert moves_of(yardsticks.rule, hands=["G1 G2 B3 W4", "B1"]).keys() == {"0 play W4 G"}


def test_random_gives_a_wild_the_same_chance_as_any_other_card():
    assert 80 < moves_of(yardsticks.random, hands=["R1 W", "B1"])["0 play R1"] < 120


@pytest.mark.parametrize("yardstick", [yardsticks.random, yardsticks.rule])
def test_a_yardstick_plays_a_drawn_card_and_never_bluffs_or_challenges(yardstick):
    assert moves_of(yardstick, "0 draw", hands=["G1", "B1"], draw="R2").keys() == {"0 play R2"}
    assert moves_of(yardstick, hands=["R1 W4", "B1"]).keys() == {"0 play R1"}
    assert moves_of(yardstick, "0 play W4 G", hands=["R1 W4", "B1"]).keys() == {"1 draw"}
