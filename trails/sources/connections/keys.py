"""Players' keys to the service, sealed so that the database alone does not give them away."""

from base64 import urlsafe_b64encode

from cryptography.fernet import Fernet
from django.utils.crypto import salted_hmac


def seal(key: str) -> bytes:
    return _fernet().encrypt(key.encode())


def unseal(sealed: bytes | memoryview) -> str:
    """Raises InvalidToken if the server's secret key is no longer the one that sealed it."""
    return _fernet().decrypt(bytes(sealed)).decode()


def _fernet() -> Fernet:
    return Fernet(urlsafe_b64encode(salted_hmac("connections", "keys", algorithm="sha256").digest()))
