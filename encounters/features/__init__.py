"""Putting things on a plan's map: doors' settings, traps, props, people, pins, exits and lights."""
