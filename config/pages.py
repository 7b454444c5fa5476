"""Django's ASGI handler, with one trip to a thread for each request.

Django makes a trip for every step of every middleware, some thirty in all. In a crowd each waits its turn for
the interpreter, so that they cost more than most views do.
"""

from asgiref.sync import sync_to_async
from django.core.handlers.asgi import ASGIHandler
from django.http import HttpRequest, HttpResponseBase


class Pages(ASGIHandler):
    def load_middleware(self, is_async: bool = False) -> None:
        super().load_middleware(is_async=False)

    async def get_response_async(self, request: HttpRequest) -> HttpResponseBase:
        return await sync_to_async(self.get_response)(request)
