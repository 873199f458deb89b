"""Physical Conflicts: the Exchange. It has no sheets or pages yet, so the registry doesn't offer it."""
