"""From a committed command to every open page."""
