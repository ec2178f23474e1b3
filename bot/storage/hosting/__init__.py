"""What running the bot needs of its database: the lease on shards, backups and a check-up."""
