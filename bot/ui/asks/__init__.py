"""From an interaction to a cog and back: the command tree, the router for taps, and wording a failure."""
