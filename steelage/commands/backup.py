import argparse

from rules.engine.errors import Refused
from steelage import backups


def run(options: argparse.Namespace) -> None:
    try:
        backups.back_up(options.file)
    except OSError as error:
        raise Refused(f"{options.file} can't be written: {error.strerror}.") from error
    print(f"Everything is in {options.file}. It holds the means to sign in, so keep it private.")
