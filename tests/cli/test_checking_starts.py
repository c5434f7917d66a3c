"""`mods check` looks at the letter of every seat, not only those of a ruleset's usual line-up."""

import pytest

from glowsnake import tools
from support.modding import write_mod

ROOM = '''
[level.room]
board = """
. . . . . . .
. . . . . . .
. . . A . . .
. . . . . . .
. . . . . . .
. . . . C . .
"""
[ruleset.room]
level = "room"
walls = "{walls}"
'''


@pytest.mark.parametrize("walls", ["surround", "solid"])
def test_a_later_seats_letter_under_the_ring_is_named(tmp_path, walls):
    problems = tools.check([write_mod(tmp_path / "inn", ROOM.format(walls=walls))]).problems
    words = 'letter under a wall in the ruleset "inn:room": row 6, column 5.'
    found = [(problem.line, problem.warning, words in problem.message) for problem in problems]
    assert found == ([(8, True, True)] if walls == "surround" else [])
