"""A snapshot of every stored shape. `python -m tests.stored_shapes` refreshes it, unless a change lacks an upgrade."""
