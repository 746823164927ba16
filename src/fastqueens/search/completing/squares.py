"""A remainder as arrays, and its open squares as a matrix of bits. Loads NumPy."""

import itertools
from collections.abc import Generator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from fastqueens.search.completing.remainder import Remainder

_SQUARES_A_PAUSE = 1 << 20


class Layout(NamedTuple):
    """Where the free lines lie, and what closes the squares on which they cross."""

    rows: NDArray[np.int64]
    columns: NDArray[np.int64]
    difference_base: int  # Diagonals are numbered row + column, and this + row - column.
    closed_diagonals: NDArray[np.uint8]
    blocked: NDArray[np.int64]  # Indices of columns, row after row, and rising within a row.
    blocked_starts: NDArray[np.int64]


class Census(NamedTuple):
    """The open squares."""

    bits: NDArray[np.uint8]  # For each free row, a bit for each free column, lowest first.
    line_counts: NDArray[np.int64]
    usable_diagonals: NDArray[np.bool_]  # Those with an open square.


def lay_out(rest: Remainder) -> Layout:
    k = rest.missing
    rows, columns = np.array(rest.rows, np.int64), np.array(rest.columns, np.int64)
    row_index, column_index = np.full((2, rest.size), -1, np.int64)
    row_index[rows] = column_index[columns] = np.arange(k)
    pairs = np.fromiter(itertools.chain.from_iterable(rest.blocked), np.int64)
    in_row, in_column = row_index[pairs[::2]], column_index[pairs[1::2]]
    blocked = np.sort((in_row * k + in_column)[(in_row >= 0) & (in_column >= 0)])
    return Layout(
        rows=rows,
        columns=columns,
        difference_base=3 * rest.size,
        closed_diagonals=np.frombuffer(rest.closed_diagonals, np.uint8),
        blocked=blocked % k,
        blocked_starts=np.searchsorted(blocked, np.arange(k + 1) * k).astype(np.int64),
    )


def take_census(layout: Layout) -> Generator[None, None, Census]:
    """Yields every few milliseconds, so that the caller can stop, and returns the census."""
    k, starts = len(layout.rows), layout.blocked_starts
    census = Census(
        bits=np.zeros((k, (k + 7) // 8), np.uint8),
        line_counts=np.zeros(2 * k, np.int64),
        usable_diagonals=np.zeros(len(layout.closed_diagonals), np.bool_),
    )
    band_height = max(1, _SQUARES_A_PAUSE // k)
    for top in range(0, k, band_height):
        bottom = min(k, top + band_height)
        rows = layout.rows[top:bottom, np.newaxis]
        sums, differences = rows + layout.columns, layout.difference_base + rows - layout.columns
        is_open = (layout.closed_diagonals[sums] | layout.closed_diagonals[differences]) == 0
        blocked_rows = np.repeat(np.arange(bottom - top), np.diff(starts[top : bottom + 1]))
        is_open[blocked_rows, layout.blocked[starts[top] : starts[bottom]]] = False
        census.bits[top:bottom] = np.packbits(is_open, axis=1, bitorder="little")
        census.line_counts[top:bottom] = is_open.sum(axis=1)
        census.line_counts[k:] += is_open.sum(axis=0)
        census.usable_diagonals[sums[is_open]] = True
        census.usable_diagonals[differences[is_open]] = True
        yield
    return census
