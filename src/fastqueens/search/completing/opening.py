"""Chooses the searches that suit a board, and sets them up. Importing this module loads Numba.

The functions are generators that yield every few milliseconds, so that their caller can stop.
"""

from collections.abc import Generator, Iterator

import numpy as np

from fastqueens.search.completing import narrow, wide
from fastqueens.search.completing.proofs import is_hopeless
from fastqueens.search.completing.remainder import Remainder
from fastqueens.search.completing.repair import Repair
from fastqueens.search.completing.squares import Census, Layout, lay_out, take_census
from fastqueens.search.completing.walk import Order, Walk

_QUEENS_A_BATCH = 1 << 15
_PATIENCE_A_SQUARE = 32
_MOST_PATIENCE = 1 << 27


def patience(missing: int) -> int:
    """How many looks in vain local search is allowed before the complete search starts."""
    return min(_PATIENCE_A_SQUARE * missing**2, _MOST_PATIENCE)


def survey(layout: Layout) -> Generator[None, None, Census | None]:
    """The open squares, or None if counting them proves the board impossible."""
    census = yield from take_census(layout)
    return None if (yield from is_hopeless(layout, census)) else census


def whole_walk(layout: Layout, census: Census, order: Order) -> Walk:
    start = narrow.start if narrow.fits(census) else wide.start
    return start(layout, census, order)


def listed(rest: Remainder, lexicographic: bool, item_bytes: int) -> Iterator[bytes | None]:
    """Batches of whole boards, back to back. One is None or empty when there is nothing new."""
    layout = lay_out(rest)
    census = yield from survey(layout)
    if census is None:
        return
    guide = None
    if not lexicographic:
        guide = yield from Repair(layout, 0).while_gaining(patience(rest.missing))
    walk = whole_walk(layout, census, Order(lexicographic, guide=guide))
    height = max(1, _QUEENS_A_BATCH // rest.size)
    found = np.empty((height, rest.missing), np.int32)
    any_board = np.array(rest.completed(range(rest.missing)), f"i{item_bytes}")
    boards = np.tile(any_board, (height, 1))
    while not walk.is_finished:
        count = walk.advance(found)
        boards[:count, layout.rows] = layout.columns[found[:count]]
        yield boards[:count].tobytes()
