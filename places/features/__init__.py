"""The things on a place's map, as they are played: locks, traps, props, people and pins."""
