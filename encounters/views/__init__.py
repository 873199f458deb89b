"""Views of encounters, the builder, forecasts and odds."""
