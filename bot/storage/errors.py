"""The ways storage fails. Each message is one line, and holds no password."""

from bot.jobs import TryAgain


class StorageError(TryAgain):
    """The database cannot be used as asked."""


class Unavailable(StorageError):
    """The database is full, locked, out of reach or too slow. The same call may work later."""


class Conflict(StorageError):
    """The stored match is not the one that the change was made on, or its channel is taken."""


def one_line(error: BaseException) -> str:
    """In the words of the driver or the system. SQLAlchemy's own would quote the statement."""
    lines = str(getattr(error, "strerror", None) or getattr(error, "orig", error)).strip().splitlines()
    return lines[0].rstrip(".") if lines else type(error).__name__
