"""Writes a game's board as a mod that holds one level, and a ruleset that plays it."""

import itertools
import json
import re
import unicodedata
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

import tomli_w
import tomlkit
from tomlkit.exceptions import TOMLKitError

import glowsnake
from glowsnake import Catalog, Cell, Game, GlowsnakeError
from glowsnake_frontend.editor.edits import is_linked
from glowsnake_frontend.player.draft import STARTS, Draft
from glowsnake_frontend.text.language import in_english

_SPARE_GLYPHS = "123456789@%&*+=~!?abcdefghijklmnopqrstuwxyz"
_MORE_GLYPHS = 0x4E00  # the start of 20,000 consecutive CJK characters
_LONGEST_ID = 40


def stacked_cells(game: Game, draft: Draft | None = None) -> int:
    """How many items a level would lose, since its picture holds only one for each cell."""
    pieces = (draft or Draft.of(game)).pieces
    return len(pieces) - len({cell for _, cell, _ in pieces})


def own_folder(catalog: Catalog, full_id: str) -> Path | None:
    """The folder of a level, or of its ruleset, if the editor wrote it and so may update it."""
    mod, _, level = full_id.partition(":")
    folder = glowsnake.home() / "mods" / mod
    ours = mod == f"level_{level}" and mod in catalog.mods and catalog.mods[mod].origin == "player"
    return folder if ours and (folder / "mod.toml").is_file() else None


def base_ruleset(game: Game) -> str:
    """The game's ruleset, or its parent if the editor generated it to play a level."""
    return next((each for each in game.rules.lineage if not own_folder(game.catalog, each)), "")


def update_level(folder: Path, game: Game, name: str, draft: Draft) -> None:
    """Write the board into a level that the editor made. What was added by hand is kept."""
    path = folder / "mod.toml"
    try:
        data = path.read_bytes()
        text = data.decode(json.detect_encoding(data))
        document = tomlkit.parse(re.sub("\r*\n|\r", "\n", text))
    except (OSError, ValueError, TOMLKitError) as error:
        raise GlowsnakeError(
            in_english(
                "{file} cannot be read, so it is left as it is: {reason}", file=path, reason=error
            )
        ) from None
    level_id = folder.name.removeprefix("level_")
    tables = _tables(game, draft, level_id, name.strip())
    tables["level"][level_id]["board"] = tomlkit.string(
        "\n" + tables["level"][level_id]["board"], multiline=True
    )
    document.setdefault("mod", {})["name"] = tables.pop("mod")["name"]
    for kind, entries in tables.items():
        entry = document.setdefault(kind, {}).setdefault(level_id, {})
        # The editor may be using other rules, because the level's own are switched off.
        settled = ("description",) if draft.ruleset else ("description", "extends")
        for key, value in entries[level_id].items():
            if key == "scatter":
                entry[key] = _scatter_not_in(value, entry.get(key)) | value
            elif key not in settled or key not in entry:
                entry[key] = value
    glowsnake.write_atomically(path, tomlkit.dumps(document).encode(errors="replace"))


def _scatter_not_in(new: dict[str, int], old: object) -> dict[str, Any]:
    """The old counts of tiles that the game did not scatter, such as switched-off ones."""
    names = {*new, *(full_id.partition(":")[2] for full_id in new)}
    counts = old.items() if isinstance(old, dict) else ()
    return {name: count for name, count in counts if name not in names}


def save_level(game: Game, name: str, draft: Draft | None = None) -> Path:
    """Write the level to a new folder in the player's mods, and return it. Nothing is replaced."""
    name = name.strip()
    mods = glowsnake.home() / "mods"
    try:
        mods.mkdir(parents=True, exist_ok=True)
        folder = _new_folder(mods, _ids(game, name))
    except OSError as error:
        raise GlowsnakeError(f"{mods} cannot be written: {error.strerror or error}.") from None
    tables = _tables(game, draft or Draft.of(game), folder.name.removeprefix("level_"), name)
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
    catalog, kinds = game.catalog, ("level", "ruleset")
    entries = [each for kind in kinds for each in (*catalog.content(kind), *catalog.left_out(kind))]
    taken = {each.partition(":")[2] for each in entries} | set(catalog.mods)
    ids = itertools.chain([stem], (f"{stem}_{number}" for number in itertools.count(2)))
    return (each for each in ids if each not in taken and f"level_{each}" not in game.catalog.mods)


def _new_folder(mods: Path, ids: Iterator[str]) -> Path:
    while True:
        folder = mods / f"level_{next(ids)}"
        with suppress(FileExistsError):
            folder.mkdir()
            return folder


def _tables(game: Game, draft: Draft, level_id: str, name: str) -> dict[str, Any]:
    board, legend = _picture(game, draft)
    owners = {full_id.partition(":")[0] for full_id in legend.values()}
    used = [game.catalog.mods[mod] for mod in sorted(owners & game.catalog.mods.keys())]
    description = in_english("Made in the editor.")
    # No `requires`: it would switch that mod on for every game, and drop the level when it is off.
    if added := [mod.name for mod in used if mod.origin != "built-in"]:
        description += f" Some of it is there only with these mods on: {', '.join(added)}"[:1000]
    header = {"name": name or level_id, "description": in_english("A level."), "api": 1}
    level = {"name": header["name"], "description": description, "board": board, "legend": legend}
    tables: dict[str, Any] = {"mod": header, "level": {level_id: level}}
    if base := base_ruleset(game):
        ruleset: dict[str, Any] = {
            "name": header["name"],
            "description": in_english("Made in the editor."),
            "extends": base,
        }
        # The base ruleset's scattered tiles are already part of the drawn board.
        ruleset |= {"level": level_id, "scatter": dict.fromkeys(game.rules.scatter, 0)}
        tables["ruleset"] = {level_id: ruleset}
    return tables


def _picture(game: Game, draft: Draft) -> tuple[str, dict[str, str]]:
    contents = {**game.catalog.content("tile"), **game.catalog.content("food")}
    draft = draft.with_content_of(game)
    # Linked tiles with one glyph are a pair, so each pair is a group with its own glyph.
    shown: dict[Cell, tuple[str, object]] = {}
    paired = set()
    for name, cell, twin in draft.pieces:  # bottom first, so the top item wins
        if cell not in paired:
            shown[cell] = (name, min(cell, twin or cell) if is_linked(contents[name]) else None)
        if twin:
            paired.add(cell)
    shown |= {each.cell: (each.id, each.group) for each in draft.absent_on(game)}
    drawn = dict(zip(draft.starts, STARTS, strict=False))
    legend: dict[str, str] = {}
    glyphs: dict[tuple[str, object], str] = {}
    spare = itertools.chain(_SPARE_GLYPHS, map(chr, itertools.count(_MORE_GLYPHS)))
    for cell, (name, group) in sorted(shown.items()):
        if (name, group) not in glyphs:
            own = contents[name].glyph if name in contents else None
            usable = own and len(own) == 1 and own not in legend
            glyph = own if own and usable else next(g for g in spare if g not in legend)
            glyphs[name, group], legend[glyph] = glyph, name
        drawn[cell] = glyphs[name, group]
    drawn |= _kept_arrows(game, drawn)
    width, height = game.size
    rows = (" ".join(drawn.get((x, y), ".") for x in range(width)) for y in range(height))
    return "\n".join(rows) + "\n", legend


def _kept_arrows(game: Game, drawn: dict[Cell, str]) -> dict[Cell, str]:
    """The level's bodies whose heads have stayed, as far back as nothing is drawn over them."""
    if not game.level or game.level.picture.size != game.size:
        return {}
    picture, arrows = game.level.picture, {}
    for body in picture.bodies({})[0].values():
        if drawn.get(body.cells[0], ".") in STARTS:
            for x, y in itertools.takewhile(lambda cell: cell not in drawn, body.cells[1:]):
                arrows[x, y] = picture.rows[y][x]
    return arrows
