"""Reading the boards, stats and history."""
