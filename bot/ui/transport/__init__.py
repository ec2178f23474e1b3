"""How requests reach Discord: in what order, how fast, and what to do when one fails."""
