"""How the Mods screen presents a mod: its group, its icon, and a pane that tells all about it."""

from collections.abc import Iterator

from glowsnake import Catalog, ModInfo
from glowsnake_frontend.render.colors import AMBER, Color, mix, rgb
from glowsnake_frontend.render.layer import MIDDLE
from glowsnake_frontend.render.layout import Box
from glowsnake_frontend.render.renderer import Frame
from glowsnake_frontend.text.language import joined, later, tr, tr_content, tr_count
from glowsnake_frontend.widgets.plates import draw_ground

GROUPS = {
    later("Modes"): ("gamepad-2", "#19e6ff"),
    later("Foods and tiles"): ("apple", "#ff5fa2"),
    later("Levels"): ("map", "#b6ff3b"),
    later("Looks and sounds"): ("palette", "#ffd23f"),
    later("Rules"): ("sparkles", "#b98cff"),
}
"""In order, each with the icon and the colour of a mod that has none of its own."""
_KINDS = ({"ruleset"}, {"food", "tile"}, {"level"}, {"theme", "sound", "shader"})
_MOST_NAMES = 4
_PAD, _LINE = 20, 19


def group_of(mod: ModInfo) -> str:
    names = list(GROUPS)
    if "action" in mod.parts and "ruleset" not in mod.parts:
        return names[-1]  # whatever else it has is there for the new key
    return next(
        (n for n, kinds in zip(names, _KINDS, strict=False) if mod.parts & kinds), names[-1]
    )


def look_of(mod: ModInfo, drawable: Catalog) -> tuple[str, Color]:
    """Pictures come from `drawable`, the game behind the menu, which may be older than the mod."""
    icon, color = GROUPS[group_of(mod)]
    if mod.state in ("broken", "left out"):
        return "triangle-alert", AMBER
    if mod.icon and ":" in mod.icon:
        known = drawable.mods.get(mod.id)
        return (
            (mod.icon, rgb("#ffffff")) if known and known.icon == mod.icon else (icon, rgb(color))
        )
    return mod.icon or mod.content_icon or icon, rgb(color)


def is_strangers_code(mod: ModInfo) -> bool:
    return mod.has_code and mod.origin not in ("built-in", "bundled")


def is_refused(mod: ModInfo) -> bool:
    return mod.awaits_trust or mod.crashed


def why_of(mod: ModInfo) -> str:
    """The reason for its state. The core's words for refused code name a command."""
    if mod.state == "left out" and mod.awaits_trust:
        return tr("Its code does not run until you trust it.")
    if mod.state == "left out" and mod.crashed:
        return tr("It crashed the game as it was loading.")
    return tr_content(f"It {mod.reason}.")


def facts_of(mod: ModInfo, catalog: Catalog) -> Iterator[tuple[str, str]]:
    """Each with its icon."""
    if mod.reason and (mod.because_of or mod.state in ("broken", "left out")):
        yield "info", why_of(mod)
    if is_strangers_code(mod):
        yield "shield-alert", tr("It runs code, which can do anything that you can.")
    if mod.rulesets and mod.state in ("on", "off"):
        names = _few([name for name, _ in mod.rulesets.values()])
        yield "gamepad-2", tr("In New game, on or off: {names}", names=names)
    if needs := [catalog.mods[each].name for each in sorted(mod.needs) if each in catalog.mods]:
        yield "link", tr("Needs {mods}", mods=_few(needs))
    version = "" if mod.version == "0" else tr("Version {version}", version=mod.version)
    credits = [
        version,
        mod.authors and tr("By {authors}", authors=", ".join(mod.authors)),
        mod.license,
    ]
    if any(credits):
        yield "tag", joined("  ·  ", (part for part in credits if part))
    if mod.homepage:
        yield "globe", mod.homepage
    shipped = mod.origin in ("built-in", "bundled")
    yield "folder", tr("Comes with Glowsnake") if shipped else mod.folder


def _few(names: list[str]) -> str:
    first, more = joined(", ", map(tr_content, names[:_MOST_NAMES])), len(names) - _MOST_NAMES
    if more > 0:
        return tr_count("{names} and {count} more", "{names} and {count} more", more, names=first)
    return first


def draw_details(
    frame: Frame,
    area: Box,
    look: tuple[str, Color],
    words: tuple[str, str],
    facts: list[tuple[str, str]],
    shown: float,
) -> None:
    """`words` are a name and a description."""
    (left, top, width, height), unit, layer = area, frame.layout.unit, frame.front
    theme, (icon, color), (name, description) = frame.stage.scene.theme, look, words
    ink, dim, room = rgb(theme.text), rgb(theme.dim_text), width - 2 * _PAD * unit
    draw_ground(frame, area, shown)
    x, y = left + width / 2, top + 58 * unit
    frame.signs.ring(x, y, 38 * unit, 1.5 * unit, color, shown * 0.6)
    frame.signs.icon(icon, x, y, 42 * unit, color, shown)
    y += 64 * unit
    title = mix(color, ink, 0.3)
    layer.text(name.upper(), x, y, 22 * unit, title, shown, align=MIDDLE, bold=True, room=room)
    y += 12 * unit
    for line in layer.wrap(description, 14 * unit, room, most=6):
        y += _LINE * unit
        layer.text(line, x, y, 14 * unit, ink, shown, align=MIDDLE)
    x, y = left + _PAD * unit, y + 24 * unit
    if facts:
        layer.box(x, y, room, unit, dim, shown * 0.3)
    for mark, fact in facts:
        lines = layer.wrap(fact, 13 * unit, room - 26 * unit, most=3)
        if y + (len(lines) * _LINE + 24) * unit > top + height:
            break
        y += 6 * unit
        tint = AMBER if mark == "shield-alert" else mix(dim, ink, 0.5)
        layer.icon(mark, x + 8 * unit, y + _LINE * unit, 16 * unit, tint, shown)
        for line in lines:
            y += _LINE * unit
            layer.text(line, x + 26 * unit, y, 13 * unit, tint, shown)
