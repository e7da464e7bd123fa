"""Timing rivals in turn, so that both meet the same noise."""

import time
from collections.abc import Callable
from statistics import median


def medians(
    rounds: int, *rivals: Callable[[], object], clock: Callable[[], float] = time.perf_counter
) -> list[float]:
    seconds: list[list[float]] = [[] for _ in rivals]
    for _ in range(rounds):
        for rival, taken in zip(rivals, seconds, strict=True):
            start = clock()
            rival()
            taken.append(clock() - start)
    return [median(taken) for taken in seconds]
