"""Matches: the lobby, turns, deadlines, votes, what counts, and saving. Nothing here knows Discord.

A `Match` is a value. Each action is a function from a match and a `Moment` to the next match, or it raises
a `Refusal`. A `Table` runs the actions one at a time, and saves each result before anyone can see it.
"""
