"""What solo play and the coach show."""
