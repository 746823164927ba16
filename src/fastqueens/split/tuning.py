"""Choices that change how fast the vector counter is, and never what it counts."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from fastqueens.split import lines
from fastqueens.split.block import Block
from fastqueens.split.levels import placements_per_key
from fastqueens.split.lines import band_count

_STACKING = ((0.605, 0), (0.56, 1.7), (0.53, 2.8), (0.47, 4), (0, 8))
"""For a colour with at least that share of the queens."""


@dataclass(frozen=True)
class Tuning:
    """None leaves a choice to the measured rules."""

    stacking: float | None = None
    """How deep aligned stacks may be, against their average lane. 0 packs everything."""
    least_tails: float | None = None
    """How many tails a head should have."""
    share_tables: bool = True
    side: int | None = None
    """The most column sets of each parity in a tile."""
    counters: int = 1 << 16
    """The most that a run may have. Each takes under 1 KiB, with its tallies."""
    deepest_stack: int = 512
    table_bytes: int = 600 << 20
    most_placements: int = 56 << 20
    """Each takes 13 bytes, with its share of the tails."""

    def stacking_for(self, n: int, queens: int) -> float:
        """The more queens a colour has, the rarer its fits, and the more is worth packing."""
        if self.stacking is not None:
            return self.stacking
        return next(stacking for density, stacking in _STACKING if queens >= density * n)

    def least_tails_for(self, stacking: float) -> float:
        """Aligned slices are mostly empty, so they cost more to build for each survivor."""
        if self.least_tails is not None:
            return self.least_tails
        return 500 if stacking else 150

    def tiles(self, block: Block) -> Iterator[Block]:
        """Cut a block into tiles that should fit in memory."""
        n, evens, odds = block.n, *block.column_weights.shape
        most_queens = max(block.k + n % 2, n // 2 - block.k)
        # Up to n lane row sets, and as much again for the sieve and for sets above the average.
        placements = 2 * n * max(evens, odds) * placements_per_key(n, most_queens)
        side = self.side or (128 if n <= 22 else 64)  # Beyond, memory is better spent on keys.
        if max(evens, odds) > side or (placements > self.most_placements and evens + odds > 2):
            for half in _column_halves(block):
                yield from self.tiles(half)
            return
        digits = 1 if n < 21 else 2 if n < 30 else 3
        pair_bytes = 2 * digits * 64 * band_count(evens) * 64 * band_count(odds)
        parts = min(len(block.rows), -(-len(block.rows) * pair_bytes // self.table_bytes))
        yield from _row_parts(block, parts) if parts > 1 else [block]

    def random_tile(self, block: Block, random: "np.random.Generator") -> Block:
        """One of a block's tiles, chosen in proportion to its size."""
        tiles = list(self.tiles(block))
        return tiles[random.choice(len(tiles), p=[tile.cells / block.cells for tile in tiles])]


def halves(tile: Block) -> list[Block]:
    """Two tiles with about half as many lanes each."""
    if len(np.unique(tile.rows.even)) > max(tile.column_weights.shape):
        by_even_rows = np.argsort(tile.rows.even, kind="stable")
        return [tile.with_rows(half) for half in np.array_split(by_even_rows, 2)]
    return _column_halves(tile) if tile.column_weights.size > 1 else _row_parts(tile, 2)


def _column_halves(block: Block) -> list[Block]:
    """The longer list of column sets is cut, between bands if it has several."""
    evens, odds = block.column_weights.shape
    longest = max(evens, odds)
    middle = 64 * band_count(longest // 2) if longest > 64 else longest // 2
    both = slice(middle), slice(middle, None)
    if evens >= odds:
        return [block.with_columns(even=half) for half in both]
    return [block.with_columns(odd=half) for half in both]


def _row_parts(block: Block, parts: int) -> list[Block]:
    """Only row pairs of one bracelet can share tables, so those stay together."""
    order = np.argsort(lines.bracelets(block.n // 2)[block.rows.odd], kind="stable")
    return [block.with_rows(part) for part in np.array_split(order, parts)]
