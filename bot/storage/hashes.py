"""Keyed hashes of people's ids. A day's limits are counted by these, so being forgotten resets none."""

import hmac
import secrets
from collections.abc import Collection

from sqlalchemy import select
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.storage.db.rows import upsert
from bot.storage.db.schema import aliases, kept_secrets

_LONGEST_DAY = 25 * 3600


async def kept_secret(db: AsyncConnection, name: str) -> bytes:
    """It is made when first needed, so call this only in a write."""
    query = select(kept_secrets.c.value).filter_by(name=name)
    if (secret := await db.scalar(query)) is None:
        await upsert(db, kept_secrets, [{"name": name, "value": secrets.token_bytes(32)}], None)
        secret = (await db.execute(query)).scalar_one()
    return bytes(secret)


async def hashes_of(db: AsyncConnection, people: Collection[int]) -> dict[int, int]:
    """The alias of someone who was forgotten in mid-match has the hash of their id."""
    key = await kept_secret(db, "hashes")
    found = {p: int.from_bytes(hmac.digest(key, str(p).encode(), "sha256")[:8]) >> 1 for p in people}
    if forgotten := [person for person in people if person < 0]:
        known = await db.execute(aliases.select().where(aliases.c.alias.in_(forgotten)))
        found |= {row.alias: row.person for row in known}
    return found


async def hash_of(db: AsyncConnection, person: int) -> int:
    return (await hashes_of(db, [person]))[person]


async def note_alias(db: AsyncConnection, person: int, alias: int, now: float) -> None:
    row = {"alias": alias, "person": await hash_of(db, person), "until": now + _LONGEST_DAY}
    await upsert(db, aliases, [row], None)
