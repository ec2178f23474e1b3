"""A night as a value: signing up, seating, rounds and places. No Discord."""
