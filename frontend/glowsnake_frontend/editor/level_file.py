"""Writes a game's board as a mod that holds one level."""

import itertools
import re
import unicodedata
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

import tomli_w

import glowsnake
from glowsnake import Cell, Game, GlowsnakeError, Item
from glowsnake_frontend.editor.edits import is_linked

_STARTS = "ABCDEFGH"
_SPARE_GLYPHS = "123456789@%&*+=~!?abcdefghijklmnopqrstuwxyz"
_MORE_GLYPHS = 0x4E00  # the start of 20,000 consecutive CJK characters
_LONGEST_ID = 40


def stacked_cells(game: Game) -> int:
    """How many items a level would lose, since its picture holds only one for each cell."""
    items = [*game.foods, *game.tiles]
    return len(items) - len({item.cell for item in items})


def save_level(game: Game, name: str) -> Path:
    """Write the level to a new folder in the player's mods, and return it. Nothing is replaced."""
    name = name.strip()
    mods = glowsnake.home() / "mods"
    try:
        mods.mkdir(parents=True, exist_ok=True)
        folder = _new_folder(mods, _ids(game, name))
    except OSError as error:
        raise GlowsnakeError(f"{mods} cannot be written: {error.strerror or error}.") from None
    tables = _tables(game, folder.name.removeprefix("level_"), name)
    try:
        text = tomli_w.dumps(tables, multiline_strings=True)
        glowsnake.write_atomically(folder / "mod.toml", text.encode(errors="replace"))
    except GlowsnakeError:
        with suppress(OSError):
            folder.rmdir()
        raise
    return folder


def _ids(game: Game, name: str) -> Iterator[str]:
    """Candidate ids that no level or mod has yet, in characters that any file system accepts."""
    plain = unicodedata.normalize("NFKD", name).encode("ascii", "ignore").decode().lower()
    stem = "_".join(re.findall("[a-z0-9]+", plain))[:_LONGEST_ID] or "mine"
    levels = {*game.catalog.content("level"), *game.catalog.left_out("level")}
    taken = {level.partition(":")[2] for level in levels}
    ids = itertools.chain([stem], (f"{stem}_{number}" for number in itertools.count(2)))
    return (each for each in ids if each not in taken and f"level_{each}" not in game.catalog.mods)


def _new_folder(mods: Path, ids: Iterator[str]) -> Path:
    while True:
        folder = mods / f"level_{next(ids)}"
        with suppress(FileExistsError):
            folder.mkdir()
            return folder


def _tables(game: Game, level_id: str, name: str) -> dict[str, Any]:
    board, legend = _picture(game)
    used = [
        game.catalog.mods[mod] for mod in sorted({i.partition(":")[0] for i in legend.values()})
    ]
    description = "Made in the editor."
    # No `requires`: it would switch that mod on for every game, and drop the level when it is off.
    if added := [mod.name for mod in used if mod.origin != "built-in"]:
        description += f" Some of it is there only with these mods on: {', '.join(added)}"[:1000]
    header = {"name": name or level_id, "description": "A level.", "api": 1}
    level = {"name": header["name"], "description": description, "board": board, "legend": legend}
    return {"mod": header, "level": {level_id: level}}


def _picture(game: Game) -> tuple[str, dict[str, str]]:
    shown: dict[Cell, Item] = {}
    for item in (*game.tiles, *game.foods):  # bottom first, so the top item wins
        if not (item.cell in shown and shown[item.cell].twin):
            shown[item.cell] = item
    starts = game.level.picture.glyphs() if game.level else ()
    drawn = {cell: glyph for cell, glyph in starts if glyph in _STARTS}
    legend: dict[str, str] = {}
    glyphs: dict[tuple[str, Cell | None], str] = {}
    spare = itertools.chain(_SPARE_GLYPHS, map(chr, itertools.count(_MORE_GLYPHS)))
    for cell, item in sorted(shown.items()):
        # Linked tiles with one glyph are a pair, so each pair needs its own.
        pair = min(cell, (item.twin or item).cell) if is_linked(item.content) else None
        if (item.id, pair) not in glyphs:
            own = item.content.glyph
            usable = own and len(own) == 1 and own not in legend
            glyph = own if own and usable else next(g for g in spare if g not in legend)
            glyphs[item.id, pair], legend[glyph] = glyph, item.id
        drawn[cell] = glyphs[item.id, pair]
    width, height = game.size
    rows = (" ".join(drawn.get((x, y), ".") for x in range(width)) for y in range(height))
    return "\n".join(rows) + "\n", legend
