"""Chooses the head of each stream column set, and so the runs of sets that share their slices.

One more queen in a head about halves the survivors that each tail meets, but there are then ten
times as many heads to slice for. It pays while each head still has enough tails.
"""

import functools
import itertools
import math
from collections.abc import Iterator

import numpy as np

from fastqueens.split import lines
from fastqueens.split.join import Runs
from fastqueens.split.levels import placements_per_key
from fastqueens.split.placements import Class
from fastqueens.split.tails import LONGEST_TAIL

Columns = tuple[int, ...]

_SHORTEST_TAIL = 3
"""A shorter tail would take as many loads to test."""


def group_by_heads(stream: Class, least_tails: float, longest_run: int) -> Runs:
    """Runs of neighbouring column sets, whose heads expect `least_tails` tails where possible."""
    n, sets = stream.n, stream.column_sets
    members = [_members(n, stream.column_parity, columns) for columns in sets.tolist()]
    queens = len(members[0])
    placements = len(stream.row_sets) * placements_per_key(n, queens)

    def worth_its_own_head(length: int, sharing: int) -> bool:
        if queens - length >= LONGEST_TAIL:
            return True
        heads = math.comb(n // 2, length) * placements_per_key(n, length)
        return queens - length >= _SHORTEST_TAIL and sharing * placements >= least_tails * heads

    def head_lengths(group: list[Columns], length: int) -> Iterator[int]:
        for _, sharing in itertools.groupby(group, lambda columns: columns[length : length + 1]):
            part = list(sharing)
            if worth_its_own_head(length + 1, min(len(part), longest_run)):
                yield from head_lengths(part, length + 1)
            else:
                yield from [length] * len(part)

    heads = [m[:length] for m, length in zip(members, head_lengths(members, 0), strict=True)]
    starts, head_columns = [0], []
    for head, sharing in itertools.groupby(heads):
        first, size = starts[-1], len(list(sharing))
        parts = -(-size // longest_run)
        starts += [first + size * (part + 1) // parts for part in range(parts)]
        head_columns += [[*head, *[-1] * (queens + 1 - len(head))]] * parts
    head_masks = np.array([sum(1 << column for column in head) for head in heads], np.int64)
    every_row = np.full((len(head_columns), queens + 1, 16), -1, np.int64)
    return Runs(np.array(starts), np.array(head_columns), sets ^ head_masks, every_row)


@functools.cache
def _members(n: int, parity: int, columns: int) -> Columns:
    return tuple(line for line in lines.centre_first(n, parity) if columns >> line & 1)
