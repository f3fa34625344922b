"""Queries whose SQL is written once. The ORM takes longer to write one than to run it."""

from collections.abc import Callable, Iterator
from itertools import islice
from typing import Any
from uuid import UUID

from django.db import connection, models
from django.utils.functional import cached_property


class Prepared:
    """A query for whole rows by a game's id. `kinds` are its model and any `select_related` one."""

    def __init__(self, query: Callable[[UUID], models.QuerySet[Any]], *kinds: Any) -> None:
        self.query, self.kinds = query, kinds

    def rows(self, game_id: UUID) -> Iterator[list[Any]]:
        """For each row, an instance of each kind, or None where a join found nothing."""
        sql, converters = self._plan
        with connection.cursor() as cursor:
            cursor.execute(sql, [game_id.hex])
            rows = [list(row) for row in cursor.fetchall()]
        for row in rows:
            for at, (functions, column) in converters.items():
                for convert in functions:
                    row[at] = convert(row[at], column, connection)
            values = iter(row)
            yield [_instance(kind, values) for kind in self.kinds]

    @cached_property
    def _plan(self) -> tuple[str, Any]:
        compiler: Any = self.query(UUID(int=0)).query.get_compiler(connection.alias)
        sql, _ = compiler.as_sql()
        return sql, compiler.get_converters([column for column, *_ in compiler.select])


def _instance(kind: Any, values: Iterator[Any]) -> Any:
    own = list(islice(values, len(kind._meta.concrete_fields)))
    return None if own[0] is None else kind.from_db(connection.alias, (), own)
