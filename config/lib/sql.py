"""Bulk reads and writes for the paths that every fix takes, where the ORM costs more than the database."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import orjson
from django.db import connection
from django.db.models import Model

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


def _records(rows: Sequence[Row]) -> str:
    return orjson.dumps(rows, default=_bytea).decode()


def insert(model: type[Model], rows: Sequence[Row], then: str = "") -> list[tuple[Any, ...]]:
    """Inserts rows of column → value in order, in one statement. `then` ends it; the table's alias is `t`."""
    if not rows:
        return []
    table, columns = model._meta.db_table, ", ".join(f'"{column}"' for column in rows[0])
    source = f"SELECT {columns} FROM json_populate_recordset(NULL::{table}, %s)"
    return query(f"INSERT INTO {table} AS t ({columns}) {source} {then}", [_records(rows)])


def upsert(model: type[Model], key: Sequence[str], rows: Sequence[Row], add: Sequence[str] = ()) -> None:
    """Inserts or overwrites by `key`; the columns in `add` are added to what is there."""
    if rows:
        changes = ", ".join(
            f'"{column}" = excluded."{column}"' + (f' + t."{column}"' if column in add else "")
            for column in rows[0]
            if column not in key
        )
        # Sorted, so that two shards which write the same rows lock them in the same order.
        ordered = sorted(rows, key=lambda row: [row[column] for column in key])
        insert(model, ordered, f"ON CONFLICT ({', '.join(key)}) DO UPDATE SET {changes}")


def delete(model: type[Model], rows: Sequence[Row]) -> None:
    """Deletes the rows that have these columns' values."""
    if rows:
        table = model._meta.db_table
        match = " AND ".join(f't."{column}" = gone."{column}"' for column in rows[0])
        source = f"json_populate_recordset(NULL::{table}, %s) gone"
        query(f"DELETE FROM {table} t USING {source} WHERE {match}", [_records(rows)])
