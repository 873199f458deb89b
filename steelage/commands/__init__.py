"""One module for each of `steelage`'s commands, with a `run` that takes its options."""
