import os

from django.core.asgi import get_asgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "steelage.settings")
pages = get_asgi_application()

# These import models, so they must wait for the set-up above.
from channels.routing import ProtocolTypeRouter  # noqa: E402

from campaigns.live.socket import sockets  # noqa: E402
from steelage.body_limit import within_limit  # noqa: E402

application = ProtocolTypeRouter({"http": within_limit(pages), "websocket": sockets})
