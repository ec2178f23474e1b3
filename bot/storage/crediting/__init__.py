"""What a finished hand or match does to the standings, in the transaction that saves it."""
