"""The catalogue, the ledger and the log as files."""
