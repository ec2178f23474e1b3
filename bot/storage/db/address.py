"""Reading DATABASE_URL, and finding what it names."""

import os
import re
from pathlib import Path
from urllib.parse import parse_qs, quote, unquote, urlsplit

from msgspec import Struct

from bot.storage.db.files import check_not_mounted_alone
from bot.storage.errors import StorageError

_FORMS = "Write it as sqlite:///data/uno.db or postgresql://user:password@host/database."
# From here on, an @ is part of an option's value.
_OPTION = re.compile(r"[?&](?:user|password|passfile|host|dbname|database|application_name|options|ssl\w+)=")


class Server(Struct, frozen=True):
    """Where a PostgreSQL database is. It prints as its `name`, which holds no password."""

    dsn: str
    name: str
    password_decoded: bool  # what is sent is not the password as it was written

    def __repr__(self) -> str:
        return self.name


def locate(url: str) -> Path | Server:
    scheme, separator, rest = url.strip().partition("://")
    scheme = scheme.lower().partition("+")[0]
    if separator and scheme == "sqlite":
        if not rest.startswith("/") or rest[1:] in ("", ":memory:") or "\0" in rest:
            raise StorageError(f"The database URL names no SQLite file. {_FORMS}")
        if re.search(r"\?\w+=", rest):
            raise StorageError(f"A SQLite URL takes no options: remove the ? and what follows. {_FORMS}")
        return file_at(rest[1:])
    if separator and scheme in ("postgres", "postgresql"):
        return _server(rest)
    raise StorageError(f"The database URL is neither SQLite's nor PostgreSQL's. {_FORMS}")


def file_at(name: str) -> Path:
    if name.endswith("/"):
        raise StorageError(f"{name} is a folder's name. Name a file in it, such as {name}uno.db.")
    try:
        return Path(name).expanduser().absolute()
    except RuntimeError:
        raise StorageError(f"{name} is in nobody's home folder. For your own, start it with ~/.") from None


def _server(rest: str) -> Server:
    # The last @ ends the password, so that it can hold any character as it is.
    login = _OPTION.split(rest)[0].rpartition("@")[0]
    try:
        parts = urlsplit(f"postgresql://{rest.removeprefix(f'{login}@')}")
        if parts.fragment or "@" in parts.netloc + parts.path:
            raise ValueError
        host = parts.hostname or parse_qs(parts.query).get("host", ["localhost"])[0]
        name = f"{host}:{parts.port or 5432}{parts.path}"
        encoded = ":".join(quote(unquote(part), safe="") for part in login.split(":", 1))
    except ValueError:
        raise StorageError(
            f"The database URL cannot be read. {_FORMS} If it is so already, percent-encode the password."
        ) from None
    # asyncpg would pass these client options of libpq to the server, which refuses them.
    ignored = ("channel_binding", "connect_timeout", "gssencmode", "keepalives")
    options = "&".join(option for option in parts.query.split("&") if not option.startswith(ignored))
    password = login.partition(":")[2]
    decoded = unquote(password) != password or bool(re.search(r"(^|&)password=[^&]*[%+]", options))
    return Server(f"postgresql://{encoded}@{parts.netloc}{parts.path}?{options}".rstrip("?"), name, decoded)


def is_there(path: Path) -> bool:
    try:
        return path.exists()
    except OSError as error:
        raise StorageError(
            f"Cannot use the database {path}: {error.strerror}. Name a writable file in DATABASE_URL."
        ) from None


def check_writable(path: Path) -> None:
    """Merely reading a read-only file would leave a read-only log beside it, to fail the next start too."""
    check_not_mounted_alone(path)
    folder = next(parent for parent in path.parents if is_there(parent))
    if not folder.is_dir() or not os.access(folder, os.W_OK | os.X_OK):
        cause = f"{folder} is not a writable folder"
    elif is_there(path) and not (path.is_file() and os.access(path, os.W_OK)):
        cause = "it is not a writable file"
    else:
        return
    raise StorageError(f"Cannot use the database {path}: {cause}. Mend that, or change DATABASE_URL.")
