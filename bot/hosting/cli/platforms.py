"""What is wrong with where the bot is hosted. A platform is known by a variable that it sets."""

import os
from collections.abc import Iterator
from pathlib import Path

from bot.config import ConfigError, Settings
from bot.storage.db.files import check_not_mounted_alone, mounts

# These give each deploy a fresh disk.
_WIPING = {
    "DYNO": "a dyno",
    "RENDER": "Render",
    "RAILWAY_ENVIRONMENT": "Railway",
    "RAILWAY_ENVIRONMENT_NAME": "Railway",
    "RAILWAY_PROJECT_ID": "Railway",
    "FLY_APP_NAME": "Fly.io",
    "KOYEB_APP_NAME": "Koyeb",
    "K_SERVICE": "Cloud Run",
    "REPLIT_DEPLOYMENT": "a Replit deployment",
    "KUBERNETES_SERVICE_HOST": "Kubernetes",
    "UNO_BOT_IMAGE": "a container's own disk",  # set by our Dockerfile
}
_SCRATCH = {Path("/tmp"), Path("/dev"), Path("/dev/shm"), Path("/run")}
_IN_MEMORY = ("tmpfs", "ramfs")


def check_disk(settings: Settings) -> None:
    """Refuses to keep data where it would be lost."""
    if file := settings.database_file:
        check_not_mounted_alone(file.absolute())
    for _, fault in disk_faults(settings):
        raise ConfigError(fault)


def disk_faults(settings: Settings) -> Iterator[tuple[str, str]]:
    """Each with its subject."""
    host = next((name for variable, name in _WIPING.items() if os.environ.get(variable)), None)
    if host is None:
        return
    wiped = "would be lost at a restart or deploy"
    file = settings.database_file
    if file and not _on_a_volume(file):
        mount = "" if host == _WIPING["DYNO"] else f"mount a volume at {file.absolute().parent}, or "
        cure = f"{mount}set DATABASE_URL to a PostgreSQL database"
        yield "database", f"SQLite on {host}: all matches and standings {wiped}: {cure}"
    elif settings.backup_dir and not _on_a_volume(settings.backup_dir):
        cure = "name a folder on a mounted volume, or write off and use the backups of the host's database"
        yield "backups", f"BACKUP_DIR on {host}: the backups {wiped}: {cure}"


def service_warning() -> str | None:
    if os.environ.get("RENDER_SERVICE_TYPE") == "web" or os.environ.get("DYNO", "").startswith("web."):
        return "a web service is stopped when it serves no pages, and the bot has none: run it as a worker"
    return None


def cannot_listen(host: str, port: int, error: OSError) -> str:
    cause = os.strerror(error.errno) if error.errno else error
    return f"cannot serve metrics on {host}, port {port} ({cause}): change METRICS_PORT or METRICS_HOST"


def _on_a_volume(path: Path) -> bool:
    path = Path(os.path.realpath(path))
    if railway := os.environ.get("RAILWAY_VOLUME_MOUNT_PATH"):
        return path.is_relative_to(railway)
    mounted = mounts()
    mount = next((place for place in (path, *path.parents) if place in mounted), None)
    # A mount that holds the bot's own code is made anew with it.
    temporary = _SCRATCH.union(Path(__file__).resolve().parents)
    return mount is not None and mount not in temporary and mounted[mount] not in _IN_MEMORY
