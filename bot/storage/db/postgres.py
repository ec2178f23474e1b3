"""PostgreSQL through asyncpg: three connections that write, and three that read."""

import asyncio
from typing import Any

import asyncpg  # type: ignore[import-untyped]
from sqlalchemy import event
from sqlalchemy.engine import ExceptionContext
from sqlalchemy.exc import DBAPIError
from sqlalchemy.ext.asyncio import AsyncEngine, create_async_engine

from bot.storage.db.address import Server
from bot.storage.db.database import Database
from bot.storage.errors import Unavailable, one_line

# The server must let go of a vanished client's locks by itself, as another process is waiting for them.
_SESSION = """
    SET idle_in_transaction_session_timeout = '10s'; SET lock_timeout = '10s';
    SET tcp_keepalives_idle = 10; SET tcp_keepalives_interval = 5; SET tcp_keepalives_count = 3
"""

_CURES = {  # by the start of the SQLSTATE
    "25006": "Name the primary server in DATABASE_URL, not a read-only one",
    "28": "Check the user, the password and sslmode in DATABASE_URL",
    "3D": "Create the database, or correct its name in DATABASE_URL",
    "42501": "Let this user create and change tables there",
    "42P07": "Give the bot a database of its own",
    "53": "Check the server's disk space and its limit on connections",
}
_WRONG_PASSWORD = ("28P01", "08P01")  # the second is for one with a NUL in it


class Postgres(Database):
    """A `Database` on a PostgreSQL server."""

    kind = "postgresql"
    faults = (*Database.faults, asyncpg.PostgresError, asyncpg.InterfaceError, asyncpg.InternalClientError)

    def __init__(self, server: Server) -> None:
        self._server = server
        reader = self._engine("REPEATABLE READ", postgresql_readonly=True)
        super().__init__(server.name, reader, self._engine("READ COMMITTED"))

    def _engine(self, isolation: str, **options: Any) -> AsyncEngine:
        engine = create_async_engine(
            "postgresql+asyncpg://",
            async_creator=self.connect,
            isolation_level=isolation,
            execution_options=options,
            pool_size=3,
            max_overflow=0,
            hide_parameters=True,
        )

        @event.listens_for(engine.sync_engine, "close")
        def hang_up(connection: Any, _record: Any) -> None:
            connection.driver_connection.terminate()  # a polite goodbye would wait for a silent server

        @event.listens_for(engine.sync_engine, "handle_error")
        def drop_all(context: ExceptionContext) -> None:
            # After a failover, each of the pool's other connections would hang in turn.
            if isinstance(context.original_exception, OSError | asyncio.CancelledError):
                context.is_disconnect = context.invalidate_pool_on_disconnect = True

        return engine

    async def connect(self) -> Any:
        try:
            connection = await asyncpg.connect(self._server.dsn, timeout=10)
        except (ValueError, OverflowError):  # its text may quote the URL
            raise Unavailable(
                f"Cannot use the database {self.name}: an option in its URL is not valid. "
                "Check sslmode and the other options in DATABASE_URL."
            ) from None
        try:
            await connection.execute(_SESSION)
        except BaseException:
            connection.terminate()
            raise
        return connection

    async def scrub(self) -> None:
        """The server's own vacuum does this."""

    def explain(self, error: BaseException) -> Unavailable:
        state = getattr(getattr(error, "orig", error), "sqlstate", None) or ""
        cure = next(
            (cure for start, cure in _CURES.items() if state.startswith(start)),
            "Check that PostgreSQL is running, and the host, port and options in DATABASE_URL",
        )
        if state in _WRONG_PASSWORD and self._server.password_decoded:
            cure = (
                "The password in DATABASE_URL was read as percent-encoded: if it is not, write each % in it "
                "as %25 and each + as %2B. Otherwise check the user and the password"
            )
        cause = "it does not answer" if isinstance(error, TimeoutError) else one_line(error)
        return Unavailable(f"Cannot use the database {self.name}: {cause}. {cure}.")

    def _may_pass(self, error: DBAPIError, tries: int) -> bool:
        return error.connection_invalidated and tries == 1  # it may date from before a restart
