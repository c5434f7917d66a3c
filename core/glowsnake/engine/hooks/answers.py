"""Checks on what mods answer. Each returns None for a valid answer, else what was expected."""

from typing import Any

from glowsnake.engine.state.board import Board
from glowsnake.grid import DIRECTIONS, Cell


class Worths(dict[Cell, float]):
    """What the handlers of `advise_ai` change."""

    are_steady = True
    """Whether each has said that its advice holds until an item changes."""


def is_direction(board: Board, answer: Any) -> str | None:
    return None if answer in DIRECTIONS else "a Direction"


def is_cell(board: Board, answer: Any) -> str | None:
    is_pair = type(answer) is tuple and len(answer) == 2
    whole = is_pair and type(answer[0]) is int and type(answer[1]) is int
    return None if whole and answer in board else "a cell (x, y) on the board"


def is_word(board: Board, answer: Any) -> str | None:
    valid = isinstance(answer, str) and 0 < len(answer) <= 200 and answer.isprintable()
    return None if valid else "a word"
