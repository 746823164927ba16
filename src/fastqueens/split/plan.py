"""The plan: the numbered units whose sums add up to a board's count. See docs/plan.md.

A unit's sum, its probe and its part are fixed here and by the strips. Journals rely on that, so a
change to any of them needs a new plan name, and the old plan must stay.
"""

import functools
import hashlib
import heapq
import math
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple, Protocol

import numpy as np

from fastqueens.split import masked, symmetric
from fastqueens.split.block import Block
from fastqueens.split.levels import cell_work
from fastqueens.split.lines import Ints

PLAN_NAMES = PLAIN, MASKED = "bracelets-1", "masked-1"

_PROBE_WORK = 2 * 10**7
"""Up to about a second for the scalar twin."""


class Strip(Protocol):
    """Some row pairs of one level, times a list of even column sets and one of odd ones."""

    @property
    def k(self) -> int: ...

    def shape(self) -> tuple[int, int, int]:
        """How many row pairs, even column sets and odd column sets it has."""

    def block(self, even: slice | Ints = ..., odd: slice | Ints = ...) -> Block:
        """All its row pairs, times the chosen ones of its even and of its odd column sets."""


class Unit(NamedTuple):
    """A square of a strip's column sets, with all its rows. The unit of work that is stored."""

    number: int
    strip: Strip
    even: slice
    odd: slice
    work: int

    def block(self) -> Block:
        return self.strip.block(self.even, self.odd)


class Plan:
    """The units of a board with n >= 1, numbered from the heaviest.

    `allowed` has a mask of the open columns for each row. None stands for the plain board.
    """

    def __init__(self, n: int, allowed: tuple[int, ...] | None = None) -> None:
        self.n, self.allowed = n, allowed
        self.name = PLAIN if allowed is None else MASKED
        self.strips: Sequence[Strip] = (
            symmetric.strips(n) if allowed is None else masked.strips(allowed)
        )
        squares = [self._squares(index) for index in range(len(self.strips))]
        units = np.concatenate([np.empty((0, 4), np.int64), *squares])
        # Units of equal work are scattered, so that the first few tell the pace of the rest.
        scatter = np.arange(len(units)) * 2654435761 % (1 << 32)
        self._units = units[np.lexsort((scatter, -units[:, 3]))]
        self.works: list[int] = self._units[:, 3].tolist()
        self.total_work = sum(self.works)

    @property
    def _side(self) -> int:
        # Larger units are a little faster, but n = 20 would then have too few for 64 cores.
        return 64 if self.n == 20 else 128 if self.n <= 23 else 256

    def _squares(self, index: int) -> Ints:
        """A row for each unit of one strip: the strip, its first even and odd set, its work."""
        strip, side = self.strips[index], self._side
        rows, evens, odds = strip.shape()
        even, odd = np.mgrid[0:evens:side, 0:odds:side].reshape(2, -1)
        columns = np.minimum(evens - even, side) * np.minimum(odds - odd, side)
        work = rows * columns * cell_work(self.n, strip.k)
        return np.column_stack([np.full_like(even, index), even, odd, work])

    def __len__(self) -> int:
        return len(self._units)

    def __getitem__(self, number: int) -> Unit:
        strip, even, odd, work = self._units[number].tolist()
        spans = slice(even, even + self._side), slice(odd, odd + self._side)
        return Unit(number, self.strips[strip], *spans, work)

    def __iter__(self) -> Iterator[Unit]:
        return (self[number] for number in range(len(self)))

    def work_of(self, numbers: Iterable[int]) -> int:
        return sum(self.works[number] for number in numbers)

    @functools.cached_property
    def levels(self) -> list[int]:
        """By unit."""
        return [self.strips[strip].k for strip in self._units[:, 0].tolist()]

    def random_unit(self, random: "np.random.Generator") -> Unit:
        """Chosen in proportion to its work."""
        work = self._units[:, 3].astype(float)
        return self[random.choice(len(work), p=work / work.sum())]

    def probe(self, number: int) -> Block:
        """A piece of a unit that the scalar twin can recheck: one row pair, and some columns."""
        block = self[number].block()
        digest = hashlib.sha256(f"{self.n} {number}".encode()).digest()
        row, even, odd = (int.from_bytes(digest[at : at + 8], "big") for at in (0, 8, 16))
        side = max(1, math.isqrt(_PROBE_WORK // cell_work(self.n, block.k)))
        row %= len(block.rows)
        even = even % len(block.even_columns) // side * side
        odd = odd % len(block.odd_columns) // side * side
        columns = slice(even, even + side), slice(odd, odd + side)
        return block.with_rows(slice(row, row + 1)).with_columns(*columns)

    def part(self, index: int, parts: int) -> list[int]:
        """The units of part `index`, from 1. Each in turn goes to the lightest part so far."""
        loads, chosen = [(0, part) for part in range(1, min(parts, len(self)) + 1)], []
        for number, work in enumerate(self.works):
            load, part = loads[0]
            heapq.heapreplace(loads, (load + work, part))
            if part == index:
                chosen.append(number)
        return chosen

    @functools.cached_property
    def fingerprint(self) -> str:
        """Tells apart boards and plans, and also two programs that mean different things by one."""
        digest = hashlib.sha256(f"{self.name} {self.n} {self.allowed}".encode())
        digest.update(self._units.astype("<i8").tobytes())
        for number in range(0, len(self), len(self) // 8 + 1):
            for block in (self[number].block(), self.probe(number)):
                rows, columns = block.rows, (block.even_columns, block.odd_columns)
                for numbers in (rows.even, rows.odd, rows.weights, *columns, block.column_weights):
                    digest.update(numbers.astype("<i8").tobytes())
        return digest.hexdigest()[:16]
