"""The `steelage` command. Options become environment variables before Django reads its settings."""

import argparse
import os
import sys
from collections.abc import Callable, Sequence
from importlib import import_module
from pathlib import Path

import django
from django.core.management import call_command
from django.db import DatabaseError, connection
from filelock import FileLock

from rules.engine.errors import Refused
from rules.registry import SYSTEMS
from steelage import backups, cluster, ports, scratch
from steelage.addresses import public_origin
from steelage.data_folder import data_folder


def _public_url(text: str) -> str:
    try:
        return public_origin(text)
    except ValueError as error:
        raise argparse.ArgumentTypeError(str(error)) from error


def _port(text: str) -> int:
    if not (text.isdecimal() and int(text) <= 65535):
        raise argparse.ArgumentTypeError(f"{text!r} isn't a port. Give a number up to 65535")
    return int(text)


def _between(least: int, most: int) -> Callable[[str], int]:
    def number(text: str) -> int:
        if not (text.isdecimal() and least <= int(text) <= most):
            raise argparse.ArgumentTypeError(f"give a whole number from {least} to {most}, not {text!r}")
        return int(text)

    return number


def parser() -> argparse.ArgumentParser:
    data = argparse.ArgumentParser(add_help=False)
    data.add_argument("--data", metavar="DIR", default=argparse.SUPPRESS, help="the data folder (or set STEELAGE_DATA)")
    top = argparse.ArgumentParser("steelage", description="A web table for role-playing groups.", parents=[data])
    commands = top.add_subparsers(dest="command", required=True, metavar="COMMAND")

    serve = commands.add_parser("serve", parents=[data], help="run the server")
    serve.add_argument("--port", type=_port, default=8000, help="default: 8000")
    serve.add_argument("--lan", action="store_true", help="let in other devices on this network")
    serve.add_argument("--public-url", type=_public_url, metavar="URL", help="the address of a tunnel or proxy")
    serve.add_argument("--https-only", action="store_true", help="send everyone to the public URL, which has TLS")
    serve.add_argument("--workers", type=_between(1, 64), default=1, metavar="N", help="needs PostgreSQL and Redis")

    login = commands.add_parser("login", parents=[data], help="print a sign-in link for anyone")
    login.add_argument("name", help="a sign-in name, or a member's name in a campaign")

    demo = commands.add_parser("demo", parents=[data], help="make a demo campaign with its fight begun")
    demo.add_argument("--system", choices=SYSTEMS, default=next(iter(SYSTEMS)))
    demo.add_argument("--adventure", action="store_true", help="make the first adventure, on its opening scene")
    demo.add_argument("--json", action="store_true", help="print the links as JSON, as paths")

    forecast = commands.add_parser("forecast", help="play an exported encounter many times, and say how it goes")
    forecast.add_argument("file", type=Path, metavar="FILE")
    forecast.add_argument("--fights", type=_between(1, 1_000_000), default=1000, help="default: 1000")
    forecast.add_argument("--seed", type=_between(0, 2**63), default=1, help="the same seed gives the same figures")
    forecast.add_argument("--jobs", type=_between(1, 60), default=1, help="how many processes to use")
    forecast.add_argument("--json", action="store_true", help="print the figures as JSON")

    backup = commands.add_parser("backup", parents=[data], help="save everything in one file, even while serving")
    backup.add_argument("file", type=Path, metavar="FILE")

    restore = commands.add_parser("restore", parents=[data], help="bring back a backup")
    restore.add_argument("file", type=Path, metavar="FILE")
    restore.add_argument("--overwrite", action="store_true", help="replace the data that is there")

    inspect = commands.add_parser("inspect", help="print what would be read from a file, as JSON")
    inspect.add_argument("file", type=Path, metavar="FILE")
    inspect.add_argument("--system", choices=SYSTEMS, default=next(iter(SYSTEMS)), help="whose foes it holds")
    inspect.add_argument(
        "--as",
        dest="kind",
        choices=("table", "page"),
        help="a roll table or a journal page, not a map or a spreadsheet",
    )
    return top


def _prepare_to_upgrade(is_served: bool) -> None:
    if is_served:
        raise Refused("An older Steel Age is serving this database. Stop it on every host, then upgrade.")
    print(f"Before upgrading, the data is backed up to {backups.keep_a_copy('upgrade')}", file=sys.stderr)


def _migrate() -> None:
    # Imported late, because it needs Django set up.
    from files import upgrading

    with FileLock(data_folder() / "migrating.lock"), cluster.migrating() as is_served:
        if is_prepared := backups.is_behind():
            _prepare_to_upgrade(is_served)
        call_command("migrate", verbosity=0, interactive=False, skip_checks=True)
        if behind := upgrading.campaigns_behind():
            if not is_prepared:
                _prepare_to_upgrade(is_served)
            upgrading.upgrade_campaigns(behind)


def _open_data(options: argparse.Namespace) -> None:
    if "data" in options:
        os.environ["STEELAGE_DATA"] = options.data
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "steelage.settings")
    try:
        scratch.sweep()
        django.setup()
        cluster.check_database()
        if options.command == "serve":
            cluster.check(options.workers)
        # A backup is of the data as it is, and a restore replaces it.
        if options.command not in ("backup", "restore"):
            _migrate()
    except ValueError as error:
        raise Refused(f"A setting can't be used: {error}.") from error
    except (OSError, DatabaseError) as error:
        if isinstance(error, DatabaseError) and connection.vendor != "sqlite":
            raise Refused(f"The database in DATABASE_URL can't be used: {error}") from error
        raise Refused(f"The data folder can't be used: {error}. Name another with --data.") from error


def main(arguments: Sequence[str] | None = None) -> None:
    options = parser().parse_args(arguments)
    try:
        if options.command == "serve":
            ports.claim(options)
        if options.command not in ("forecast", "inspect"):
            _open_data(options)
        # Imported late, because each command's module needs Django set up.
        import_module(f"steelage.commands.{options.command}").run(options)
    except Refused as refusal:
        sys.exit(str(refusal))
    except KeyboardInterrupt:
        pass
