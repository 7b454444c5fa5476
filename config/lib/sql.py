"""Bulk reads and writes for the paths that every fix takes, where the ORM costs more than the database."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from operator import itemgetter
from typing import Any, Self

import orjson
from django.db import connection
from django.db.models import Model
from psycopg import Cursor

Row = Mapping[str, Any]


def query(sql: str, params: Sequence[Any] | Mapping[str, Any] = ()) -> list[tuple[Any, ...]]:
    with connection.cursor() as cursor:
        cursor.execute(sql, params or None)
        return cursor.fetchall() if cursor.description else []


def array(numbers: Iterable[int]) -> str:
    """A parameter for `= ANY(%s::bigint[])`."""
    return "{" + ",".join(map(str, numbers)) + "}"


def _bytea(value: bytes) -> str:
    return "\\x" + value.hex()


def bound(sql: str, params: Sequence[Any]) -> list[tuple[Any, ...]]:
    """For large values, sent apart from the statement. Django would quote them, for the server to unquote."""
    with connection.cursor() as usual, connection.make_cursor(Cursor(usual.connection)) as cursor:  # type: ignore[arg-type]
        cursor.execute(sql, params)
        return cursor.fetchall() if cursor.description else []


def _with_rows(sql: str, rows: Sequence[Row]) -> list[tuple[Any, ...]]:
    return bound(sql, [orjson.dumps(rows, default=_bytea).decode()])


def insert(model: type[Model], rows: Sequence[Row], then: str = "") -> list[tuple[Any, ...]]:
    """Inserts rows of column → value in order, in one statement. `then` ends it; the table's alias is `t`."""
    if not rows:
        return []
    table, columns = model._meta.db_table, ", ".join(f'"{column}"' for column in rows[0])
    source = f"SELECT {columns} FROM json_populate_recordset(NULL::{table}, %s)"
    return _with_rows(f"INSERT INTO {table} AS t ({columns}) {source} {then}", rows)


def upsert(
    model: type[Model], key: Sequence[str], rows: Sequence[Row], add: Sequence[str] = (), give: str = ""
) -> list[tuple[Any, ...]]:
    """Inserts or overwrites by `key`. The columns in `add` are added to what is there; `give` is returned."""
    if not rows:
        return []
    changes = ", ".join(
        f'"{column}" = excluded."{column}"' + (f' + t."{column}"' if column in add else "")
        for column in rows[0]
        if column not in key
    )
    then = f"ON CONFLICT ({', '.join(key)}) DO UPDATE SET {changes}" + (f" RETURNING {give}" if give else "")
    # Sorted, so that two shards which write the same rows lock them in the same order.
    return insert(model, sorted(rows, key=itemgetter(*key)), then)


def delete(model: type[Model], rows: Sequence[Row]) -> None:
    """Deletes the rows that have these columns' values."""
    if rows:
        table = model._meta.db_table
        match = " AND ".join(f't."{column}" = gone."{column}"' for column in rows[0])
        source = f"json_populate_recordset(NULL::{table}, %s) gone"
        _with_rows(f"DELETE FROM {table} t USING {source} WHERE {match}", rows)


class Writes:
    """Gathers upserts and deletions of different rows, so that each table takes one statement of each."""

    def __init__(self) -> None:
        self._upserts: dict[tuple[type[Model], tuple[str, ...]], list[Row]] = defaultdict(list)
        self._deletions: dict[type[Model], list[Row]] = defaultdict(list)

    def upsert(self, model: type[Model], key: Sequence[str], row: Row) -> None:
        self._upserts[model, tuple(key)].append(row)

    def delete(self, model: type[Model], row: Row) -> None:
        self._deletions[model].append(row)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, error: type[BaseException] | None, *_: object) -> None:
        if not error:
            for (model, key), rows in self._upserts.items():
                upsert(model, key, rows)
            for model, rows in self._deletions.items():
                delete(model, rows)
