"""The one thread that draws charts.

The allocator keeps what a thread has once used, about 15 MB for a chart, and a pool has many.
"""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar, TypeVarTuple

T = TypeVar("T")
Parts = TypeVarTuple("Parts")

_THREAD = ThreadPoolExecutor(1, "charts")


async def drawn(draw: Callable[[*Parts], T], *parts: *Parts) -> T:
    return await asyncio.get_running_loop().run_in_executor(_THREAD, draw, *parts)
