"""What each of the core's questions may be answered with."""

from typing import Any, get_args

from glowsnake.engine.hooks.answers import is_cell, is_direction, is_word
from glowsnake.engine.hooks.guard import Check
from glowsnake.engine.state.board import Board
from glowsnake.engine.state.snake import Snake
from glowsnake.hookspecs import Passage


def _is_bool(board: Board, answer: Any) -> str | None:
    return None if isinstance(answer, bool) else "True or False"


def _is_passage(board: Board, answer: Any) -> str | None:
    return None if answer in get_args(Passage) else '"pass", "block" or "kill"'


def _is_snakes(board: Board, answer: Any) -> str | None:
    valid = isinstance(answer, list | tuple) and all(isinstance(each, Snake) for each in answer)
    return None if valid else "a list of snakes"


BY_HOOK: dict[str, Check] = {
    "snake_turns": is_direction,
    "move_leads": is_cell,
    "tile_passage": _is_passage,
    "food_passage": _is_passage,
    "segment_passage": _is_passage,
    "may_spawn": _is_bool,
    "may_enter": _is_bool,
    "may_eat": _is_bool,
    "may_move": _is_bool,
    "may_reverse": _is_bool,
    "prevent_death": _is_bool,
    "end_reason": is_word,
    "pick_winners": _is_snakes,
    "result_title": is_word,
    "theme_shown": is_word,
    "music_asked": is_word,
}
