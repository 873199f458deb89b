"""Maps that a GM brings: pictures, and Universal VTT files."""
