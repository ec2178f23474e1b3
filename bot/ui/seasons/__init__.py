"""What a season needs of Discord: a time zone that a manager can type, the champion's role, and the news."""
