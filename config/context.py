"""What every page is given."""

from typing import Any

from django.conf import settings
from django.http import HttpRequest


def site(request: HttpRequest) -> dict[str, Any]:
    return {"basemap": {"url": settings.TILE_URL, "attribution": settings.TILE_ATTRIBUTION}, "navigation": []}
