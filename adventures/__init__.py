"""The sources of the adventure that ships with Steel Age. `python -m adventures` builds its file."""
