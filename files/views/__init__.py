"""Views for importing and exporting characters and whole campaigns."""
