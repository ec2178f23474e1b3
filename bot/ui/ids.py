"""The id of each button, menu and form: a typed record that is written as `uno:<tag>:<field>:...`.

Buttons outlive releases, so a tag and the order of its fields never change. A new field goes last, and
defaults to None.
"""

from collections.abc import Mapping
from typing import Annotated

import msgspec
from msgspec import Meta, Struct

_PREFIX = "uno"

Number = Annotated[int, Meta(ge=0, le=(1 << 63) - 1)]
Page = Annotated[int, Meta(ge=-1, le=1 << 30)]


class Id(Struct, frozen=True, array_like=True, forbid_unknown_fields=True, gc=False):
    """What a feature's ids extend. Each kind that is tapped has a tag that no other has."""

    def __str__(self) -> str:
        parts = msgspec.to_builtins(self)
        if None not in parts:
            return ":".join([_PREFIX, *map(str, parts)])
        required = len(parts) - len(self.__struct_defaults__)
        while len(parts) > required and parts[-1] is None:
            parts = parts[:-1]
        return ":".join([_PREFIX, *["" if part is None else str(part) for part in parts]])


class InMatch(Id, frozen=True):
    """An id that names a match."""

    match: Number


def read(custom_id: str, kinds: Mapping[object, type[Id]]) -> Id | None:
    """`kinds` has each kind of id by its tag. None for an id that this release does not know."""
    prefix, *parts = (part or None for part in custom_id.split(":"))
    try:
        return msgspec.convert(parts, kinds[parts[0]], strict=False) if prefix == _PREFIX else None
    except (LookupError, msgspec.ValidationError):
        return None
