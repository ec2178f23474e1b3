"""The names of members who are shown together."""

from collections.abc import Collection, Iterable, Mapping

from bot.storage import Entry, Place
from bot.ui import names
from bot.ui.formatter import Formatter

_DIGITS = 4


class Names:
    """Names that look alike are followed by the end of their id, which is the same on every screen."""

    def __init__(self, fmt: Formatter, named: Mapping[int, str], computers: Collection[int] = ()) -> None:
        self._fmt, self._named, self._computers = fmt, named, computers

    @classmethod
    def of(cls, fmt: Formatter, members: Iterable[Entry | Place]) -> "Names":
        listed = list(members)
        computers = {each.id for each in listed if isinstance(each, Place) and each.computer}
        return cls(fmt, {each.id: each.name for each in listed}, computers)

    def name(self, member: int, longest: int = names.LONGEST) -> str:
        tag = self._tag(member, longest)
        shown = self._fmt.name(self._named[member], _room(longest, tag)) + tag
        return self._fmt.sign("🤖", shown) if member in self._computers else shown

    def label(self, member: int, longest: int = names.LONGEST) -> str:
        tag = self._tag(member, longest)
        return self._fmt.label(self._named[member], _room(longest, tag)) + tag

    def _tag(self, member: int, longest: int) -> str:
        shown = tuple(self._fmt.label(name) for name in self._named.values())
        if not names.tag(shown, list(self._named).index(member), longest):
            return ""
        own, others = str(member), [str(other) for other in self._named if other != member]
        digits = _DIGITS
        while digits < len(own) and any(other.endswith(own[-digits:]) for other in others):
            digits += 1
        return f"\u00a0#{own[-digits:].lstrip('-')}"


def _room(longest: int, tag: str) -> int:
    """A line that just fitted a phone still does."""
    return max(6, longest - len(tag)) if longest < names.LONGEST else longest
