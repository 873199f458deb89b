"""Members: joining, roles, seats and who may do what."""
