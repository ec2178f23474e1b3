"""Folding SQLite's log into its file soon after a write.

People copy the file without its log, and SQLite by itself folds in only a log of 4 MB.
"""

import sqlite3
import threading
from contextlib import closing
from pathlib import Path

AFTER = 10.0  # seconds


class Checkpoints:
    """Folds the log in on a thread and a connection of its own, so that no move waits for that."""

    def __init__(self, file: Path) -> None:
        self._uri = f"{file.as_uri()}?mode=rw"
        self._due, self._closed = threading.Event(), threading.Event()
        self._thread = threading.Thread(target=self._run, name="checkpoints", daemon=True)

    def soon(self) -> None:
        if self._due.is_set():
            return
        self._due.set()
        if self._thread.ident is None:
            self._thread.start()

    def close(self, patience: float) -> None:
        self._closed.set()
        self._due.set()
        if self._thread.is_alive():
            self._thread.join(patience)

    def _run(self) -> None:
        while not self._closed.is_set() and self._due.wait() and not self._closed.wait(AFTER):
            self._due.clear()
            if not self._fold():
                self._due.set()

    def _fold(self) -> bool:
        """False if a reader or a fault kept some of the log out."""
        try:
            with closing(sqlite3.connect(self._uri, uri=True, timeout=0)) as connection:
                ((busy, logged, folded),) = connection.execute("PRAGMA wal_checkpoint(PASSIVE)")
        except sqlite3.Error:
            return False
        return bool(not busy and logged == folded)
