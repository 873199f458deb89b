"""Maps at the table: drawing them, and their pictures and walls."""
