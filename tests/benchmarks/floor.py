"""The least that a push could cost: a bare Django view that sends a fixed 15 KB to a Channels group."""

import socket

import django
import uvicorn
from asgiref.sync import async_to_sync
from channels.generic.websocket import AsyncWebsocketConsumer
from channels.layers import get_channel_layer
from channels.routing import ProtocolTypeRouter
from django.conf import settings
from django.core.asgi import get_asgi_application
from django.http import HttpResponse
from django.urls import path


def push(request):
    async_to_sync(get_channel_layer().group_send)("table", {"type": "push", "text": "x" * 15_000})
    return HttpResponse(status=204)


class Listener(AsyncWebsocketConsumer):
    groups = ["table"]

    async def connect(self):
        await self.accept()
        await self.send("ready")

    async def push(self, event):
        await self.send(event["text"])


urlpatterns = [path("", push)]

if __name__ == "__main__":
    layers = {"default": {"BACKEND": "channels.layers.InMemoryChannelLayer"}}
    settings.configure(ROOT_URLCONF=__name__, ALLOWED_HOSTS=["127.0.0.1"], CHANNEL_LAYERS=layers)
    django.setup()
    listener = socket.create_server(("127.0.0.1", 0))
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    print(listener.getsockname()[1], flush=True)
    application = ProtocolTypeRouter({"http": get_asgi_application(), "websocket": Listener.as_asgi()})
    config = uvicorn.Config(application, lifespan="off", log_level="warning", ws_per_message_deflate=False)
    uvicorn.Server(config).run([listener])
