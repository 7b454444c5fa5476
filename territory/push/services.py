"""Which push services the server calls, and the key by which they know it."""

import re
from base64 import urlsafe_b64encode

from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from django.conf import settings
from django.utils.crypto import salted_hmac


def origin_of(endpoint: str) -> str | None:
    """None unless it is a listed service's. The text is matched whole, since parsers of URLs disagree."""
    for service in settings.PUSH_SERVICES:
        origin = re.escape(service).replace(r"\*", "[a-z0-9-]+")
        if found := re.fullmatch(rf"({origin})/[\w.~%:/?&=+-]*", endpoint, re.ASCII):
            return found[1]
    return None


def private_key() -> ec.EllipticCurvePrivateKey:
    """Made from the secret key, so every process has the same one and there is nothing more to back up."""
    seed = salted_hmac("territory.push", "vapid", algorithm="sha256").digest()
    # 255 bits are always below the order of the curve.
    return ec.derive_private_key(int.from_bytes(seed) // 2 + 1, ec.SECP256R1())


def public_key() -> str:
    point = private_key().public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
    return urlsafe_b64encode(point).decode().rstrip("=")
