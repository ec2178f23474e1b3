"""UNO for Discord.

The public Python interface is `bot.config.load` and `bot.client.create_bot`. Every other module and
name, here and in `cogs`, is private and may change in any release.
"""

# Raise it, and pyproject.toml's, with every release: `pip install -U` keeps the old code otherwise.
__version__ = "0.4.0"
