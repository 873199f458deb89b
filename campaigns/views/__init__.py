"""The server's front pages, and a campaign's own."""
