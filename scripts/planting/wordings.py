"""The pools of wordings, dealt so that all are used about equally and none twice in one book."""

import random
from collections import Counter
from collections.abc import Set
from pathlib import Path


class Wordings:
    def __init__(self, held_out: bool) -> None:
        self._pools: dict[str, list[str]] = {}
        self._dealt: Counter[str] = Counter()
        path = Path(__file__).with_name("held_out.txt" if held_out else "development.txt")
        pool: list[str] = []
        for line in path.read_text(encoding="utf-8").splitlines():
            if line.startswith("["):
                pool = self._pools[line.strip("[]")] = []
            elif line and not line.startswith("#"):
                pool.append(line)

    def size(self, pool: str) -> int:
        return len(self._pools[pool])

    def least_used(self, pool: str, avoid: Set[str], dice: random.Random) -> list[str]:
        free = [wording for wording in self._pools[pool] if wording not in avoid]
        return sorted(free, key=lambda wording: (self._dealt[wording], dice.random()))

    def uses(self, wording: str) -> int:
        return self._dealt[wording]

    def deal(self, wording: str) -> None:
        self._dealt[wording] += 1
