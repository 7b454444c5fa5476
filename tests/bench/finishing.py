"""Runners who press Finish, and wait for their finish screen as the page does."""

import asyncio
import time
from itertools import count

import aiohttp

from . import server  # noqa: F401  # isort: skip  (server sets Django up)

from django.conf import settings
from django.contrib.auth import BACKEND_SESSION_KEY, HASH_SESSION_KEY, SESSION_KEY
from django.contrib.sessions.backends.db import SessionStore
from django.db import transaction

# As in static/js/outings/finish.js.
FIRST_PAUSE_S, LONGEST_PAUSE_S = 0.4, 5
CSRF = "c" * 32


@transaction.atomic
def log_in(players):
    """Gives each the `headers` of a browser that has signed in."""
    for player in players:
        session = SessionStore()
        session[SESSION_KEY] = str(player.pk)
        session[BACKEND_SESSION_KEY] = settings.AUTHENTICATION_BACKENDS[0]
        session[HASH_SESSION_KEY] = player.get_session_auth_hash()
        session.create()
        cookies = f"{settings.SESSION_COOKIE_NAME}={session.session_key}; {settings.CSRF_COOKIE_NAME}={CSRF}"
        player.headers = {"Cookie": cookies, "X-CSRFToken": CSRF}


def browsers(url):
    return aiohttp.ClientSession(
        url,
        connector=aiohttp.TCPConnector(limit=0),
        cookie_jar=aiohttp.DummyCookieJar(),
        timeout=aiohttp.ClientTimeout(900),
    )


async def finish(runner, http, world):
    """The seconds from Finish until the screen has the land. The browser has its scripts and styles."""

    async def ask(method, path, status=200):
        while True:
            async with http.request(method, path, headers=runner.player.headers) as answer:
                if answer.status != 503:
                    assert answer.status == status, (path, answer.status, await answer.text())
                    return await (answer.json() if path.startswith("/api/") else answer.text())
            await asyncio.sleep(int(answer.headers["Retry-After"]))

    start, outings = time.monotonic(), f"/api/v1/worlds/{world.slug}/outings"
    while runner.sent:
        await asyncio.sleep(0.05)
    ended = await ask("POST", f"{outings}/end", 202)
    runner.transport.disconnect()
    assert ended["outing"], ended
    if 'id="pending"' in (screen := await ask("GET", ended["url"])):
        for tries in count():
            await asyncio.sleep(min(FIRST_PAUSE_S * 1.5**tries, LONGEST_PAUSE_S))
            if not (await ask("GET", f"{outings}/{ended['outing']}"))["pending"]:
                break
        screen = await ask("GET", ended["url"])
    assert 'id="taken"' in screen
    return time.monotonic() - start
