"""Reads a level from the text of its mod, and writes changes into that text.

Only what the player has changed is written. Comments, and keys that the editor does not know, stay.
"""

import itertools
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, MutableMapping
from dataclasses import replace
from typing import Any

import tomlkit

from glowsnake import Catalog, Cell, GlowsnakeError
from glowsnake.internal import ARROWS, HEADS, BoardText
from glowsnake_frontend.editor.edits import is_linked
from glowsnake_frontend.editor.levels.drawing import Drawing, Figure, Piece
from glowsnake_frontend.editor.levels.things import Things
from glowsnake_frontend.text.language import in_english

Table = MutableMapping[str, Any]

_SPARE_GLYPHS = "123456789@%&*+=~!?abcdefghijklmnopqrstuwxyz"
_MORE_GLYPHS = 0x4E00  # the start of 20,000 consecutive CJK characters
_ARROW_OF = {way.letter: arrow for arrow, way in ARROWS.items()}
MADE_HERE = in_english("Made in the editor.")


def mod_of(level: str) -> str:
    """The id of the mod that the editor makes for a level with this short name."""
    return f"level_{level}"


def entry_in(document: Mapping[str, Any], kind: str, name: str) -> Any:
    """Empty if there is none."""
    entries = document.get(kind)
    entry = entries.get(name) if isinstance(entries, Mapping) else None
    return entry if isinstance(entry, Mapping) else {}


def as_list(value: Any) -> list[Any]:
    """By hand, a list of one may be written as just that one."""
    if value is None:
        return []
    return [*value] if isinstance(value, list | tuple) else [value]


def picture_in(document: Mapping[str, Any], name: str) -> BoardText:
    try:
        return BoardText.read(str(entry_in(document, "level", name).get("board", "")))
    except ValueError as error:
        raise GlowsnakeError(f"level.{name}: {error}") from None


def read(document: tomlkit.TOMLDocument, name: str, things: Things) -> Drawing:
    """It needs no valid mod, so a level opens though a mod that it uses is gone."""
    tables = document.unwrap()
    level = entry_in(tables, "level", name)
    drawing = drawing_of(picture_in(tables, name), _legend(level, name, things), things)
    drawing = with_figures_of(drawing, level, things, mod_of(name))
    rules = entry_in(tables, "ruleset", name)
    return replace(drawing, name=str(level.get("name", name.capitalize())), rules=rules)


def drawing_of(picture: BoardText, legend: Mapping[str, str], things: Things) -> Drawing:
    ground, seen, pairs = {}, Counter[str](), dict[tuple[str, int], int]()
    for cell, glyph in picture.glyphs():
        if glyph in HEADS or glyph in ARROWS:
            continue
        full_id, pair = legend.get(glyph, ""), 0
        if is_linked(things.items.get(full_id)):
            pair = pairs.setdefault((glyph, seen[glyph] // 2), len(pairs) + 1)
            seen[glyph] += 1
        ground[cell] = Piece(full_id, glyph, pair)
    drawing = Drawing(picture.size, ground=ground)
    return replace(drawing, snakes=picture.bodies(drawing.twins())[0])


def with_figures_of(
    drawing: Drawing, level: Mapping[str, Any], things: Things, mod: str
) -> Drawing:
    figures: dict[Cell, tuple[Figure, ...]] = {}
    for key in sorted(things.keys):
        ids = [full_id for own, full_id in things.tokens if own == key]
        for name, cells in level[key].items() if isinstance(level.get(key), dict) else ():
            for cell in cells if isinstance(cells, list) else ():
                match cell:
                    case [int(x), int(y)] if drawing.holds((x, y)):
                        figure = Figure(key, _full_id(name, ids, mod))
                        figures[x, y] = (*figures.get((x, y), ()), figure)
    return replace(drawing, figures=figures)


def _full_id(name: str, ids: Iterable[str], mod: str) -> str:
    alike = [each for each in ids if each.partition(":")[2] == name]
    own = f"{mod}:{name}"
    return own if own in alike else next(iter(alike), name)


def _legend(level: Mapping[str, Any], name: str, things: Things) -> dict[str, str]:
    """The file may be newer than the catalog, or not in it."""
    legend = {each.glyph: each.id for each in things.items.values() if each.glyph}
    if (full_id := f"{mod_of(name)}:{name}") in things.catalog.content("level"):
        legend |= things.catalog.legend(full_id)
    written = level.get("legend")
    for glyph, item in written.items() if isinstance(written, Mapping) else ():
        if isinstance(item, str) and legend.get(glyph, "").partition(":")[2] != item:
            legend[glyph] = _full_id(str(item), things.items, mod_of(name))
    return legend


def write(
    document: tomlkit.TOMLDocument, name: str, old: Drawing | None, new: Drawing, things: Things
) -> None:
    """Change a document by what differs between two drawings. `old` is None for a new level."""
    header = _table(document, "mod")
    if old is None:
        header.update({"name": new.name, "description": in_english("A level."), "api": 1})
    level = _table(_table(document, "level", implied=True), name)
    ruleset = _table(_table(document, "ruleset", implied=True), name)
    is_bare = not ruleset  # release 1.0.0 wrote no ruleset
    if old is None or old.name != new.name:
        header["name"] = level["name"] = ruleset["name"] = new.name
    if old is None or str(level.get("description", "")).startswith(MADE_HERE):
        level["description"] = _description(new, things.catalog, mod_of(name))
    old = old or Drawing((0, 0))
    if (old.size, old.ground, old.snakes) != (new.size, new.ground, new.snakes):
        _write_board(level, name, new, things)
    if old.figures != new.figures:
        _write_figures(level, old, new)
    if is_bare:
        ruleset.update({"name": new.name, "description": MADE_HERE, "level": name})
        _change(ruleset, {}, extending(things.base))
    _change(ruleset, old.rules, new.rules)
    _write_mods(ruleset, old, new, things.catalog)
    if is_bare or old.rules.get("extends") != new.rules.get("extends"):
        _require_base(header, old.rules.get("extends"), ruleset.get("extends"), things.catalog)


def extending(base: Any) -> dict[str, Any]:
    """The keys that base a level on a ruleset. No tile is scattered over what is drawn."""
    if base is None:
        return {}
    return {"extends": base.id, "scatter": dict.fromkeys(base.scatter, 0) or None}


def needed_mods(drawing: Drawing, catalog: Catalog, own: str) -> list[str]:
    """The names of the added mods that a friend needs for it."""
    owners = sorted(_owners([*drawing.ids, drawing.rules.get("extends")]) - {own})
    return [
        catalog.mods[each].name if each in catalog.mods else each
        for each in owners
        if each not in catalog.mods or not catalog.mods[each].shipped
    ]


def _description(drawing: Drawing, catalog: Catalog, own: str) -> str:
    names = ", ".join(needed_mods(drawing, catalog, own))[:1000]
    return f"{MADE_HERE} It needs these mods: {names}" if names else MADE_HERE


def _owners(ids: Iterable[object]) -> set[str]:
    return {each.partition(":")[0] for each in ids if isinstance(each, str) and ":" in each}


def _write_mods(ruleset: Table, old: Drawing, new: Drawing, catalog: Catalog) -> None:
    """A bundled mod may be off at a friend's, so the level switches it on for its own games."""
    bundled = {mod.id for mod in catalog.mods.values() if mod.origin == "bundled"}
    before, now = (_owners(each.ids) & bundled for each in (old, new))
    mods = dict(ruleset["mods"].unwrap()) if isinstance(ruleset.get("mods"), Mapping) else {}
    # A goal, for one, may still name what is no longer drawn.
    unused = {each for each in before - now if f"{each}:" not in str(new.rules)}
    kept = {mod: value for mod, value in mods.items() if not (mod in unused and value is True)}
    _change(
        ruleset, {"mods": mods or None}, {"mods": dict.fromkeys(sorted(now), True) | kept or None}
    )


def _require_base(header: Table, before: object, now: object, catalog: Catalog) -> None:
    """A ruleset can extend only one whose mod is on."""
    built_in = {mod.id for mod in catalog.mods.values() if mod.origin == "built-in"}
    listed = as_list(header.get("requires"))
    kept = [each for each in listed if each not in _owners([before])]
    wanted = [*kept, *(_owners([now]) - built_in - {*kept})]
    _change(header, {"requires": listed or None}, {"requires": wanted or None})


def _table(parent: Table, key: str, *, implied: bool = False) -> Table:
    if not isinstance(parent.get(key), Mapping):
        parent[key] = tomlkit.table(is_super_table=implied)
    table: Table = parent[key]
    return table


def _change(table: Table, old: Mapping[str, Any], new: Mapping[str, Any]) -> None:
    for key in {**new, **old}:
        if new.get(key) == old.get(key):
            continue
        if new.get(key) is None:
            table.pop(key, None)
        else:
            table[key] = _inline(new[key])


def _inline(value: Any) -> Any:
    if not isinstance(value, dict):
        return value
    table = tomlkit.inline_table()
    table.update({key: _inline(each) for key, each in value.items()})
    return table


def _write_figures(level: Table, old: Drawing, new: Drawing) -> None:
    def tables(drawing: Drawing) -> dict[str, dict[str, list[list[int]]]]:
        made: dict[str, dict[str, list[list[int]]]] = {}
        for cell, here in sorted(drawing.figures.items()):
            for key, full_id in here:
                made.setdefault(key, {}).setdefault(full_id, []).append([*cell])
        return made

    _change(level, tables(old), tables(new))


def _write_board(level: Table, name: str, drawing: Drawing, things: Things) -> None:
    known, before = _legend(level, name, things), set(str(level.get("board", "")))
    before |= set(str(level.get("board", "")).split())
    glyphs = _glyphs(drawing, known, things)
    drawn = {cell: glyphs[piece] for cell, piece in drawing.ground.items()}
    width, height = drawing.size

    def picture() -> BoardText:
        return BoardText(
            tuple(tuple(drawn.get((x, y), ".") for x in range(width)) for y in range(height))
        )

    for seat, body in drawing.snakes.items():
        drawn |= zip(
            body.cells, (HEADS[seat], *map(_ARROW_OF.__getitem__, body.ways)), strict=False
        )
    # A body that ran over an edge, or through linked tiles, is cut if those have moved.
    for cell in picture().bodies(drawing.twins())[1]:
        del drawn[cell]
    quoted = tomlkit.string(f"{picture()}\n", multiline=True).as_string()
    level["board"] = tomlkit.value(quoted.replace('"""', '"""\n', 1))  # rows stay aligned

    used = {glyph: piece.id for piece, glyph in glyphs.items() if piece.id}
    added = {g: each for g, each in used.items() if g not in before or known.get(g) != each}
    if not isinstance(level.get("legend"), Mapping):
        if not added:
            return
        level["legend"] = tomlkit.inline_table()
    legend = level["legend"]
    for glyph in [each for each in legend if each in before and each not in used]:
        del legend[glyph]
    legend.update({g: each for g, each in added.items() if g not in legend or known.get(g) != each})


def _glyphs(drawing: Drawing, known: Mapping[str, str], things: Things) -> dict[Piece, str]:
    """Each keeps the glyph that it has. Linked tiles with one glyph are a pair, so none share."""
    glyphs: dict[Piece, str] = {}
    meaning: dict[str, Piece] = {}
    pieces = sorted(set(drawing.ground.values()), key=lambda piece: (not piece.glyph, piece))
    for piece in pieces:
        own = (glyph for glyph, full_id in known.items() if full_id == piece.id)
        fresh = (glyph for glyph in _spare_glyphs() if glyph not in known)
        plain = piece._replace(glyph="")
        # Unknown tiles may be linked too, so each of their glyphs stays apart.
        plain = plain if piece.id in things.items else piece
        glyphs[piece] = glyph = next(
            glyph
            for glyph in itertools.chain(filter(None, [piece.glyph]), own, fresh)
            if meaning.get(glyph, plain) == plain
        )
        meaning[glyph] = plain
    return glyphs


def _spare_glyphs() -> Iterator[str]:
    return itertools.chain(_SPARE_GLYPHS, map(chr, itertools.count(_MORE_GLYPHS)))
