"""Code that the manual walks through. The server loads none of it."""
