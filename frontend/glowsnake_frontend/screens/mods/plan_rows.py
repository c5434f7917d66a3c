"""A change to the player's mods in words: its risks, its mods, and what is in them."""

from collections.abc import Iterator
from contextlib import suppress

from glowsnake import Catalog, GlowsnakeError, Scene, printable, tools
from glowsnake_frontend.render.colors import WHITE, Color, rgb
from glowsnake_frontend.render.overlay.layer import RIGHT
from glowsnake_frontend.screens.mods.mod_details import few, look_of
from glowsnake_frontend.screens.mods.steps import line, warning, without_commands
from glowsnake_frontend.text.language import tr, tr_content, tr_count, tr_later
from glowsnake_frontend.text.wording import shortened
from glowsnake_frontend.ui.controls.rows import PAD, Row
from glowsnake_frontend.ui.layouts import REST, Area
from glowsnake_frontend.ui.painter import Painter
from glowsnake_frontend.ui.parts.miniature import Miniature

_KINDS = {
    "ruleset": (tr_later("Mode"), "gamepad-2"),
    "level": (tr_later("Level"), "map"),
    "food": (tr_later("Food"), "circle-dot"),
    "tile": (tr_later("Tile"), "square"),
}
"""Those that a player knows by a word. Other kinds go by their own name."""
_MOST_ENTRIES, _LONGEST = 5, 200


class _Card(Row):
    """A mod, or a thing in it. A stranger may have written its texts, so each has one line."""

    focusable = False
    grounded = True

    def __init__(
        self, name: str, about: str, aside: str, look: tuple[str, Color | None], *, small: bool
    ) -> None:
        super().__init__(_one_line(name), value=aside)
        self._about, (self.icon, self.color) = _one_line(about), look
        self._size, self.height, self.indent = (16, 48, 32) if small else (22, 64, 0)

    def draw(self, paint: Painter, area: Area) -> None:
        icon, words = area.inset(PAD, 4).row(self._size * 1.7, REST, gap=14)
        paint.glowing.icon(icon, self.icon, self._size * 1.7, self.color or paint.accent)
        name, about = words.column(self._size + 6, 18 if self._about else 0)
        name = paint.text(name, self.note, 16, paint.soft(0.5), align=RIGHT, gap=14)
        paint.text(name, self.label, self._size, bold=True)
        paint.text(about, self._about, 14, paint.soft(0.4))


class BoardRow(Row):
    focusable = False
    height = 170

    def __init__(self, scene: Scene) -> None:
        super().__init__("")
        self._scene, self._miniature = scene, Miniature()

    def draw(self, paint: Painter, area: Area) -> None:
        self._miniature.draw(paint.frame, self._scene, area.inset(6).box, paint.accent, paint.shown)


def board_of(plan: tools.ModPlan, preview: Catalog) -> Scene | None:
    """The first level of a mod that arrives alone."""
    contents = plan.arrivals[0].contents if len(plan.arrivals) == 1 else ()
    if level := next((full_id for kind, full_id in contents if kind == "level"), None):
        # Its pieces may come from bundled mods that are off, which its ruleset switches on.
        rulesets = [each for each in preview.content("ruleset").values() if each.level == level]
        bundled = {mod.id for mod in preview.mods.values() if mod.origin == "bundled"}
        mods = {mod: True for each in rulesets for mod in each.mods if mod in bundled}
        with suppress(GlowsnakeError):  # a mod with code is not in the preview
            return preview.new_game("", seed=1, rules={"level": level, "mods": mods}).scene()
    return None


def _one_line(text: str) -> str:
    return printable(shortened(" ".join(tr_content(text).split()), _LONGEST))


def risks_of(plan: tools.ModPlan, catalog: Catalog, *, going_back: bool) -> list[Row]:
    """What the player must agree to. `going_back` means that they asked for an earlier copy."""
    risks = []
    for mod in plan.arrivals:
        name = quoted_name(mod.name)
        if mod.is_downgrade and not going_back:
            risks.append(tr("{mod} is older than the version that you have.", mod=name))
        if mod.edited:
            risks.append(tr("Your copy of {mod} is your own, or has been edited.", mod=name))
        elif mod.changes_origin:
            risks.append(tr("Your {mod} came from elsewhere, and may be another mod.", mod=name))
    for broken in plan.breaks:
        words = tr("{mod} will stop working.", mod=quoted_name(name_in(catalog, broken.id)))
        risks.append(words + " " + tr_content(f"It {without_commands(broken.reason)}."))
    return list(map(warning, risks))


def mods_of(
    plan: tools.ModPlan, preview: Catalog, catalog: Catalog, *, done: bool
) -> Iterator[Row]:
    """`preview` has the arriving mods, and `catalog` the player's."""
    for mod in plan.arrivals:
        info = preview.mods[mod.id]
        look = look_of(info, preview) if info.state == "on" else ("puzzle", None)
        yield _Card(mod.name, mod.description, _versions(mod), look, small=False)
        if len(plan.arrivals) == 1 and info.state == "on":
            yield from _entries(mod, preview)
        if mod.needs_trust and not done:
            yield line(tr("It has code. You are asked before that runs."), "shield-alert")
        if mod.replaces_bundled:
            name = quoted_name(mod.id)
            yield line(tr("It takes the place of the game's own {mods}.", mods=name))
    for gone in plan.departures:
        known = catalog.mods.get(gone.id)
        about, look = known.description if known else "", ("trash-2", None)
        yield _Card(gone.name, about, version_words(gone.version), look, small=False)
    if plan.set_name:
        about = tr("A set: which mods are on, with their settings.")
        yield _Card(set_title(plan.set_name), about, "", ("layers", None), small=False)
    if plan.switched_on:
        names = few([name_in(catalog, each) for each in plan.switched_on])
        yield line(tr("Switched on: {mods}", mods=names), "toggle-right")
    if plan.switched_off:
        names = few([name_in(catalog, each) for each in plan.switched_off])
        yield line(tr("Switched off: {mods}", mods=names), "toggle-left")
    if plan.kept_as != plan.set_name:
        kept_as = quoted_name(set_title(plan.kept_as))
        yield line(tr("The set {name} has your old choices.", name=kept_as), "save")
    yield from (line(without_commands(note)) for note in plan.notes)


def _entries(mod: tools.Arrival, preview: Catalog) -> Iterator[Row]:
    order, cards = [*_KINDS], []
    for kind, full_id in sorted(mod.contents, key=lambda each: [*order, each[0]].index(each[0])):
        with suppress(GlowsnakeError):  # a table that is not a kind, or an entry that is left out
            entry = preview.get(kind, full_id)
            word, icon = _KINDS.get(kind, (kind.replace("_", " ").capitalize(), "sparkles"))
            look = _look(entry) or (icon, None)
            cards.append(_Card(entry.name, entry.description, tr(word), look, small=True))
    yield from cards[:_MOST_ENTRIES]
    if (more := len(cards) - _MOST_ENTRIES) > 0:
        yield line(tr_count("And {count} more.", "And {count} more.", more), "ellipsis")


def _look(entry: object) -> tuple[str, Color] | None:
    icon, color = getattr(entry, "icon", None), getattr(entry, "color", None)
    icon = icon[0] if icon and isinstance(icon, tuple) else icon
    if not (icon and isinstance(icon, str)):
        return None
    return icon, rgb(color) if isinstance(color, str) and color.startswith("#") else WHITE


def _versions(mod: tools.Arrival) -> str:
    if mod.old_version in (None, mod.version):
        return version_words(mod.version)
    return tr("From version {old} to {new}", old=str(mod.old_version), new=mod.version)


def version_words(version: str) -> str:
    return "" if version == "0" else tr("Version {version}", version=version)


def set_title(name: str) -> str:
    return tr("The game as it comes") if name == "vanilla" else name


def name_in(catalog: Catalog, mod_id: str) -> str:
    return catalog.mods[mod_id].name if mod_id in catalog.mods else mod_id


def quoted_name(name: str) -> str:
    return '"' + _one_line(name) + '"'
