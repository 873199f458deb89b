"""Runs the command as `python -m steelage`."""

from steelage.cli import main

if __name__ == "__main__":
    main()
