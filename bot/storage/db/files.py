"""An SQLite database as files on a disk: who may read them, and what they are mounted on."""

import os
import re
import stat
from contextlib import suppress
from pathlib import Path

from bot.storage.errors import StorageError

# SQLite makes each with the permissions of the database's own file.
COMPANIONS = ("-wal", "-shm", "-journal")
MOUNTS = Path("/proc/self/mounts")


def create_private(file: Path) -> None:
    file.parent.mkdir(parents=True, exist_ok=True)
    # One that exists must not be opened: closing it again would drop this process's locks on it.
    with suppress(FileExistsError):
        Path(os.path.realpath(file)).touch(0o600, exist_ok=False)


def make_private(file: Path, *, spare_group: bool = False) -> None:
    """Only its owner can do this, and only where the disk keeps permissions.

    With `spare_group`, a file that only a group can use is taken to be so on purpose, and is left.
    """
    with suppress(OSError):
        if (mode := file.stat().st_mode) & (stat.S_IRWXO if spare_group else stat.S_IRWXG | stat.S_IRWXO):
            file.chmod(mode & stat.S_IRWXU)


def make_database_private(database: Path) -> None:
    for suffix in ("", *COMPANIONS):
        make_private(Path(os.path.realpath(database) + suffix))


def mounts() -> dict[Path, str]:
    """Each with its kind of file system; none outside Linux. `os.path.ismount` misses bind mounts."""
    try:
        lines = MOUNTS.read_bytes().splitlines()
    except OSError:
        return {}
    found = {}
    for line in lines:
        _, escaped, kind, *_ = line.split(b" ")
        place = re.sub(rb"\\([0-7]{3})", lambda code: bytes([int(code[1], 8)]), escaped)
        found[Path(os.fsdecode(place))] = os.fsdecode(kind)
    return found


def check_not_mounted_alone(database: Path) -> None:
    file = Path(os.path.realpath(database))
    if file in mounts():
        raise StorageError(
            f"Cannot use the database {database}: {file} is mounted alone, so its log, which holds the "
            f"latest moves, would be lost with the container. Put the file in a folder, and mount that "
            f"at {file.parent}."
        )
