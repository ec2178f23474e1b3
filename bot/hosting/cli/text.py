"""Reading a file that a person saved, in whichever encoding their editor or shell chose."""

import io

_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252")


def as_text(file: "io.BufferedReader[io.FileIO]") -> io.TextIOWrapper | None:
    """Judged by what fits in the file's buffer. None if that is no text."""
    import chardet  # late: it is slow to import, and most containers have no .env

    encoding = chardet.detect(file.peek(), include_encodings=_ENCODINGS, no_match_encoding=None)["encoding"]
    return io.TextIOWrapper(file, encoding, errors="replace") if encoding else None
