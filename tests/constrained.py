"""Random constrained boards, and answers that share no code with the engines."""

import random

from fastqueens import Board


def is_allowed(board, row, column):
    return (
        (row, column) not in board.blocked
        and row + column not in board.excluded_sums
        and row - column not in board.excluded_differences
    )


def is_solution(board, columns):
    queens = set(enumerate(columns))
    return (
        sorted(columns) == list(range(board.size))
        and len({r + c for r, c in queens}) == len({r - c for r, c in queens}) == board.size
        and board.queens <= queens
        and all(is_allowed(board, *queen) for queen in queens)
    )


def brute_force(board):
    """Every solution, in lexicographic order."""

    def peaceful(row, column, queens):
        return all(
            (r, c) == (row, column) or (r != row and abs(c - column) not in (0, abs(r - row)))
            for r, c in queens
        )

    boards = [[]]
    for row in range(board.size):
        choices = [
            column
            for column in range(board.size)
            if is_allowed(board, row, column) and peaceful(row, column, board.queens)
        ]
        boards = [[*b, c] for b in boards for c in choices if peaceful(row, c, enumerate(b))]
    return boards


def peaceful_queens(n, count, chance):
    queens, taken = [], set()
    for _ in range(1000 * count):
        row, column = chance.randrange(n), chance.randrange(n)
        lines = set(enumerate((row, column, row + column, row - column)))
        if len(queens) < count and not lines & taken:
            queens.append((row, column))
            taken |= lines
    return queens


def random_board(seed, n, queens=0, blocked=0.0, diagonals=0):
    """Its given queens have no conflict. `blocked` is a share of the squares."""
    chance = random.Random(seed)
    given = peaceful_queens(n, queens, chance)
    squares = ((r, c) for r in range(n if blocked else 0) for c in range(n))
    return Board(
        n,
        queens=given,
        blocked={square for square in squares if chance.random() < blocked} - set(given),
        excluded_sums=set(chance.sample(range(2 * n - 1), diagonals)) - {r + c for r, c in given},
        excluded_differences=set(chance.sample(range(1 - n, n), diagonals))
        - {r - c for r, c in given},
    )


def small_board(seed):
    """Of size 1 to 9, with a queen missing at least, and any mix of constraints."""
    chance = random.Random(seed)
    n = chance.choice([1, 2, 3, 4, 5, 6, 7, 7, 8, 8, 8, 9, 9, 9, 9])
    queens, diagonals = (min(n - 1, chance.choice([0, 0, 0, 1, 1, 2, 3])) for _ in range(2))
    return random_board(seed, n, queens, chance.choice([0, 0.05, 0.1, 0.3]), diagonals)
