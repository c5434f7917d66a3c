"""How the Mods screen presents a mod: its group, its icon, and a pane that tells all about it."""

from collections.abc import Iterator

from glowsnake import Catalog, ModInfo
from glowsnake_frontend.render.colors import AMBER, Color, mix, rgb
from glowsnake_frontend.render.overlay.layer import MIDDLE
from glowsnake_frontend.text.language import joined, tr, tr_content, tr_count, tr_later
from glowsnake_frontend.ui.layouts import REST, START, Area
from glowsnake_frontend.ui.painter import Painter

GROUPS = {
    tr_later("Modes"): ("gamepad-2", "#19e6ff"),
    tr_later("Foods and tiles"): ("apple", "#ff5fa2"),
    tr_later("Levels"): ("map", "#b6ff3b"),
    tr_later("Looks and sounds"): ("palette", "#ffd23f"),
    tr_later("Rules"): ("sparkles", "#b98cff"),
}
"""The groups of mods in order, each with an icon and a colour for mods that have none."""
_KINDS = ({"ruleset"}, {"food", "tile"}, {"level"}, {"theme", "sound", "shader"})
_MOST_NAMES = 4
_PAD, _LINE = 20, 19
_FORM_SHARE = 0.62


def group_of(mod: ModInfo) -> str:
    names = list(GROUPS)
    if "action" in mod.parts and "ruleset" not in mod.parts:
        return names[-1]  # whatever else it has is there for the new key
    return next(
        (n for n, kinds in zip(names, _KINDS, strict=False) if mod.parts & kinds), names[-1]
    )


def look_of(mod: ModInfo, drawable: Catalog) -> tuple[str, Color]:
    """A mod's icon and colour.

    Pictures come from `drawable`, the game behind the menu, which may not have the mod.
    """
    icon, color = GROUPS[group_of(mod)]
    if mod.state in ("broken", "left out"):
        return "triangle-alert", AMBER
    if mod.icon and ":" in mod.icon:
        known = drawable.mods.get(mod.id)
        return (
            (mod.icon, rgb("#ffffff")) if known and known.icon == mod.icon else (icon, rgb(color))
        )
    return mod.icon or mod.content_icon or icon, rgb(color)


def has_added_code(mod: ModInfo) -> bool:
    return mod.has_code and not mod.shipped


def code_note(mod: ModInfo) -> str:
    if not has_added_code(mod):
        return ""
    return tr("Has a shader") if mod.has_only_shaders else tr("Runs code")


def is_refused(mod: ModInfo) -> bool:
    return mod.awaits_trust or mod.crashed


def state_reason(mod: ModInfo) -> str:
    """The reason for a mod's state.

    Refused code gets our own text, since the core's names a command.
    """
    if mod.state == "left out" and mod.awaits_trust:
        return tr("Its code does not run until you trust it.")
    if mod.state == "left out" and mod.crashed:
        return tr("It crashed the game as it was loading.")
    return tr_content(f"It {mod.reason}.")


def facts_of(mod: ModInfo, catalog: Catalog) -> Iterator[tuple[str, str]]:
    """Facts about a mod, each with its icon."""
    if mod.reason and (mod.because_of or mod.state in ("broken", "left out")):
        yield "info", state_reason(mod)
    if has_added_code(mod) and mod.has_only_shaders:
        risk = tr("It is a shader: it runs on your graphics card, and can freeze the screen.")
        yield "shield-alert", risk
    elif has_added_code(mod):
        yield "shield-alert", tr("It runs code, which can do anything that you can.")
    if mod.rulesets and mod.state in ("on", "off"):
        names = few([name for name, _ in mod.rulesets.values()])
        yield "gamepad-2", tr("In New game, on or off: {names}", names=names)
    if needs := [catalog.mods[each].name for each in sorted(mod.needs) if each in catalog.mods]:
        yield "link", tr("Needs {mods}", mods=few(needs))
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
    yield "folder", tr("Comes with Glowsnake") if mod.shipped else mod.folder


def few(names: list[str], most: int = _MOST_NAMES) -> str:
    first, more = joined(", ", map(tr_content, names[:most])), len(names) - most
    if more > 0:
        return tr_count("{names} and {count} more", "{names} and {count} more", more, names=first)
    return first


def divide_for_details(page: Area) -> tuple[Area, Area]:
    form, details = page.row(page.width * _FORM_SHARE, REST, gap=26)
    return form, details.trim(bottom=4)


def draw_details(
    paint: Painter,
    area: Area,
    look: tuple[str, Color],
    words: tuple[str, str],
    facts: list[tuple[str, str]],
) -> None:
    """`words` are a name and a description. Facts that do not fit are left out."""
    (icon, color), (name, description) = look, words
    paint.ground(area)
    picture, title, rest = area.trim(top=20, bottom=8).inset(_PAD, 0).column(76, 36, REST, gap=5)
    paint.glowing.ring(picture, 1.5, color, 0.6)
    paint.glowing.icon(picture, icon, 42, color)
    paint.text(title, name.upper(), 22, mix(color, paint.ink, 0.3), align=MIDDLE, bold=True)
    room = rest.place(height=6 * _LINE, y=START)
    spare = paint.paragraph(room, description, 14, pitch=_LINE, align=MIDDLE, y=START)
    rest = rest.trim(top=room.height - spare.height + 14)
    if facts:
        paint.box(rest.place(height=1, y=START), paint.dim, 0.3)
    rest = rest.trim(top=15)
    for mark, fact in facts:
        marks, text = rest.row(16, REST, gap=10)
        height = len(paint.wrap(fact, 13, text.width, most=3)) * _LINE
        if height > rest.height:
            break
        tint = AMBER if mark == "shield-alert" else paint.soft(0.5)
        paint.icon(marks.place(height=_LINE, y=START), mark, 16, tint)
        paint.paragraph(text.place(height=3 * _LINE, y=START), fact, 13, tint, pitch=_LINE, y=START)
        rest = rest.trim(top=height + 6)
