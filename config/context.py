"""What every page is given."""

from typing import Any

from django.conf import settings
from django.http import HttpRequest
from django.utils.functional import SimpleLazyObject

from .lib.units import in_miles
from .menus import ACCOUNT, PLACES, SITE, links, regulars


def basemap() -> dict[str, str]:
    return {"url": settings.TILE_URL, "attribution": settings.TILE_ATTRIBUTION}


def site(request: HttpRequest) -> dict[str, Any]:
    return {
        "basemap": basemap(),
        "signup_open": settings.SIGNUP_OPEN,
        "in_miles": in_miles,
        "places": SimpleLazyObject(lambda: links(PLACES, request) if regulars(request) else []),
        "navigation": SimpleLazyObject(lambda: links(SITE, request)),
        "account_links": SimpleLazyObject(lambda: links(ACCOUNT, request)),
    }
