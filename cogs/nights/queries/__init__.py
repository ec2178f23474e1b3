"""What nights keep in the database."""
