"""The database itself: its address, its engines, its tables and their migrations."""
