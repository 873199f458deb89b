"""An adventure: what a GM has prepared, as one file for another to run."""
