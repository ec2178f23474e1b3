"""Where a message goes: a channel, an interaction's token, or whichever of them suits a match."""
