"""A whole campaign as one ZIP file: a manifest, a file of JSON lines for each table, and the pictures."""
