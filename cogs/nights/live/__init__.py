"""Running a night on Discord: its clock, its threads and its messages."""
