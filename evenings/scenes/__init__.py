"""Scenes, the people in them, and the GM's list for tonight."""
