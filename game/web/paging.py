"""Pages that start after a given row, so that the last page costs no more than the first."""

from datetime import UTC, datetime, timedelta
from typing import Any, NamedTuple, Self, TypeVar
from uuid import UUID

from django.db.models import Model, QuerySet

M = TypeVar("M", bound=Model)

_EPOCH, _TICK = datetime(1970, 1, 1, tzinfo=UTC), timedelta(microseconds=1)


class Mark(NamedTuple):
    """A game's place in a list by date. The game's id settles ties."""

    date: datetime
    game_id: UUID

    def __str__(self) -> str:
        return f"{(self.date - _EPOCH) // _TICK}-{self.game_id.hex}"

    @classmethod
    def parse(cls, text: str) -> Self | None:
        ticks, _, game_id = text.strip().partition("-")
        try:
            return cls(_EPOCH + int(ticks) * _TICK, UUID(game_id))
        except (ValueError, OverflowError):
            return None


def newest_first(rows: QuerySet[M], date: str, game: str, before: Mark | None) -> QuerySet[M]:
    """`date` and `game` name the fields that make a row's mark."""
    if before:
        seen: dict[str, Any] = {date: before.date, f"{game}__gte": before.game_id}
        rows = rows.filter(**{f"{date}__lte": before.date}).exclude(**seen)
    return rows.order_by(f"-{date}", f"-{game}")
