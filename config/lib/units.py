"""Lengths and areas as a person reads them: in kilometres or in miles, as they chose."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from asgiref.local import Local
from django.http import HttpRequest, HttpResponse
from django.utils.deprecation import MiddlewareMixin
from django.utils.formats import number_format
from django.utils.translation import gettext as _

KILOMETRES, MILES = "km", "mi"
FOOT_M, MILE_M = 0.3048, 1609.344
ACRE_M2 = 43_560 * FOOT_M**2

_reader = Local()


class UnitsMiddleware(MiddlewareMixin):
    def process_request(self, request: HttpRequest) -> None:
        # Asked when a figure is written, since the bearer of a token is not known until the view runs.
        _reader.units = lambda: getattr(request.user, "units", KILOMETRES)

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        _reader.units = None
        return response


@contextmanager
def using(units: str) -> Iterator[None]:
    """For words that answer no request, such as a notification."""
    before, _reader.units = getattr(_reader, "units", None), lambda: units
    try:
        yield
    finally:
        _reader.units = before


def in_miles() -> bool:
    chosen: Callable[[], str] | None = getattr(_reader, "units", None)
    return chosen is not None and chosen() == MILES


def unit_metres() -> float:
    return MILE_M if in_miles() else 1000


def _figure(value: float, digits: int | None = None) -> str:
    return number_format(round(value, digits), force_grouping=True)


def spell_length(metres: float) -> str:
    """To the metre or the foot, for a limit and for how far it was missed."""
    if in_miles():
        return _("%(number)s ft") % {"number": round(metres / FOOT_M)}
    return _("%(number)s m") % {"number": round(metres)}


def spell_speed(kmh: float) -> str:
    words = _("%(number)s mph") if in_miles() else _("%(number)s km/h")
    return words % {"number": _figure(kmh * 1000 / unit_metres())}


def with_units(figures: Mapping[str, Any]) -> dict[str, Any]:
    """For filling a sentence: each number is also there as `<name>_length` and as `<name>_speed`."""
    return dict(figures) | {
        f"{name}_{kind}": spell(value)
        for name, value in figures.items()
        if isinstance(value, int | float)
        for kind, spell in (("length", spell_length), ("speed", spell_speed))
    }


def spell_distance(metres: float) -> str:
    if metres < (1000 * FOOT_M if in_miles() else 1000):
        return spell_length(metres)
    words = _("%(number)s mi") if in_miles() else _("%(number)s km")
    return words % {"number": _figure(metres / unit_metres(), 1)}


def spell_area(square_metres: float) -> str:
    if in_miles():
        if square_metres >= MILE_M**2:
            return _("%(number)s mi²") % {"number": _figure(square_metres / MILE_M**2, 2)}
        if square_metres >= ACRE_M2:
            return _("%(number)s ac") % {"number": _figure(square_metres / ACRE_M2, 1)}
        return _("%(number)s ft²") % {"number": _figure(square_metres / FOOT_M**2)}
    if square_metres >= 1_000_000:
        return _("%s km²") % _figure(square_metres / 1_000_000, 2)
    if square_metres >= 10_000:
        return _("%s ha") % _figure(square_metres / 10_000, 1)
    return _("%s m²") % _figure(square_metres)
