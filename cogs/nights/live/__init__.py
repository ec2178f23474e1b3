"""Running a night on Discord: its deadlines, its threads, its messages and its event."""
