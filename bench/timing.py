"""How a row is measured."""

import math
import time
from collections.abc import Callable
from dataclasses import dataclass
from statistics import median
from typing import Any

Call = Callable[[], Any]
_ROUNDS = 5
_SECONDS_A_ROUND = 0.06
_SLOW_SECONDS = 1.0


@dataclass
class Times:
    """Seconds. `floor` is the time just to read both arrays once."""

    ours: float
    peer: float
    floor: float | None = None


@dataclass
class Row:
    """`target` is the least that the peer's time over ours should be."""

    work: str
    against: str
    target: float
    measure: Callable[[], Times]


@dataclass
class Limit:
    """A figure that should not exceed `most`."""

    work: str
    unit: str
    most: float
    measure: Callable[[], float]


def _once(call: Call, repeats: int = 1) -> tuple[float, Any]:
    start = time.perf_counter()
    for _ in range(repeats):
        result = call()
    return (time.perf_counter() - start) / repeats, result


def _fastest(call: Call, estimate: float) -> float:
    # Very short calls are timed in batches, so that the clock does not count.
    repeats = math.ceil(2e-4 / estimate)
    end, best = time.perf_counter() + _SECONDS_A_ROUND, math.inf
    while best == math.inf or time.perf_counter() < end:
        best = min(best, _once(call, repeats)[0])
    return best


def best_of(*calls: Call) -> tuple[list[float], list[Any]]:
    """Each call's least time and its result. The calls take turns, so that all see the same machine."""
    times, results = map(list, zip(*(_once(call) for call in calls), strict=True))
    for round_number in range(_ROUNDS):
        for at, call in enumerate(calls):
            if times[at] < _SLOW_SECONDS or (round_number == 0 and times[at] < 5 * _SLOW_SECONDS):
                times[at] = min(times[at], _fastest(call, times[at]))
    return times, results


def race(ours: Call, peer: Call, *, arrays: tuple[Any, Any] | None = None, agree: bool = True) -> Times:
    """Unless `agree` is off, the two must also give the same number."""
    floor = [lambda: (arrays[0].max(), arrays[1].max())] if arrays else []
    times, (got, expected, *_) = best_of(ours, peer, *floor)
    if agree:
        _check_agreement(got, expected)
    return Times(*times)


def in_turns(ours: Call, peer: Call) -> Times:
    """The medians of single calls that alternate, so that each finds the caches as the other left them."""
    _check_agreement(ours(), peer())
    end, turns = time.perf_counter() + _SLOW_SECONDS, []
    while time.perf_counter() < end:
        turns.append((_once(ours)[0], _once(peer)[0]))
    return Times(*map(median, zip(*turns, strict=True)))


def _check_agreement(got: float, expected: float) -> None:
    if not math.isclose(got, expected, abs_tol=1e-6):
        raise AssertionError(f"partscore gives {got} and the peer {expected}")
