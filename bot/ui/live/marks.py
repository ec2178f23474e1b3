"""Saving where a match's public messages are, so that they outlast a restart."""

import contextlib
from typing import Any

from msgspec.structs import replace

from bot.tables.refusals import Refusal
from bot.tables.table import Table


class MarkKeeper:
    def __init__(self, table: Table) -> None:
        self.now = table.match.marks
        self.recorded = 0  # the last hand whose record is posted
        self.retired = False  # the match is deleted, so there is nothing to save them in
        self._table = table

    def set(self, **changes: Any) -> None:
        self.now = replace(self.now, **changes)

    async def save(self) -> None:
        match = self._table.match
        unsaved = self.now != match.marks or (match.records and match.records[0].number <= self.recorded)
        if unsaved and not self.retired:
            with contextlib.suppress(Refusal):
                await self._table.mark(lambda: (self.now, self.recorded))
