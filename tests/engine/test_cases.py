import json
import os
import random
from pathlib import Path

import pytest

from bot.engine.position import read_position
from bot.engine.replay import replay

FOLDERS = [Path(__file__).parent, *filter(None, [os.environ.get("UNO_TEST_CASES")])]
LINES = [
    line
    for folder in FOLDERS
    for file in sorted(Path(folder).glob("*.jsonl"))
    for line in file.read_text().splitlines()
]


def comparable(key, value):
    if key == "hands":
        return [None if cards is None else sorted(cards.split()) for cards in value]
    return sorted(value) if key == "legal" else value


@pytest.mark.parametrize("line", LINES, ids=[json.loads(line)["name"] for line in LINES])
def test_worked_case(line):
    result = replay(read_position(line), random.Random(1).shuffle)
    for key, expected in json.loads(line)["expect"].items():
        assert comparable(key, result[key]) == comparable(key, expected), key
