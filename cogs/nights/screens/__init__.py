"""What a night's messages show."""
