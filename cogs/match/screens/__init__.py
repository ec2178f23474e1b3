"""What a match's messages show."""
