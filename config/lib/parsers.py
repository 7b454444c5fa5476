"""JSON bodies."""

from collections.abc import Mapping
from typing import IO, Any

import orjson
from django.utils.translation import gettext as _
from rest_framework.parsers import BaseParser

from .refusals import Refusal


class StrictJSONParser(BaseParser):
    """orjson refuses NaN and deep nesting."""

    media_type = "application/json"

    def parse(
        self, stream: IO[Any], media_type: str | None = None, parser_context: Mapping[str, Any] | None = None
    ) -> Any:
        try:
            return orjson.loads(stream.read())
        except orjson.JSONDecodeError as error:
            message = _("The request is not valid JSON: %(fault)s") % {"fault": error}
            raise Refusal("bad_json", message, status=400) from None
