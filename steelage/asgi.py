"""The ASGI application: pages, static files and sockets."""

import gc
import os
import sys

import django

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "steelage.settings")
django.setup(set_prefix=False)

# These import models, so they must wait for the set-up above.
from channels.routing import ProtocolTypeRouter  # noqa: E402
from django.conf import settings  # noqa: E402
from django.urls import get_resolver  # noqa: E402

from campaigns.live.socket import sockets  # noqa: E402
from steelage.assets import with_assets  # noqa: E402
from steelage.body_limit import within_limit  # noqa: E402
from steelage.handler import PooledHandler  # noqa: E402

pages = with_assets(
    within_limit(PooledHandler()), settings.STATICFILES_DIRS[0], settings.DATA / "static", settings.STATIC_URL
)
application = ProtocolTypeRouter({"http": pages, "websocket": sockets})

# What is loaded by now stays for good. Without this, each full collection walks it all, and a push waits for that.
get_resolver().reverse_dict  # noqa: B018
gc.freeze()
gc.set_threshold(20_000)
# After each query or message a thread waits for the interpreter, and by default a busy one keeps it for 5 ms.
sys.setswitchinterval(0.001)
