"""Getting about on a grid, by square or by intent."""
