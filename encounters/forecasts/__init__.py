"""Forecasts, run in worker processes so that they never slow a live table."""
