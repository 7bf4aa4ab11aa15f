"""Seeded draws that are the same on every platform and in every Python: only `random()` is promised to be."""

import random
from collections.abc import Iterable, Sequence


class SeededRandom:
    def __init__(self, seed: object) -> None:
        self._random = random.Random(str(seed)).random

    def below(self, limit: int) -> int:
        return int(self._random() * limit)

    def choice[T](self, options: Sequence[T]) -> T:
        return options[self.below(len(options))]

    def shuffled[T](self, items: Iterable[T]) -> list[T]:
        return sorted(items, key=lambda item: self._random())


def fresh_seed() -> int:
    return random.randrange(1, 1_000_000)
