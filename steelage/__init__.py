"""The project: settings, routes, the server and its command line."""
