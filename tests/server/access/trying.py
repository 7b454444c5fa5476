"""Makes one call as one role, says what came of it, and takes it back."""

from http.cookies import SimpleCookie
from io import BytesIO
from urllib.parse import parse_qsl
from zipfile import ZipFile

from django.contrib.messages import get_messages
from django.core.cache import cache
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection, transaction
from django.test import Client

from players.models import Token
from territory.shards.drain import tables_in_memory
from tests.server.tracks.conftest import fixes_along
from tests.support.playing import PARK, square
from tests.support.samples import gpx

LOGIN_PAGES = ("/accounts/login/?", "/admin/login/?")


class Writes(list):
    """Watches the database, and lists the statements that changed a row and were not rolled back."""

    def __init__(self):
        self.savepoints = {}

    def __call__(self, execute, sql, params, many, context):
        result, cursor = execute(sql, params, many, context), context["cursor"]
        verb, last_word = (cursor.statusmessage or "").partition(" ")[0], str(sql).rpartition(" ")[2]
        if verb == "SAVEPOINT":
            self.savepoints[last_word] = len(self)
        elif verb == "ROLLBACK":
            del self[self.savepoints[last_word] :]
        elif verb in ("INSERT", "UPDATE", "DELETE") and cursor.rowcount and "django_session" not in str(sql):
            self.append(sql)
        return result


class Caller:
    def __init__(self, player):
        self.client, self.token = Client(raise_request_exception=False), {}
        if player:
            self.client.force_login(player)
            self.token = {"Authorization": f"Bearer {Token.issue(player)}"}
        self.login = {name: cookie.value for name, cookie in self.client.cookies.items()}

    def tries(self, method, path, sent=""):
        """The outcome in the table's words, the answer's type, and its text."""
        with transaction.atomic():
            with connection.execute_wrapper(writes := Writes()):
                response = self._send(method, path, sent)
                text = _text_of(response)
            transaction.set_rollback(True)
        tables_in_memory.clear()
        cache.clear()
        if refusal := _refusal(response):
            return refusal + (", yet stored" if writes else ""), response["Content-Type"], text
        return "do" if writes else "see", response.get("Content-Type", ""), text

    def _send(self, method, path, sent):
        by_token = path.startswith("/api/")
        self.client.cookies = SimpleCookie({} if by_token else self.login)
        headers = self.token if by_token else {}
        if method != "POST" or sent.startswith("{") or (by_token and not sent):
            return self.client.generic(method, path, sent, "application/json", headers=headers)
        form = dict(parse_qsl(sent, keep_blank_values=True))
        if "file" in form:
            form["file"] = SimpleUploadedFile(form["file"], gpx(fixes_along(square(PARK, 100))))
        return self.client.post(path, form, headers=headers)


def _refusal(response):
    if response.status_code >= 400:
        return str(response.status_code)
    if response.get("Location", "").startswith(LOGIN_PAGES):
        return "login"
    # The admin's way to say that a row is missing is a message on its first page.
    if any("doesn\u2019t exist" in str(message) for message in get_messages(response.wsgi_request)):
        return "404"
    return None


def _text_of(response):
    body = response.getvalue()
    if body.startswith(b"PK"):
        archive = ZipFile(BytesIO(body))
        body = b"".join(map(archive.read, archive.namelist()))
    return body.decode(errors="replace")
