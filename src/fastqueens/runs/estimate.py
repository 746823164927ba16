"""Estimates Q(n), and the time that counting it would take, from random samples of the plan."""

import contextlib
import itertools
import math
import statistics
import time
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from fastqueens.runs.threads import Deadline, run_on_threads
from fastqueens.split.levels import cell_work
from fastqueens.split.plan import Plan
from fastqueens.split.tuning import Tuning

STANDARD_ERRORS = 3
"""In a margin. Samples are skewed, so two would miss more often than one time in twenty."""

_SETS_PER_SAMPLE = 24
_TIMED_WORK = 2 * 10**10
"""As much of a tile as is timed: about a second's worth."""

Sampler = Callable[[bytearray, np.random.Generator], Callable[[], float]]


class Interval(NamedTuple):
    value: float
    margin: float
    samples: int


class Estimate(NamedTuple):
    solutions: Interval
    seconds: Interval


def estimate(
    n: int, threads: int, deadline: Deadline, seconds: float = 50, seed: int | None = None
) -> Estimate:
    """Sample for about `seconds`, or less where that is already enough. For n >= 4."""
    plan = Plan(n)
    threads, seeds = min(threads, len(plan)), np.random.SeedSequence(seed)

    def mean(sampler: Sampler, seconds: float, least: int, most: int) -> Interval:
        def start_worker(stop: bytearray) -> Callable[[int], float]:
            sample = sampler(stop, np.random.default_rng(worker_seeds.pop()))
            started.append(time.monotonic())
            return lambda _: sample()

        # Samples under way are finished: dropping them would favour the quick ones.
        def wanted(number: int) -> bool:
            return number < least or not started or time.monotonic() < started[0] + seconds

        worker_seeds = seeds.spawn(threads)
        started: list[float] = []
        numbers = itertools.takewhile(wanted, range(most))
        with contextlib.closing(
            run_on_threads(numbers, start_worker, threads, deadline)
        ) as results:
            values = [value for _, value in results]
        error = statistics.stdev(values) / math.sqrt(len(values))
        return Interval(statistics.fmean(values), STANDARD_ERRORS * error, len(values))

    return Estimate(
        mean(_solutions_sampler(plan), 0.3 * seconds, least=30, most=3000),
        mean(_seconds_sampler(plan, threads), 0.7 * seconds, least=4, most=max(100, threads)),
    )


def _solutions_sampler(plan: Plan) -> Sampler:
    """Every cell of the plan is equally likely to be in a sample."""
    shapes = np.array([strip.shape() for strip in plan.strips])
    cells = shapes.prod(axis=1).astype(float)

    def sampler(stop: bytearray, random: np.random.Generator) -> Callable[[], float]:
        from fastqueens.split.sliced import SlicedCounter

        counter = SlicedCounter(stop)
        counter.warm_up()

        def sample() -> float:
            strip = random.choice(len(cells), p=cells / cells.sum())
            rows, evens, odds = shapes[strip]
            even, odd = (np.sort(random.permutation(s)[:_SETS_PER_SAMPLE]) for s in (evens, odds))
            block = plan.strips[strip].block(even, odd).with_rows(random.integers(rows, size=1))
            return counter.block_sum(block) / block.cells * float(cells.sum())

        return sample

    return sampler


def _seconds_sampler(plan: Plan, threads: int) -> Sampler:
    """Real tiles, chosen by expected work, timed while the other threads are busy too."""

    def sampler(stop: bytearray, random: np.random.Generator) -> Callable[[], float]:
        from fastqueens.split.timing import TileTimer

        timer = TileTimer(stop, random)

        def sample() -> float:
            tile = Tuning().random_tile(plan.random_unit(random).block(), random)
            work = tile.cells * cell_work(plan.n, tile.k)
            return (
                timer.seconds(tile, min(1, _TIMED_WORK / work)) * plan.total_work / work / threads
            )

        return sample

    return sampler
