"""How passwords are stored."""

from django.contrib.auth.hashers import Argon2PasswordHasher


class Argon2Hasher(Argon2PasswordHasher):
    """Argon2id in 19 MiB. With Django's 100 MiB, a class signing up at once would exhaust a small server."""

    memory_cost = 19 * 1024
    time_cost = 2
    parallelism = 1
