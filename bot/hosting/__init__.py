"""What a host runs and relies on: the command line, the doctor, leases, backups and the log."""
