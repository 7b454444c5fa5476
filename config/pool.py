"""The connections in a web process's pool."""

from typing import Any

from django.db import connection
from psycopg import Connection, OperationalError


class Pooled(Connection[Any]):
    def execute(self, *args: Any, **options: Any) -> Any:
        """The pool checks a connection with this, and would pause longer after each that is dead.

        After PostgreSQL's restart all are, so the first has them all replaced.
        """
        try:
            return super().execute(*args, **options)
        except OperationalError:
            if self.broken:
                connection.pool.drain()  # type: ignore[attr-defined]
            raise
