"""Run by Alembic, on the connection and in the transaction that bot.storage.db.opening gives it."""

from alembic import context

context.configure(connection=context.config.attributes["connection"])
with context.begin_transaction():
    context.run_migrations()
