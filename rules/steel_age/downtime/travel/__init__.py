"""Journeys: the route, its dice, and its days and nights (SA-100 to SA-107)."""
