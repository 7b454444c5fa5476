"""Makes every form safe to send twice: the second time, the browser is given the first answer again.

Django masks the CSRF token anew for each page, so the same address and body mean the same form, sent again
by a double tap or a reload. An answer may show a new token or set a session's cookie. So it is stored
sealed with a key that is made from the form, which the server does not keep.
"""

import zlib
from base64 import urlsafe_b64encode
from dataclasses import dataclass
from datetime import timedelta

import orjson
from cryptography.fernet import Fernet
from django.conf import settings
from django.db import connection
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.deprecation import MiddlewareMixin

from .models import Answer, digest

# A page that answers a form stays in its tab, and each reload sends the form again.
PAGE_LIFE = timedelta(days=30)
PAGES_BY_BROWSER = 20
# A redirect leaves nothing to reload. Later, or after another form, whoever goes back to it means it.
REDIRECT_LIFE = timedelta(minutes=10)


@dataclass
class SentForm:
    key: int
    seal: Fernet
    # The values of the cookies that tell one browser and login from another.
    sender: list[str]


class ResendingMiddleware(MiddlewareMixin):
    """Stands outside the middleware that sets cookies."""

    def process_request(self, request: HttpRequest) -> HttpResponse | None:
        if form := _form_in(request):
            # The second of two taps waits here, in whichever process, until the first has its answer.
            _execute("SELECT pg_advisory_lock(%s)", form.key)
            request.META["sent_form"] = form
            return _recall(form)
        return None

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        if form := request.META.pop("sent_form", None):
            try:
                if _may_have_acted(request, response):
                    _keep(form, response)
            finally:
                _execute("SELECT pg_advisory_unlock(%s)", form.key)
        return response


def _execute(statement: str, key: int) -> None:
    with connection.cursor() as cursor:
        cursor.execute(statement, [key])


def _sender_cookies() -> tuple[str, str]:
    return settings.CSRF_COOKIE_NAME, settings.SESSION_COOKIE_NAME


def _form_in(request: HttpRequest) -> SentForm | None:
    if not (
        request.method == "POST"
        and request.content_type == "application/x-www-form-urlencoded"
        and settings.CSRF_COOKIE_NAME in request.COOKIES
        and int(request.META.get("CONTENT_LENGTH") or 0) <= settings.DATA_UPLOAD_MAX_MEMORY_SIZE
        and b"csrfmiddlewaretoken=" in request.body
    ):
        return None
    sent = f"{request.get_full_path()} ".encode() + request.body
    secret = salted_hmac(__name__, sent, algorithm="sha512").digest()
    return SentForm(
        key=int.from_bytes(secret[:8], signed=True),
        seal=Fernet(urlsafe_b64encode(secret[32:])),
        sender=[request.COOKIES.get(name, "") for name in _sender_cookies()],
    )


def _may_have_acted(request: HttpRequest, response: HttpResponse) -> bool:
    """A refusal changed nothing, nor did a visitor's form that led nowhere. A recalled answer met no view."""
    if request.resolver_match is None or response.streaming or response.status_code >= 400:
        return False
    return response.has_header("Location") or request.user.is_authenticated


def _keep(form: SentForm, response: HttpResponse) -> None:
    # Logging in changes the cookies, and a second tap may come with the old ones or the new.
    after = [
        response.cookies[name].value if name in response.cookies else before
        for name, before in zip(_sender_cookies(), form.sender, strict=True)
    ]
    answer = {
        "senders": [form.sender, after],
        "status": response.status_code,
        "headers": dict(response.headers),
        "cookies": [cookie.OutputString() for cookie in response.cookies.values()],
        "content": response.content.decode("latin-1"),
    }
    now, browser, redirects = timezone.now(), digest(after[0]), response.has_header("Location")
    own = Answer.objects.filter(browser=browser)
    surplus = own.filter(redirects=False).order_by("-expires_at")[PAGES_BY_BROWSER - 1 :]
    Answer.objects.filter(
        Q(expires_at__lt=now) | Q(browser=browser, redirects=True) | Q(pk__in=surplus) | Q(pk=form.key)
    ).delete()
    Answer.objects.create(
        form=form.key,
        browser=browser,
        redirects=redirects,
        expires_at=now + (REDIRECT_LIFE if redirects else PAGE_LIFE),
        sealed=form.seal.encrypt(zlib.compress(orjson.dumps(answer))).decode(),
    )


def _recall(form: SentForm) -> HttpResponse | None:
    kept = Answer.objects.filter(form=form.key, expires_at__gt=timezone.now()).first()
    if kept is None:
        return None
    answer = orjson.loads(zlib.decompress(form.seal.decrypt(kept.sealed)))
    if form.sender not in answer["senders"]:
        return None
    content = answer["content"].encode("latin-1")
    response = HttpResponse(content, status=answer["status"], headers=answer["headers"])
    for cookie in answer["cookies"]:
        response.cookies.load(cookie)
    return response
