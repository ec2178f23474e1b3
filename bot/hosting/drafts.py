"""Folders for copies that are not whole yet, and clearing away those that a killed process left."""

import os
import re
import shutil
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

if sys.platform != "win32":
    import fcntl

_PREFIX = ".backup-"
_OURS = re.compile(r"(copy|trial|restored|uno-.+-before-restore.*)\.db(-\w+)?|\.backup-\w+")
_DEAD_AFTER = 24 * 3600  # seconds


@contextmanager
def drafting(folder: Path) -> Iterator[Path]:
    """A private folder within `folder`, gone afterwards."""
    folder.mkdir(0o700, parents=True, exist_ok=True)
    sweep(folder)
    with _locked(folder, alone=False), tempfile.TemporaryDirectory(dir=folder, prefix=_PREFIX) as drafts:
        yield Path(drafts)


def sweep(folder: Path) -> None:
    with suppress(OSError), _locked(folder, alone=True) as alone:
        for drafts in folder.glob(f"{_PREFIX}*"):
            with suppress(OSError):
                dead = alone or time.time() - drafts.stat().st_mtime > _DEAD_AFTER
                if dead and all(_OURS.fullmatch(file.name) for file in drafts.iterdir()):
                    shutil.rmtree(drafts)


def publish(draft: Path, target: Path) -> None:
    """In one step, which is on the disk before the next is taken."""
    with draft.open("rb+") as written:
        os.fsync(written.fileno())
    draft.replace(target)
    with suppress(OSError), _opened(target.parent) as descriptor:  # not every system can
        os.fsync(descriptor)


@contextmanager
def _locked(folder: Path, *, alone: bool) -> Iterator[bool]:
    """All who draft in a folder share a lock on it, which dies with them. False if it cannot be had."""
    with ExitStack() as stack:
        held = False
        if sys.platform != "win32":
            with suppress(OSError):
                descriptor = stack.enter_context(_opened(folder))
                fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB if alone else fcntl.LOCK_SH)
                held = True
        yield held


@contextmanager
def _opened(folder: Path) -> Iterator[int]:
    descriptor = os.open(folder, os.O_RDONLY)
    try:
        yield descriptor
    finally:
        os.close(descriptor)
