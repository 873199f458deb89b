"""Preparing fights: the builder, its maps, and forecasts."""
