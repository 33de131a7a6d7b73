"""Keep what one reading worked out for the next, which needs most of it again."""

from collections.abc import Callable, Hashable
from typing import Generic, TypeVar

K = TypeVar("K", bound=Hashable)
V = TypeVar("V")


class RollingCache(Generic[K, V]):
    """Holds only the results that the latest round asked for, so it is as large as one reading and no larger."""

    def __init__(self) -> None:
        self._kept: dict[K, V] = {}

    def next_round(self, make: Callable[[K], V]) -> Callable[[K], V]:
        """Return `make`, but with the last round's results. A key must hold all that its result depends on."""
        former, kept = self._kept, dict[K, V]()
        self._kept = kept

        def result(key: K) -> V:
            found = former.get(key)
            return kept.setdefault(key, make(key) if found is None else found)

        return result
