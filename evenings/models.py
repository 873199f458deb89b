"""The models of this app's parts, gathered for Django."""
