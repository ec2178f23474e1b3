"""scripts/run, with a pip that notes what it is asked for and has no wheel of the optional packages."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.hosting.cli.shell import environment

ROOT = Path(__file__).parents[3]
PYTHON = f"""#!/bin/sh
case "$2" in
pip)
    asked=$(for word; do [ -f "$word" ] && cat "$word" || echo "$word"; done)
    echo "$asked" | grep -Eq '^(av|asyncpg|orjson|uvloop)==' && exit 1
    echo "$asked" >>installed ;;
bot.hosting.cli.launch) echo started ;;
*) exec {sys.executable} "$@" ;;
esac
"""


@pytest.mark.slow
@pytest.mark.parametrize(
    ("token", "arguments", "demo"),
    [("a.b.c", [], False), ("", ["doctor"], False), ("", [], True), ("a.b.c", ["demo"], True)],
)
def test_the_demo_is_installed_only_for_the_demo(tmp_path, token, arguments, demo):
    shutil.copytree(ROOT / "scripts", tmp_path / "scripts")
    for file in (ROOT / "pyproject.toml", *ROOT.glob("requirements*.txt")):
        shutil.copy(file, tmp_path)
    python = tmp_path / ".venv/bin/python"
    python.parent.mkdir(parents=True)
    python.write_text(PYTHON)
    python.chmod(0o700)
    command = [tmp_path / "scripts/run", *arguments]
    ended = subprocess.run(command, env=environment(DISCORD_TOKEN=token), capture_output=True, text=True)
    assert (ended.returncode, ended.stdout) == (0, "started\n"), ended.stderr
    assert "Going on without uvloop" in ended.stderr
    installed = (tmp_path / "installed").read_text()
    assert "discord.py==" in installed and ("simcord==" in installed) == demo
