"""Strongholds, settlements, realms, quests and the ledger."""
