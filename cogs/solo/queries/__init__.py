"""What solo play keeps in the database."""
