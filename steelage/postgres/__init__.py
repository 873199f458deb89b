"""Our database backend for PostgreSQL."""
