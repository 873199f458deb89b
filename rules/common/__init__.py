"""What game systems share: sides, set-ups, sheets' fields, scenes, and the interface that the web apps use."""
