"""The bar on every page of a campaign: its tabs, its way to the stage, and what it marks as unread."""
