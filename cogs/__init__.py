"""Private. discord.py extensions: a command or tap in, a call on a table, an answer out."""
