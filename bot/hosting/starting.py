"""What is done to the database before a starting bot opens it: checks, and a backup before a migration."""

import logging
from pathlib import Path

from bot.clock import now
from bot.config import Settings
from bot.hosting.archive import Archive
from bot.hosting.backup import revision_at
from bot.hosting.drafts import sweep
from bot.storage import StorageError
from bot.storage.db.address import check_writable, locate
from bot.storage.db.opening import HEAD

log = logging.getLogger(__name__)

AFRESH = "To begin afresh, run `uno-bot init`."


async def before_opening(settings: Settings) -> None:
    """Raises StorageError if the bot must not go on."""
    url, place = settings.database_url, locate(settings.database_url)
    archive = Archive.of(settings)
    if isinstance(place, Path):
        check_writable(place)
        sweep(place.resolve().parent)
    if archive:
        sweep(archive.folder)
    revision = await revision_at(place)
    if revision is None and (loss := lost_database(settings)):
        raise StorageError(loss)
    if archive and revision not in (None, HEAD):
        try:
            log.info("Backed up to %s before the upgrade", await archive.before_upgrade(url, now()))
        except StorageError as error:
            raise StorageError(
                f"The database was not upgraded, as its backup failed. {error} "
                "BACKUP_DIR names another folder for it."
            ) from None


def lost_database(settings: Settings) -> str | None:
    """Why a database that is not there must not be made: its backups would push out those of the last."""
    archive = Archive.of(settings)
    if archive and (backups := archive.backups()):
        return (
            f"There is no database at {locate(settings.database_url)}, yet it has backups. Correct "
            f"DATABASE_URL, or run `uno-bot restore {backups[-1].file}`. {AFRESH}"
        )
    return None
