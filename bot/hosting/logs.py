"""The log, on standard error. No secret and no hidden card gets into it, at any level."""

import logging
import re
import sys
import threading
import time
from types import TracebackType
from urllib.parse import quote, unquote

HIDDEN = "[hidden]"
# A shorter secret is hidden only where it stands in a URL, or it would blot out ordinary words.
SHORTEST_SECRET = 4

# What follows each group is hidden.
_PATTERNS = [
    re.compile(pattern)
    for pattern in (
        r"(/(?:interactions|webhooks)/\d+/)[^/?\s'\"]+",
        r"()aW50ZXJhY3Rpb246[\w-]+",  # an interaction token: "interaction:" in base 64
        r"()\b[\w-]{23,28}\.[\w-]{6,7}\.[\w-]{27,}",  # a bot token
        r"(?i)((?:token|password|authorization)['\"]?\s*[:=]\s*['\"])[^'\"]+",
        r"(?i)([?&](?:ssl)?password=)[^&\s]+",
        r"(://[^:/@\s]*:)\S+(?=@)",
        # A database error quotes the row, and a saved match holds everyone's cards.
        r"(\[parameters: ).*(?=\])",
        r"(Failing row contains ).*",
        r"(invalid input for query argument ).*",
    )
]
# discord.py's lines that tell a host nothing, and would bury the one line about a rejected token.
_NOISE = re.compile("voice will NOT be supported|logging in using static token")
_secrets: set[str] = set()


def set_up(level: str) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(_Scrubbed("%(asctime)s %(levelname)s %(name)s: %(message)s", "%Y-%m-%dT%H:%M:%SZ"))
    handler.addFilter(lambda record: not _NOISE.search(str(record.msg)))
    number = logging.getLevelNamesMapping()[level]
    # Below these levels the libraries print whole payloads and rows.
    logging.basicConfig(handlers=[handler], level=max(number, logging.WARNING), force=True)
    logging.getLogger("discord").setLevel(max(number, logging.INFO))
    for ours in ("bot", "cogs"):
        logging.getLogger(ours).setLevel(number)
    logging.captureWarnings(True)
    # When a record cannot be formatted, logging would print its arguments as they are.
    logging.raiseExceptions = False
    sys.excepthook = _log_uncaught
    threading.excepthook = lambda hook: _log_uncaught(hook.exc_type, hook.exc_value, hook.exc_traceback)
    sys.unraisablehook = lambda hook: _log_uncaught(hook.exc_type, hook.exc_value, hook.exc_traceback)


def hide(secret: str | None) -> None:
    if secret and len(secret) >= SHORTEST_SECRET:
        _secrets.update((secret, unquote(secret), quote(unquote(secret), safe="", errors="replace")))


def hide_password(url: str | None) -> None:
    for pattern in (r"://[^:/]*:(.+)@", r"://[^:/]*:(.+)@[^?]*\?", r"[?&]password=([^&]+)"):
        if found := re.search(pattern, url or ""):
            hide(found[1])


def scrub(text: str) -> str:
    # All is found before anything is replaced, or hiding one secret could disguise the next.
    spans = [found.span() for secret in _secrets for found in re.finditer(re.escape(secret), text)]
    spans += [(found.end(1), found.end()) for pattern in _PATTERNS for found in pattern.finditer(text)]
    parts, done = [], 0
    for start, end in sorted(spans):
        if start >= done:
            parts += [text[done:start], HIDDEN]
        done = max(done, end)
    return "".join(parts) + text[done:]


class _Scrubbed(logging.Formatter):
    """Formats a record in UTC, with every secret hidden."""

    converter = staticmethod(time.gmtime)

    def format(self, record: logging.LogRecord) -> str:
        try:
            return scrub(super().format(record))
        except (TypeError, ValueError):
            return scrub(f"{record.levelname} {record.name}: {record.msg} (its arguments do not fit)")


def _log_uncaught(
    kind: type[BaseException], error: BaseException | None, trace: TracebackType | None
) -> None:
    logging.getLogger("bot").critical("Uncaught error", exc_info=(kind, error or kind(), trace))
