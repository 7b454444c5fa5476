"""The secret key, who may call, and what pages may load."""

import os
import secrets
import tempfile
from contextlib import suppress
from urllib.parse import urlsplit

from .base import DATA_DIR, TILE_URL


def _stored_key() -> str:
    path = DATA_DIR / "secret_key"
    if not path.exists():
        DATA_DIR.mkdir(parents=True, exist_ok=True)
        # Linking settles the race between processes that start together: one key wins, whole.
        with tempfile.NamedTemporaryFile("w", dir=DATA_DIR) as draft, suppress(FileExistsError):
            draft.write(secrets.token_urlsafe(50))
            draft.flush()
            os.link(draft.name, path)
    return path.read_text().strip()


SECRET_KEY = os.environ.get("JINTORI_SECRET_KEY") or _stored_key()

PUBLIC_URL = os.environ.get("JINTORI_URL", "").rstrip("/")
_public = urlsplit(PUBLIC_URL)
_hosts = [_public.hostname or "", *os.environ.get("JINTORI_HOSTS", "").split(",")]
ALLOWED_HOSTS = ["127.0.0.1", "localhost", "[::1]", *(host.strip() for host in _hosts if host.strip())]
CSRF_TRUSTED_ORIGINS = [f"{_public.scheme}://{_public.netloc}"] if PUBLIC_URL else []
SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https") if PUBLIC_URL else None

_public_https = _public.scheme == "https"
SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = _public_https or os.environ.get("JINTORI_HTTPS") == "1"
SECURE_HSTS_SECONDS = 180 * 86400 if _public_https else 0
# Whatever holds the certificate redirects to HTTPS: trackers lose their data on a redirect from the game.
# Subdomains and preloading commit a whole domain, which is not the game's to decide.
SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W008", "security.W021"]

# The only origins to which notifications are sent. `*` stands for one label of a host name.
_push_services = os.environ.get(
    "JINTORI_PUSH_SERVICES",
    "https://fcm.googleapis.com,https://jmt17.google.com,https://updates.push.services.mozilla.com,"
    "https://*.push.apple.com,https://*.notify.windows.com",
)
PUSH_SERVICES = [origin.strip().rstrip("/") for origin in _push_services.split(",") if origin.strip()]

# The only address to which players' keys for intervals.icu are sent. Empty: nobody can connect.
INTERVALS_URL = os.environ.get("JINTORI_INTERVALS_URL", "https://intervals.icu").rstrip("/")

DATA_UPLOAD_MAX_MEMORY_SIZE = 2 * 1024 * 1024

_tiles = urlsplit(TILE_URL)
_tile_origins = [f"{_tiles.scheme}://{_tiles.netloc.replace('{s}', '*')}"] if _tiles.netloc else []
CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": ["'self'"],
        "img-src": ["'self'", "data:", *_tile_origins],
        "object-src": ["'none'"],
        "base-uri": ["'none'"],
        "form-action": ["'self'"],
        "frame-ancestors": ["'none'"],
    }
}
