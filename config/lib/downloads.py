"""Files that a browser saves."""

from django.http import HttpResponse
from django.utils.http import content_disposition_header

# For one player: (exports, seconds).
EXPORTS = (30, 60)


def download(content: bytes | str, kind: str, name: str) -> HttpResponse:
    headers = {"Content-Disposition": content_disposition_header(True, name), "Cache-Control": "no-store"}
    return HttpResponse(content, content_type=kind, headers=headers)
