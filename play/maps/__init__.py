"""Maps at the table: drawing them, and their pictures, walls and fog."""
