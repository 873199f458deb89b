"""`steelage serve`: run the server."""

import argparse
import sys
from contextlib import suppress
from datetime import timedelta

import segno
import uvicorn
from django.conf import settings
from django.core.management import call_command
from django.db import connection
from django.utils import timezone
from uvicorn.supervisors import Multiprocess

from campaigns.accounts import links
from campaigns.live import redis_client
from campaigns.models import Account, Receipt, SeatClaim
from campaigns.pictures import picture_files
from files.archive import unfinished
from rules.engine.errors import Refused
from steelage import cluster, ports


def server_config(workers: int = 1) -> uvicorn.Config:
    # The access log is off because links are secrets. Browsers send nothing up a socket, hence its small limit.
    return uvicorn.Config(
        "steelage.worker:application" if workers > 1 else "steelage.asgi:application",
        workers=workers,
        loop="steelage.windows_loop:Loop" if sys.platform == "win32" else "auto",
        timeout_worker_healthcheck=30,
        lifespan="off",
        access_log=False,
        log_level="warning",
        ws_max_size=1024,
        # A push is a few kilobytes, and a compressor for each socket would hold a third of a megabyte.
        ws_per_message_deflate=False,
        timeout_graceful_shutdown=3,
    )


def _sweep() -> None:
    """Delete what has expired. No browser is still retrying a command from a week ago."""
    call_command("clearsessions")
    SeatClaim.objects.filter(expires__lt=timezone.now()).delete()
    # Another host may be in the middle of an import.
    unfinished.sweep(unfinished.ABANDONED_AFTER if redis_client.is_shared() else timedelta())
    Receipt.objects.filter(created__lt=timezone.now() - timedelta(days=7)).delete()


def run(options: argparse.Namespace) -> None:
    if not ports.is_served():
        picture_files.sweep()
    elif not redis_client.is_shared():
        raise Refused(f"A server is already running on {settings.DATA}. Stop it, or name another folder with --data.")
    with cluster.serving(), ports.serving():
        _sweep()
        local = f"http://127.0.0.1:{options.port}"
        ports.remember(settings.PUBLIC_ORIGIN or next(iter(settings.LAN_ORIGINS), local))
        config = server_config(options.workers)
        if options.workers == 1:
            config.load()
        _announce(local, options.lan)
        connection.close()
        if options.workers == 1:
            uvicorn.Server(config).run([options.socket])
        else:
            Multiprocess(config, [options.socket]).run()


def _announce(local: str, lan: bool) -> None:
    print(f"Steel Age is at {local}/  (Ctrl+C stops it)\nIts data is in {settings.DATA}")
    if settings.PUBLIC_ORIGIN:
        print(f"Distant friends: {settings.PUBLIC_ORIGIN}/")
    if settings.HTTPS_ONLY:
        print("Only HTTPS is served, so every page is at that address.")
    elif settings.LAN_ORIGINS:
        print(f"In the room: {settings.LAN_ORIGINS[0]}/")
        with suppress(UnicodeEncodeError):
            segno.make_qr(f"{settings.LAN_ORIGINS[0]}/").terminal(compact=True, border=2)
        for other in settings.LAN_ORIGINS[1:]:
            print(f"  or {other}/")
    elif lan:
        print("This computer is on no network, so nobody in the room can reach it.")
    elif not settings.PUBLIC_ORIGIN:
        print("Only this computer can reach it. Add --lan to let the room in.")
    if not Account.objects.filter(is_superuser=True).exists():
        link = links.owner_link()
        print(f"\nMake the first account, which owns the server, at this one-time link:\n{local}{link}")
        if (origin := ports.last_origin()) != local:
            print(f"or, from another device:\n{origin}{link}")
    sys.stdout.flush()
