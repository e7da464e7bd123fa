"""Not making again, after every command, what the command didn't change."""

from collections.abc import Callable, Hashable
from typing import Generic, TypeVar

T = TypeVar("T")


class Reused(Generic[T]):
    """The last thing made under each key. Unlike a cache's, its inputs needn't be hashable."""

    def __init__(self, most: int = 1_000) -> None:
        self._most, self._last = most, dict[Hashable, tuple[object, T]]()

    def get(self, key: Hashable, inputs: object, make: Callable[[], T]) -> T:
        """`make()`, unless the inputs equal those of last time. They must be all that it reads."""
        last = self._last.get(key)
        if last is None or last[0] != inputs:
            if len(self._last) >= self._most:
                self._last.clear()
            last = self._last[key] = inputs, make()
        return last[1]
