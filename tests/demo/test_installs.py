"""An installed copy, not this checkout, serves the demo from another folder."""

import asyncio
import os
import re
import shutil
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

import aiohttp
import pytest

from tests.hosting.cli.shell import started

ROOT = Path(__file__).parents[2]
# The dependencies are borrowed from this environment, so nothing is downloaded.
OFFLINE = ("--quiet", "--no-deps", "--no-index", "--no-build-isolation", "--disable-pip-version-check")
APART = {"PYTHONPATH": ""}


def call(*command, cwd=None):
    done = subprocess.run(command, cwd=cwd, env=os.environ | APART, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def wheel(folder):
    call(sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", folder, cwd=ROOT)
    return next(folder.glob("*.whl"))


def git_url(folder):
    if not shutil.which("git"):
        pytest.skip("git is not installed")
    # A repository of its own, so that the test covers what is not committed yet, and runs in an export too.
    git = ("git", f"--git-dir={folder / 'repository.git'}", f"--work-tree={ROOT}")
    call(*git, "init", "--quiet")
    call(*git, "add", "bot", "cogs", "pyproject.toml", "README.md", ".gitignore", cwd=ROOT)
    author = ("-c", "user.name=test", "-c", "user.email=test@example.invalid", "-c", "commit.gpgsign=false")
    call(*git, *author, "commit", "--quiet", "--message=Release")
    call("git", "clone", "--quiet", "--bare", folder / "repository.git", folder / "uno-bot.git")
    return f"git+{(folder / 'uno-bot.git').as_uri()}"


@pytest.mark.parametrize("source", [wheel, pytest.param(git_url, marks=pytest.mark.slow)])
async def test_an_install_serves_the_demo_from_another_folder(tmp_path, source):
    home = tmp_path / "venv"
    venv.create(home, symlinks=True)
    packages = Path(sysconfig.get_path("purelib", vars={"base": home}))
    # A folder named in a .pth file does not have its own .pth files read, so the checkout stays out of reach.
    (packages / "borrowed.pth").write_text(sysconfig.get_path("purelib"))
    call(
        home / "bin/python",
        "-m",
        "pip",
        "install",
        *OFFLINE,
        "--ignore-installed",
        "--no-compile",
        source(tmp_path),
    )
    elsewhere = tmp_path / "elsewhere"
    elsewhere.mkdir()
    assert call(home / "bin/python", "-c", "import bot; print(bot.__file__)", cwd=elsewhere).startswith(
        str(home)
    )

    async with started(elsewhere, "demo", "--no-browser", command=[home / "bin/uno-bot"], **APART) as demo:
        line = await asyncio.wait_for(demo.stdout.readline(), 60)
        assert line, await demo.stderr.read()
        origin, key = re.search(r"(http://127.0.0.1:\d+)/#(\S+)", line.decode()).groups()
        async with aiohttp.ClientSession(origin, headers={"X-Simcord-Capability": key}) as http:
            assert "UNO demo" in await (await http.get("/app.js")).text()
            assert (await http.get("/preview.css")).ok
            page = await (await http.post("/api/pages", json={})).json()
            commands = await http.get("/api/commands", headers={"X-Simcord-Context": page["context"]["id"]})
            assert "uno start" in await commands.text()
        demo.terminate()
        _, err = await asyncio.wait_for(demo.communicate(), 5)
    assert (demo.returncode, err) == (0, b"")
    assert [path.name for path in (elsewhere / "data").glob("*.db")] == ["demo.db"]
