"""Levels as people type them, and archives as people send them."""

import tracemalloc

import pytest

import glowsnake
from glowsnake.content.board_text import BoardText
from support.modding import cli, write_files

FAMILY, FLAG, HEART = "👩‍👩‍👧", "🇧🇷", "❤️"


@pytest.mark.parametrize(
    ("typed", "read"),
    [
        ("███\n█A.", "█ █ █/█ A ."),
        ("жжж\nжжж", "ж ж ж/ж ж ж"),
        (f"{FAMILY}{FLAG}{FLAG}\n{HEART}e\u0301.", f"{FAMILY} {FLAG} {FLAG}/{HEART} e\u0301 ."),
        ("🧱 🧱 🧱\n🧱 A  🧱", "🧱 🧱 🧱/🧱 A 🧱"),
        ("#  A  #\n# #   #", "# . . A . . #/# . # . . . #"),
        ("\n    ####\r\n    #A #  \r\n    ####\n  ", "# # # #/# A . #/# # # #"),
        ("####\n#A\u00a0#\n####", "# # # #/# A . #/# # # #"),
        ("  ###\n### #\n#A  #\n####", ". . # # #/# # # . #/# A . . #/# # # # ."),
        ("#####\n#A. #\n#####", "# # # # #/# A . . #/# # # # #"),
        ("> A * *\n# # # #", "> A * */# # # #"),
        ("A  *  *", "A * *"),
        ("##.. ..##\n.A.. ....", "# # . . . . # #/. A . . . . . ."),
        ("#\tA\t\t#\n\n#\t#\t#", "# A #/# # #"),
        ("\n    # # # \n\n    # A # \n         \n    ", "# # #/# A #"),
        ("# A\n  . .\n" + "\n" * 600 + "# #", "# A/. ./# #"),
        ("     \n  A.  \n\n  #.  \n     \n", "A ./# ."),
        ("\n  ###\n  #A*\n        ", "# # #/# A *"),
        ("###\n   \n#A#", "# # #/. . ./# A #"),
        ("####\n\n#A #", "# # # #/. . . ./# A . #"),
        (" #\n#A#", ". # ./# A #"),
        ("#  A#\n#\n#  ##", "# . . A #/# . . . ./# . . # #"),
        ("####\n#A# \n#  #\n####", "# # # #/# A # ./# . . #/# # # #"),
        ("####\n#A#.\n#  #\n####", "# # # #/# A # ./# . . #/# # # #"),
        ("###\n# ###\n#A  #\n#####", "# # # . ./# . # # #/# A . . #/# # # # #"),
        ("🧱🧱🧱\n🧱 🧱\n🧱A🧱", "🧱 🧱 🧱/🧱 . 🧱/🧱 A 🧱"),
        ("###\n#A ##\n#e\u0301   #", "# # # . . ./# A . # # ./# e\u0301 . . . #"),
        ("A.oo", "A . o o"),
        ("oxA.xyz", "o x A . x y z"),
        ("A..one.two", "A . . o n e . t w o"),
    ],
)
def test_a_board_is_read_as_it_looks(typed, read):
    picture = BoardText.read(typed)
    assert str(picture).replace("\n", "/") == read
    assert BoardText.read(str(picture)) == picture


@pytest.mark.parametrize(
    ("typed", "words"),
    [
        ("# # #\n#   #\n# A #", "two ways"),
        ("#  A  #\n#  #  #", "two ways"),
        ("#. A#\n# .##", "two ways"),
        ("# # #\n# A\n# # #", "row 2 has 2 cells"),
        ("### ...\n##A ..\n### ...", "row 2 has 5 cells"),
        ("█  A  █\n█  █  █", "two ways"),
        ("     \n  A  \n  #  \n     ", "two ways"),
        ("       \n#  A  #\n# #   #\n", "two ways"),
        ("#A #  \n#     ", "two ways"),
        ("#####\n\n#####", "two ways"),
        (" A#\n##", "two ways"),
        ("#######\n#  .  #\n# A   ##\n#######", "row 3 has 8 cells, where others have 7"),
        ("#####\n# A #\n#  #\n#####", "row 3 has 4 cells, where others have 5. If that is meant"),
        ("#####\n\n# A  #\n#####", "row 3 has 6 cells, where others have 5"),
        ("######\n# A #\n#   #\n#####", "row 1 has 6 cells, where others have 5. If that is"),
        ("######\n# A  #\n#    #\n####", "row 4 has 4 cells, where others have 6. If that is"),
        ("🧱🧱🧱🧱\n🧱A   🧱\n🧱🧱🧱🧱", "row 2 has 6 cells.* however wide the other characters"),
        ("#####\n#A\t#\n#####", "row 2 has 3 cells, where others have 5. It has a tab"),
        ("######\n#A…#\n######", "row 2 has 4 cells, where others have 6. Its … is one"),
        ("#######\n# A  #\n#    #\n#    #\n#######", "row 1 has 7 cells, where others have 6"),
        ("#\t#\t#\n#\tA\n#\t#\t#", r"row 2 has 2 cells, where others have 3\.$"),
        ("maze.png", "takes rows of text, not a file name"),
        *((f"maze.{end}", "not a file name") for end in ("webp", "yaml", "tmj", "ldtk", "gz")),
        ("../Arena 2.aseprite", "not a file name"),
        ("levels\\My maze.TXT\n", "takes rows of text, not a file name"),
    ],
)
def test_a_board_that_is_unclear_says_why(typed, words):
    with pytest.raises(ValueError, match=words):
        BoardText.read(typed)


@pytest.mark.parametrize(
    "typed",
    [
        "#  #\n" + "\n" * 4000 + "#" * 8000,
        "#  #\n" + "\n" * 4000 + "#" * 500,
        "#  #\n" * 500 + "##" + " " * 8000 + "#",
        "█" * 100_000,
        "#\n" * 513,
    ],
    ids=["both", "blank rows", "spaces", "glyphs", "rows"],
)
def test_a_board_past_the_limit_is_refused_before_it_is_filled_up(typed):
    BoardText.read("██")  # imports what it needs
    tracemalloc.start()
    try:
        with pytest.raises(ValueError, match="over the limit of 512×512"):
            BoardText.read(typed)
        assert tracemalloc.get_traced_memory()[1] < 1_000_000
    finally:
        tracemalloc.stop()


def test_a_level_with_any_letters_and_spaces_for_floor_is_played_so(tmp_path):
    level = '[level.l]\nlegend = { "█" = "wall" }\nboard = """\n█  A  █\n█ █   █\n"""'
    catalog = glowsnake.load(write_files(tmp_path, {"mod.toml": level}))
    game = catalog.new_game("classic", rules={"level": "l", "length": 1})
    assert (game.size, game.snakes[0].head) == ((7, 2), (3, 0))
    assert sorted(tile.cell for tile in game.tiles) == [(0, 0), (0, 1), (2, 1), (6, 0), (6, 1)]


def test_a_mistake_below_a_blank_row_of_floor_has_its_own_line(tmp_path):
    level = '[level.l]\nboard = """\n# A #\n\n#  ?#\n#####\n"""'
    (problem,) = glowsnake.load(write_files(tmp_path, {"mod.toml": level})).problems
    assert (problem.line, "row 3, column 4" in problem.message) == (5, True)


def test_each_archive_that_cannot_be_read_is_named(tmp_path):
    names = ["a.tar.gz", "b.tar.gz", "c.TGZ", "d.rar", "e.7z", "f.tar.xz", "mod.toml.txt"]
    files = dict.fromkeys(names, "") | {"good/mod.toml": ""}
    result = cli("mods", "check", write_files(tmp_path / "mods", files))
    assert [name for name in names if f"{name}:1: " not in result.output] == []
