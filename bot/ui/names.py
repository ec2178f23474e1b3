"""People's names as text that cannot ping, format, link, or disturb the line around it."""

import re
import unicodedata
from functools import lru_cache

LONGEST = 32
_ZERO_WIDTH = "\u200b"
_JOINERS = "\u200c\u200d"
_MARKUP = re.compile(r"[\\*_~|`<>\[\]#-]|(?<=\d)\.(?!\S)")  # "1. x" would start a list
# Letters and signs that are drawn as nothing.
_BLANKS = dict.fromkeys(map(ord, "\u115f\u1160\u2800\u3164\uffa0"), " ")
# Discord finds mentions, addresses, invites and emoji codes whatever is escaped around them.
_JOINTS = re.compile(r"([@:.])(?=\S)")


def bare(name: str, longest: int = LONGEST) -> str:
    """For a label, a menu or a picture, where Discord reads no markup."""
    spaced = " ".join(name.translate(_BLANKS).split())
    kept = "".join(c for c in spaced if unicodedata.category(c) not in ("Cc", "Cf", "Cs") or c in _JOINERS)
    kept = kept.strip(" " + _JOINERS)
    if all(unicodedata.category(c)[0] in "CMZ" for c in kept):
        return "?"
    if len(kept) > longest or (longest < LONGEST and _columns(kept) > longest):
        kept = kept[: longest - 1]
        while _columns(kept) >= longest:
            kept = kept[:-1]
        return kept.rstrip() + "…"
    return kept


@lru_cache(maxsize=8192)
def tag(names: tuple[str, ...], index: int, longest: int) -> str:
    """What must follow one of these names, cut to that length, to tell it from the others."""
    looks = [_look(bare(name, longest)) for name in names]
    if looks.count(looks[index]) == 1:
        return ""
    # Counted over all the names, so that a person has one number at every length.
    return f"\u00a0#{index + 1}"


def _look(name: str) -> str:
    folded = unicodedata.normalize("NFKC", name).casefold()
    return "".join(c for c in folded if c != "🤖" and unicodedata.category(c)[0] not in "CMZ")


def _columns(text: str) -> int:
    return sum(2 if unicodedata.east_asian_width(c) in "WF" else 1 for c in text)


@lru_cache(maxsize=8192)
def escaped(name: str, longest: int = LONGEST) -> str:
    """For a message."""
    shown = _JOINTS.sub(rf"\1{_ZERO_WIDTH}", _MARKUP.sub(r"\\\g<0>", bare(name, longest)))
    # A right-to-left name would otherwise pull the numbers beside it out of order.
    leftward = any(unicodedata.bidirectional(c) in ("R", "AL", "AN") for c in shown)
    return f"\u2068{shown}\u2069" if leftward else shown
