"""The features, a package each. The bot calls the `setup` of every package here."""
