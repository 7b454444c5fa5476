"""Times as a person reads them: in their own time zone, which static/js/zone.js puts in a cookie."""

from datetime import datetime, timedelta
from functools import cache
from zoneinfo import available_timezones

from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.utils.deprecation import MiddlewareMixin
from django.utils.formats import date_format
from django.utils.timesince import timeuntil
from django.utils.translation import gettext as _

COOKIE = "zone"

_zones = cache(available_timezones)


class ZoneMiddleware(MiddlewareMixin):
    def process_request(self, request: HttpRequest) -> None:
        if (zone := request.COOKIES.get(COOKIE)) and zone in _zones():
            timezone.activate(zone)

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        timezone.deactivate()
        return response


def day(at: datetime) -> str:
    return date_format(timezone.localtime(at))


def moment(at: datetime) -> str:
    """The day and the time. A reader whose zone is not known, such as a program, is told that it is UTC."""
    words = date_format(timezone.localtime(at), "DATETIME_FORMAT")
    return f"{words} UTC" if timezone.get_current_timezone_name() == "UTC" else words


def time_left(until: datetime) -> str:
    """To the minute, rounded up: whoever waits that long is not too early."""
    now = timezone.now()
    if until - now < timedelta(minutes=1):
        return _("less than a minute")
    return timeuntil(until + timedelta(seconds=59), now)
