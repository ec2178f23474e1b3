import json
import subprocess
import sys

import pytest

from benchmarks.load.rig import ROOT
from tests.databases import needs_postgres

pytestmark = pytest.mark.slow


def run(*arguments):
    command = [sys.executable, "-m", "benchmarks.load", "--json", *arguments]
    return json.loads(subprocess.run(command, cwd=ROOT, capture_output=True, check=True, timeout=300).stdout)


def test_the_floor_gets_the_bot_s_taps_and_sends_its_requests():
    report = run("--tables", "5", "--seconds", "10")
    bot, floor = report["bot"], report["floor"]
    assert bot["moves"] >= 5
    assert [floor[key] for key in ("taps", "requests")] == [bot[key] for key in ("taps", "requests")]
    assert report["ratio"] == pytest.approx(bot["cpu_seconds"] / floor["cpu_seconds"])


@pytest.mark.parametrize("mode", ["memory --hands 8", "start --matches 40 --seconds 5"])
def test_the_other_modes_run(mode):
    report = run(*mode.split())
    assert report["ratio"] > 0
    assert report["problems"] == []


@needs_postgres
def test_a_killed_process_costs_the_other_no_tap_and_its_own_tables_move_again():
    report = run("pair", "--tables", "4", "--seconds", "30")
    assert (report["spared"]["unanswered"], report["replaced"]["moving"]) == (0, 1)
    assert report["problems"] == []
