"""The part of the daily deal that is stored with the end of a hand: its calendar and its streaks."""
