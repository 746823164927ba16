"""Count, list, solve and draw N-Queens boards, exactly and fast."""

from fastqueens.boards.attacks import Verdict
from fastqueens.boards.board import Board
from fastqueens.boards.pictures import Picture
from fastqueens.boards.solution import Solution
from fastqueens.checking import check
from fastqueens.counting import count
from fastqueens.drawing import draw
from fastqueens.errors import (
    FastQueensError,
    InputError,
    InputTypeError,
    MachineError,
    UnfinishedError,
)
from fastqueens.listing import solutions
from fastqueens.reading import read_board
from fastqueens.solving import solve

__version__ = "0.1.0"

__all__ = [
    "Board",
    "FastQueensError",
    "InputError",
    "InputTypeError",
    "MachineError",
    "Picture",
    "Solution",
    "UnfinishedError",
    "Verdict",
    "check",
    "count",
    "draw",
    "read_board",
    "solutions",
    "solve",
]
