"""A checksum inside a backup, since SQLite's own check does not see a changed byte within a value.

It is kept in the two fields of the header that are an application's own (https://sqlite.org/fileformat.html).
"""

import zlib
from pathlib import Path

_HEADER = 100
# The journal mode, the count of changes and the schema's cookie. SQLite changes one whenever it writes or
# copies the file, so a backup that was since used as a database is merely unsealed, and not damaged.
_STATE = slice(16, 44)
_USER_VERSION, _APPLICATION_ID = 60, 68


def seal(file: Path) -> None:
    state, contents = _sums(file)
    with file.open("rb+") as written:
        for offset, value in ((_USER_VERSION, state), (_APPLICATION_ID, contents)):
            written.seek(offset)
            written.write(value)


def is_broken(file: Path) -> bool:
    """False also for a file with no seal, such as an older version's backup."""
    state, contents = _sums(file)
    with file.open("rb") as read:
        header = read.read(_HEADER)
    return header.startswith(state, _USER_VERSION) and not header.startswith(contents, _APPLICATION_ID)


def _sums(file: Path) -> tuple[bytes, bytes]:
    with file.open("rb") as read:
        state, contents = zlib.crc32(read.read(_HEADER)[_STATE]), 0
        while block := read.read(1 << 20):
            contents = zlib.crc32(block, contents)
    return state.to_bytes(4), contents.to_bytes(4)
