"""What the web processes serve: static files, pages and sockets."""

import os

import django

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
django.setup(set_prefix=False)

from channels.routing import ProtocolTypeRouter, URLRouter  # noqa: E402
from django.conf import settings  # noqa: E402
from django.urls import path, re_path  # noqa: E402
from servestatic import ServeStaticASGI  # noqa: E402

from config.bodies import bounded, seen_through  # noqa: E402
from config.pages import Pages  # noqa: E402
from trails.sources.sockets.consumer import map_socket, no_such_socket  # noqa: E402

files_and_pages = ServeStaticASGI(
    seen_through(bounded(Pages())), root=settings.STATIC_ROOT, prefix=settings.STATIC_URL
)
# Channels routes to ASGI applications by Django's `path`, which is typed for views.
routes = [path("ws/worlds/<slug:slug>", map_socket), re_path("", no_such_socket)]  # type: ignore[arg-type]
sockets = URLRouter(routes)
application = ProtocolTypeRouter({"http": files_and_pages, "websocket": sockets})
