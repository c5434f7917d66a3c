"""Checks on what mods answer. Each returns None for a valid answer, else what was expected."""

from typing import Any, get_args

from glowsnake.engine.board import Board
from glowsnake.engine.guard import Check
from glowsnake.grid import DIRECTIONS
from glowsnake.hookspecs import Passage


def is_direction(board: Board, answer: Any) -> str | None:
    return None if answer in DIRECTIONS else "a Direction"


def is_cell(board: Board, answer: Any) -> str | None:
    is_pair = type(answer) is tuple and len(answer) == 2
    whole = is_pair and type(answer[0]) is int and type(answer[1]) is int
    return None if whole and answer in board else "a cell (x, y) on the board"


def is_word(board: Board, answer: Any) -> str | None:
    valid = isinstance(answer, str) and 0 < len(answer) <= 200 and answer.isprintable()
    return None if valid else "a word"


def _is_bool(board: Board, answer: Any) -> str | None:
    return None if isinstance(answer, bool) else "True or False"


def _is_passage(board: Board, answer: Any) -> str | None:
    return None if answer in get_args(Passage) else '"pass", "block" or "kill"'


BY_HOOK: dict[str, Check] = {
    "snake_turns": is_direction,
    "move_leads": is_cell,
    "tile_passage": _is_passage,
    "may_eat": _is_bool,
    "may_reverse": _is_bool,
    "prevent_death": _is_bool,
    "end_reason": is_word,
}
