"""Limits on a request, applied before any view. Django alone would spool a body of any size to disk."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext as _

from players.middleware import answer
from trails.atlas.worlds import SLUG_PREFIX
from trails.sources.recordings.accepting import MAX_EXPORT_BYTES
from trails.sources.recordings.readers import MAX_BYTES

from .lib.refusals import Refusal

Message = dict[str, Any]
Receive = Callable[[], Awaitable[Message]]
Application = Callable[..., Awaitable[None]]

LENGTH = b"content-length"
# What a multipart form may add to its files.
FORM_BYTES = 512 * 1024


def takes_files(path: str) -> bool:
    return path.endswith("/uploads") or path.startswith("/track/files/")


def limit_at(path: str) -> int:
    if path.startswith(f"/api/v1/worlds/{SLUG_PREFIX}") and path.endswith("/uploads"):
        return MAX_EXPORT_BYTES + FORM_BYTES
    return MAX_BYTES + FORM_BYTES if takes_files(path) else settings.DATA_UPLOAD_MAX_MEMORY_SIZE


def bounded(application: Application) -> Application:
    """Ends a body as soon as it is known to be too long, and leaves that length in its header."""

    async def call(scope: Message, receive: Receive, send: Any) -> None:
        limit, headers = limit_at(scope["path"]), scope["headers"]
        declared = int(dict(headers).get(LENGTH, 0))
        received, ended = 0, False

        async def receive_within_limit() -> Message:
            nonlocal received, ended
            if ended:
                while (message := await receive())["type"] == "http.request":
                    pass
                return message
            if declared <= limit:
                message = await receive()
                received += len(message.get("body", b""))
                if received <= limit:
                    return message
                headers[:] = [*(pair for pair in headers if pair[0] != LENGTH), (LENGTH, b"%d" % received)]
            ended = True
            return {"type": "http.request"}

        await application(scope, receive_within_limit, send)

    return call


def seen_through(application: Application) -> Application:
    """Hides from Django that the sender of a whole POST has hung up, as a browser does at a second tap.

    Django would drop one that still waits for its turn, although its sender takes it for sent.
    """

    async def call(scope: Message, receive: Receive, send: Any) -> None:
        whole = False

        async def receive_the_body_alone() -> Message:
            nonlocal whole
            if whole:
                await asyncio.Future()  # Django cancels this once it has answered.
            message = await receive()
            whole = message["type"] == "http.request" and not message.get("more_body")
            return message

        await application(scope, receive_the_body_alone if scope["method"] == "POST" else receive, send)

    return call


class LimitsMiddleware(MiddlewareMixin):
    def process_request(self, request: HttpRequest) -> HttpResponse | None:
        path, limit = request.path_info, limit_at(request.path_info)
        if path.startswith("/track/") and not takes_files(path):  # A refusal would block the phone's queue.
            return None
        if int(request.META.get("CONTENT_LENGTH") or 0) > limit:
            message = _("The request is larger than %(size)d MB.") % {"size": limit >> 20}
            return answer(request, Refusal("too_large", message, status=413))
        if "\0" in path or "%00" in request.META.get("QUERY_STRING", ""):
            message = _("An address cannot hold a null character.")
            return answer(request, Refusal("invalid", message, status=400))
        return None
