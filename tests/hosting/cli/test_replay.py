import json
import re
from pathlib import Path

import pytest

from bot.hosting.cli.commands import main

ROOT = Path(__file__).parents[3]
POSITION = '{"name": "perché", "hands": ["R5 G2 G3", "B1 B2"], "top": "R9", "moves": ["1 draw", "0 play R5"]}'


@pytest.fixture
def replay(tmp_path, capsys):
    def run(data):
        file = tmp_path / "positions.jsonl"
        file.write_bytes(data.encode() if isinstance(data, str) else data)
        status = main(["replay", str(file)])
        out, err = capsys.readouterr()
        return status, [json.loads(line) for line in out.splitlines()], err

    return run


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-32", "cp1252"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_a_file_is_read_however_it_was_saved(replay, encoding, newline):
    status, results, _ = replay(newline.join([POSITION, "", " ", POSITION]).encode(encoding))
    assert status == 0
    assert [(result["top"], result["refused"]) for result in results] == [("R5", [0])] * 2


def test_every_worked_example_gets_a_line(replay):
    cases = (ROOT / "tests/engine/rules.jsonl").read_text()
    status, results, _ = replay(cases)
    assert (status, len(results)) == (0, len(cases.strip().splitlines()))


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        (POSITION.replace("G2", "G22"), "unknown card 'G22'"),
        (POSITION.replace('"top"', '"to\\np"'), "unknown field"),
        (POSITION[:-5], "not a JSON object"),
        ("{", "on one line"),
        (f"[{POSITION}]", "no list"),
        ('{"name":' + "[" * 100_000, "not a JSON object"),
        (POSITION + " " * 1_000_000, "limit of 1,000,000"),
        (POSITION.replace('"1 draw",', '"1 draw",' * 20_000), "limit is 20,000"),
    ],
    ids=lambda value: value[-20:].strip(),
)
def test_a_bad_line_ends_the_replay_with_its_number_and_cause(replay, line, cause):
    status, results, err = replay(f"{POSITION}\n\n{line}\n{POSITION}\n")
    assert (status, len(results), err.count("\n")) == (2, 1, 1)
    assert "line 3: " in err and cause in err


@pytest.mark.parametrize("number", ["1000001", "9" * 4300, "9" * 5000, "-" + "9" * 4299, "1e999"], ids=len)
@pytest.mark.parametrize(
    ("key", "written"),
    [
        ("total|scores", '"rules": {"target": 0}, "scores": [N, 0]'),
        ("target", '"rules": {"target": N}'),
        *[(key, f'"{key}": N') for key in ("turn", "dealer", "rest", "direction")],
    ],
)
def test_a_number_past_its_limit_is_named_in_a_short_line(replay, key, written, number):
    line = (
        '{"hands": ["R5", "B1"], "top": "R9", "moves": ["0 play R5"], ' + written.replace("N", number) + "}"
    )
    status, _, err = replay(line)
    cause = err.partition("line 1: ")[2]
    assert status == 2 and re.search(key, cause) and len(cause) < 200


@pytest.mark.parametrize("pasted", ["```json\n{}\n```", "```{}```", "`{}`", "~~~\n{}\n~~~"])
def test_a_markdown_fence_is_named(replay, pasted):
    status, _, err = replay(pasted.format(POSITION))
    assert status == 2 and "line 1: this is a Markdown fence" in err


def test_a_file_that_is_no_text_is_refused(replay):
    status, _, err = replay(b"\x81\x8d\xff")
    assert status == 2 and "not plain text" in err


def test_a_position_at_both_limits_is_played(replay):
    line = POSITION.replace('"1 draw",', '"1 draw",' * 19_999).ljust(1_000_000)
    status, (result,), _ = replay(line + "\r\n")
    assert (status, len(result["refused"])) == (0, 19_999)


def test_a_missing_file_is_named(tmp_path, capsys):
    assert main(["replay", str(tmp_path / "gone.jsonl")]) == 2
    assert "gone.jsonl: No such file" in capsys.readouterr().err


def test_the_manuals_examples_give_the_results_it_shows(replay):
    blocks = re.findall(r"```json\n(.*?)```", (ROOT / "docs/replay.md").read_text(), re.DOTALL)
    assert blocks
    for position, result in zip(blocks[::2], blocks[1::2], strict=True):
        assert replay(position)[1] == [json.loads(result)]
