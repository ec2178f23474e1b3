"""Installing a commit of this project as a host would: from a wheel or a git URL, outside the checkout."""

import asyncio
import re
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[2]
# Nothing of this checkout may be importable.
APART = {"PYTHONPATH": ""}
VERSION = re.compile(r'(?m)^(?:__)?version(?:__)? = "([^"]+)')


async def call(*command, cwd=None):
    """In a thread, so that the stand-in goes on serving a running bot."""
    words = ["env", "-u", "PYTHONPATH", *map(str, command)]
    done = await asyncio.to_thread(subprocess.run, words, cwd=cwd, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout.strip()


def has_commit(commit):
    """An export or a shallow clone lacks the releases."""
    try:
        found = subprocess.run(
            ["git", "cat-file", "-e", f"{commit}^{{commit}}"], cwd=ROOT, capture_output=True
        )
    except FileNotFoundError:
        return False
    return found.returncode == 0


class Install:
    """A virtual environment of its own in `folder`. `way` is "wheel" or "git". pip needs a package index."""

    def __init__(self, way, folder):
        self.way, self.version = way, None
        self._folder, self._origin = folder, folder / "origin"
        self.python, self.uno_bot = (str(folder / "venv/bin" / name) for name in ("python", "uno-bot"))

    async def install(self, commit):
        """Installs it, or upgrades to it. The git URL is the same for every release."""
        if self.version is None:
            await call(sys.executable, "-m", "venv", self._folder / "venv")
            await call("git", "clone", "--quiet", "--no-checkout", ROOT, self._origin)
        await call("git", "checkout", "--quiet", "-B", "release", commit, cwd=self._origin)
        if self._declared_version() == self.version:
            await self._raise_version()
        self.version = self._declared_version()
        await call(self.python, "-m", "pip", "install", "-U", "asyncpg", await self._published(commit))
        assert await call(self.uno_bot, "--version") == f"uno-bot {self.version}"

    def _declared_version(self):
        return VERSION.search((self._origin / "pyproject.toml").read_text())[1]

    async def _raise_version(self):
        """Between releases it has not been raised yet, and pip would keep the old code."""
        for file in (self._origin / "pyproject.toml", self._origin / "bot/__init__.py"):
            file.write_text(VERSION.sub(r"\g<0>.post1", file.read_text()))
        author = (
            "-c",
            "user.name=test",
            "-c",
            "user.email=test@example.invalid",
            "-c",
            "commit.gpgsign=false",
        )
        await call("git", *author, "commit", "--quiet", "--all", "--message=Release", cwd=self._origin)

    async def _published(self, commit):
        if self.way == "git":
            return f"git+{self._origin.as_uri()}"
        wheels = self._folder / commit
        await call(sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", wheels, cwd=self._origin)
        return next(wheels.glob("*.whl"))
