"""What produces the weights of the hard player. Nothing here runs in the bot."""
