"""The worked cases, through `uno-bot replay`: those in this folder, and any under `UNO_TEST_CASES`."""

import json
import os
from pathlib import Path

import pytest

from bot.hosting.cli.commands import main

FOLDERS = [Path(__file__).parent, *filter(None, [os.environ.get("UNO_TEST_CASES")])]
LINES = [
    line
    for folder in FOLDERS
    for file in sorted(Path(folder).rglob("*.jsonl"))
    for line in file.read_text().splitlines()
]


def comparable(key, value):
    if key == "hands":
        return [None if cards is None else sorted(cards.split()) for cards in value]
    return sorted(value) if key == "legal" else value


@pytest.mark.parametrize("line", LINES, ids=[json.loads(line)["name"] for line in LINES])
def test_worked_case(line, tmp_path, capsys):
    (file := tmp_path / "case.jsonl").write_text(line)
    assert main(["replay", str(file)]) == 0
    result = json.loads(capsys.readouterr().out)
    for key, expected in json.loads(line)["expect"].items():
        assert comparable(key, result[key]) == comparable(key, expected), key
