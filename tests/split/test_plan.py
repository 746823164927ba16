import hashlib
import heapq
import math

import numpy as np
import pytest
from published import ALL

from fastqueens.methods.bitmask import solutions
from fastqueens.split.levels import can_fit, possible_levels
from fastqueens.split.plan import Plan


def white_sets(board):
    """The even rows, odd rows, even columns and odd columns that the white queens stand on."""
    sets = [0, 0, 0, 0]
    for row, column in enumerate(board):
        if (row + column) % 2 == 0:
            sets[row % 2] |= 1 << row // 2
            sets[2 + column % 2] |= 1 << column // 2
    return sets


@pytest.mark.parametrize("n", range(1, 13))
def test_the_weights_of_real_solutions_add_up_to_their_number(n):
    blocks = [unit.block() for unit in Plan(n)]
    total = 0
    for even_rows, odd_rows, even_columns, odd_columns in map(white_sets, solutions(n)):
        for block in blocks:
            rows = (block.rows.even == even_rows) & (block.rows.odd == odd_rows)
            if rows.any():
                columns = np.ix_(
                    block.even_columns == even_columns, block.odd_columns == odd_columns
                )
                total += block.rows.weights[rows].sum() * block.column_weights[columns].sum()
    assert total == ALL[n]


@pytest.mark.parametrize("n", range(1, 32))
def test_the_weights_stand_for_every_choice_of_lines_once(n):
    found = {k: 0 for k in possible_levels(n) if n % 2 or 4 * k >= n}
    for strip in Plan(n).strips:
        # Even sets of one weight have the same row of column weights, so one of each will do.
        kinds, _ = strip._column_weights()
        _, first, repeats = np.unique(kinds[kinds > 0], return_index=True, return_counts=True)
        block = strip.block(even=first)
        found[strip.k] += int(block.rows.weights.sum()) * int(repeats @ block.column_weights.sum(1))
    for k, weight in found.items():
        choices = (math.comb((n + 1) // 2, k + n % 2) * math.comb(n // 2, k)) ** 2
        assert weight == choices * (2 if n % 2 == 0 and 4 * k > n else 1)


@pytest.mark.parametrize("n", range(1, 12))
def test_no_real_colour_is_ruled_out(n):
    for board in solutions(n):
        white = sum((row + column) % 2 == 0 for row, column in enumerate(board))
        assert can_fit(n, white)
        assert can_fit(n, n - white)


def test_hopeless_levels_are_left_out():
    assert possible_levels(30) == [4, 5, 6, 7, 8, 9, 10, 11]


@pytest.mark.parametrize("n", [17, 20, 21, 22, 24])
def test_units_cover_each_strip_exactly(n):
    plan = Plan(n)
    covered = {strip: np.zeros(strip.shape()[1:], int) for strip in plan.strips}
    for unit in plan:
        covered[unit.strip][unit.even, unit.odd] += 1
    assert all((times == 1).all() for times in covered.values())


@pytest.mark.parametrize("n", range(20, 32))
def test_units_come_heaviest_first_and_can_keep_64_cores_busy(n):
    plan = Plan(n)
    work = [unit.work for unit in plan]
    assert work == sorted(work, reverse=True)
    assert sum(work) == plan.total_work
    cores = [0] * 64
    for unit in work:
        heapq.heapreplace(cores, cores[0] + unit)
    assert plan.total_work / 64 / max(cores) > 0.9


def test_the_plan_is_what_its_name_has_always_meant():
    digest = hashlib.sha256()
    for n in range(4, 32):
        plan = Plan(n)
        for number in range(0, len(plan), len(plan) // 5 + 1):
            block = plan[number].block()
            rows = block.rows
            parts = rows.even, rows.odd, rows.weights, block.even_columns, block.odd_columns
            for part in (*parts, block.column_weights):
                digest.update(part.astype("<i8").tobytes())
    assert digest.hexdigest()[:16] == "3389721816e255f1"
