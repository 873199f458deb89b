import os
from io import BytesIO
from pathlib import Path

from PIL import Image

from tests.cluster.services import new_database
from tests.server import Server


def host(folder, *options, **environment):
    """On a new PostgreSQL database and the suite's Redis, unless it is given others."""
    server = Server(folder, *options)
    server.environment |= {"REDIS_URL": os.environ["STEELAGE_TEST_REDIS"]} | environment
    if "DATABASE_URL" not in environment:
        server.environment["DATABASE_URL"] = new_database()
    return server


def children_of(pid):
    return [int(id) for task in Path(f"/proc/{pid}/task").iterdir() for id in (task / "children").read_text().split()]


def png():
    Image.new("RGB", (700, 700), "tan").save(file := BytesIO(), "PNG")
    return file.getvalue()
