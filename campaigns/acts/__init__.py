"""Commands: how a campaign is changed."""
