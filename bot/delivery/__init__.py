"""Getting messages to Discord: outlets, live messages, posting once, and the budget of requests."""
