"""Proofs of impossibility by counting, for boards on which a search would never end."""

from collections.abc import Generator

import numpy as np

from fastqueens.search.completing.squares import Census, Layout


def is_hopeless(layout: Layout, census: Census) -> Generator[None, None, bool]:
    """Yields often, so that the caller can stop. A result of False promises nothing."""
    if not census.line_counts.all() or _lacks_diagonals(layout, census):
        return True
    open_columns = [int.from_bytes(row.tobytes(), "little") for row in census.bits]
    return not (yield from _rooks_fit(open_columns))


def _lacks_diagonals(layout: Layout, census: Census) -> bool:
    """The queens need distinct diagonals, whose total and total of squares are known beforehand.

    Whichever column each row gets, the sums add up to rows + columns and the differences to
    rows - columns. As (r + c)^2 + (r - c)^2 = 2r^2 + 2c^2, their squares have a fixed total too.
    Measuring from the centre of the board makes that last bound tight enough to be of use.
    """
    k, n = len(layout.rows), len(census.usable_diagonals) // 4
    usable = np.flatnonzero(census.usable_diagonals)
    # Doubled, as the centre may lie between two lines. Python's integers cannot wrap.
    rows, columns = ((2 * lines - (n - 1)).tolist() for lines in (layout.rows, layout.columns))
    sums = (2 * (usable[usable < 2 * n] - (n - 1))).tolist()
    differences = (2 * (usable[usable >= 2 * n] - layout.difference_base)).tolist()
    if min(len(sums), len(differences)) < k:
        return True
    squares = [sorted(each * each for each in family) for family in (sums, differences)]
    squares_total = 2 * sum(line * line for line in rows + columns)
    return not (
        _in_reach(sum(rows) + sum(columns), k, sums)
        and _in_reach(sum(rows) - sum(columns), k, differences)
        and _in_reach(squares_total, k, *squares)
    )


def _in_reach(total: int, k: int, *families: list[int]) -> bool:
    """Whether `total` is between the least and the most that k of each sorted family add up to."""
    least = sum(sum(family[:k]) for family in families)
    return least <= total <= sum(sum(family[-k:]) for family in families)


def _rooks_fit(open_columns: list[int]) -> Generator[None, None, bool]:
    """Whether each row can have an open column to itself: a perfect matching, grown row by row."""
    row_of: dict[int, int] = {}
    column_of: dict[int, int] = {}
    unused = (1 << len(open_columns)) - 1
    for newcomer in range(len(open_columns)):
        # Breadth first through the rows that could make way, until one has an unused column.
        reached, displaced_by, seen = [newcomer], {}, 0
        for row in reached:
            if open_columns[row] & unused:
                break
            fresh = open_columns[row] & ~seen
            seen |= fresh
            while fresh:
                column = fresh.bit_length() - 1
                fresh ^= 1 << column
                displaced_by[row_of[column]] = row
                reached.append(row_of[column])
        else:
            return False
        column = (open_columns[row] & unused).bit_length() - 1
        unused ^= 1 << column
        while row != newcomer:
            row_of[column] = row
            column_of[row], column, row = column, column_of[row], displaced_by[row]
        row_of[column], column_of[row] = row, column
        if len(reached) > 1:
            yield
    return True
