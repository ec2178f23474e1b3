"""The folder of automatic backups. A file's name says when it was made, and no other file is touched."""

import filecmp
import os
import re
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple, Self

from bot.config import BACKUP_FOLDER, Settings
from bot.hosting.backup import backup
from bot.storage.errors import StorageError, one_line

DAY = 24 * 3600
_STAMP = "%Y-%m-%dT%H%M%SZ"
_ENDING = r"-(\d{4}-\d\d-\d\dT\d{6}Z)-(?:daily|before-upgrade)\.db"


class Backup(NamedTuple):
    """An automatic backup, and when it was made."""

    at: float
    file: Path


def stamp(at: float) -> str:
    return datetime.fromtimestamp(at, UTC).strftime(_STAMP)


class Archive:
    """One database's automatic backups, of which the newest `keep` stay."""

    def __init__(self, folder: Path, keep: int, name: str = "uno") -> None:
        self.folder, self._keep, self._name = folder, keep, name
        self._ours = re.compile(re.escape(name) + _ENDING)

    @classmethod
    def of(cls, settings: Settings) -> Self | None:
        """None if backups are off."""
        folder, file = settings.backup_dir, settings.database_file
        if file and folder == file.absolute().parent / BACKUP_FOLDER:
            # The databases in one folder share this one, and must not push each other's backups out.
            return cls(folder, settings.backup_keep, file.name.removesuffix(".db"))
        return cls(folder, settings.backup_keep) if folder else None

    def backups(self) -> list[Backup]:
        """Oldest first. A folder that cannot be read has none."""
        found = []
        with suppress(OSError):
            for file in self.folder.iterdir():
                with suppress(OSError, ValueError):
                    if (name := self._ours.fullmatch(file.name)) and file.is_file() and file.stat().st_size:
                        made = datetime.strptime(name[1], _STAMP).replace(tzinfo=UTC)
                        found.append(Backup(made.timestamp(), file))
        return sorted(found)

    def age(self, now: float) -> float | None:
        """Of the last backup, in seconds. One that a wrong clock dated in the future does not count."""
        return min((now - made.at for made in self.backups() if made.at <= now), default=None)

    async def daily(self, url: str, now: float) -> Path | None:
        """None if this day, by UTC, has its backup already."""
        if any(made.at // DAY == now // DAY for made in self.backups()):
            return None
        file = self.folder / f"{self._name}-{stamp(now)}-daily.db"
        await backup(url, file)
        self._prune(file)
        return file

    async def before_upgrade(self, url: str, now: float) -> Path:
        earlier = [made.file for made in self.backups()[-1:]]
        file = self.folder / f"{self._name}-{stamp(now)}-before-upgrade.db"
        try:
            await backup(url, file)
        except StorageError:
            if file not in (made.file for made in self.backups()):  # made by a process that started with us
                raise
        # An upgrade that fails at every restart must not push the older backups out with copies of one state.
        for last in earlier:
            with suppress(OSError):
                if last != file and filecmp.cmp(last, file, shallow=False):
                    last.unlink()
        self._prune(file)
        return file

    def check_writable(self) -> None:
        nearest = next(path for path in (self.folder, *self.folder.parents) if os.path.lexists(path))
        if not os.path.isdir(nearest) or not os.access(nearest, os.R_OK | os.W_OK | os.X_OK):
            raise StorageError(f"{nearest} is not a writable folder. Mend that, or change BACKUP_DIR.")

    def _prune(self, newest: Path) -> None:
        others = [made.file for made in reversed(self.backups()) if made.file != newest]
        try:
            for file in others[self._keep - 1 :]:
                file.unlink(missing_ok=True)
        except OSError as error:
            raise StorageError(f"Cannot delete the old backup {error.filename}: {one_line(error)}.") from None
