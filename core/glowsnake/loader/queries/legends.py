"""What a level's glyphs stand for as it was written, whether or not that content is in play."""

from glowsnake.content.names import SwitchedOffError
from glowsnake.content.source import Text
from glowsnake.loader.build.build import Build


def written_legend(build: Build, level_id: str) -> dict[str, str]:
    legend = _own_glyphs(build)
    for glyph, name in build.entries["level", level_id].table.get("legend", {}).items():
        if not name:  # a patch has removed it
            continue
        author = name.source.mod if isinstance(name, Text) else None
        try:
            legend[str(glyph)] = build.contents.names.find("item", name, author)[1]
        except SwitchedOffError:  # its mod's code has not run, so the name cannot be checked
            legend[str(glyph)] = str(name)
    return legend


def _own_glyphs(build: Build) -> dict[str, str]:
    """The glyphs that need no legend. Where two things have one, that which is in play wins."""
    tables = [
        (f"{mod.id}:{name}", table)
        for mod in build.installed.mods.values()
        for kind in ("food", "tile")
        for name, table in mod.tables.get(kind, {}).items()
        if mod.built_in
    ]
    tables += [
        (each.id, each.table) for each in build.entries.values() if each.kind in ("food", "tile")
    ]
    written = {
        str(table["glyph"]): full_id
        for full_id, table in tables
        if isinstance(table.get("glyph"), str)
    }
    return written | {glyph: full_id for glyph, full_id in build.contents.glyphs.items() if full_id}
