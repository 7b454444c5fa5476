"""JSON bodies, within the size limit."""

from collections.abc import Mapping
from typing import IO, Any

import orjson
from django.conf import settings
from django.utils.translation import gettext as _
from rest_framework.parsers import BaseParser

from .refusals import Refusal


class BoundedJSONParser(BaseParser):
    """DRF reads the stream itself, past Django's limit. orjson also refuses NaN and deep nesting."""

    media_type = "application/json"

    def parse(
        self, stream: IO[Any], media_type: str | None = None, parser_context: Mapping[str, Any] | None = None
    ) -> Any:
        limit = settings.DATA_UPLOAD_MAX_MEMORY_SIZE
        body = stream.read(limit + 1)
        if len(body) > limit:
            message = _("The request is larger than %(size)d MB.") % {"size": limit >> 20}
            raise Refusal("too_large", message, status=413)
        try:
            return orjson.loads(body)
        except orjson.JSONDecodeError as error:
            message = _("The request is not valid JSON: %(fault)s") % {"fault": error}
            raise Refusal("bad_json", message, status=400) from None
