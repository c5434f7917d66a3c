"""An installed mod, as a program sees it."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from types import MappingProxyType
from typing import Any

from glowsnake.content.header import Setting, id_from
from glowsnake.loader.build.selection import Selection, State
from glowsnake.loader.code.registry import title
from glowsnake.loader.find.discovery import Installed
from glowsnake.loader.found_mod import FoundMod, Origin
from glowsnake.loader.trust import Trust, trust_of
from glowsnake.problems import Problem


@dataclass(frozen=True)
class ModInfo:
    """An installed mod, in use or not."""

    id: str
    name: str
    description: str
    version: str
    origin: Origin
    folder: str
    has_code: bool
    """Python, which runs with the player's rights, or a shader."""
    parts: frozenset[str]
    """The kinds of content in its `mod.toml`, and `patch` and `python` if it has those."""
    state: State
    reason: str
    """The end of a sentence that begins with the mod's name; empty if there is nothing to say."""
    settings: Mapping[str, Setting]
    values: Mapping[str, Any]
    """Its settings' values."""
    because_of: str | None = None
    """The id of the other mod that `reason` names, if any."""
    authors: tuple[str, ...] = ()
    license: str = ""
    homepage: str = ""
    icon: str | None = None
    """A key for `Catalog.asset`."""
    steps_aside: bool = False
    """It comes with the game, and would load beside any mod that took its id."""
    rulesets: Mapping[str, tuple[str, str]] = field(default_factory=dict)
    """The name and description of each ruleset in its `mod.toml`, by id, even while it is off."""
    needs: frozenset[str] = frozenset()
    """The ids of the mods that it requires, or that its rulesets switch on."""
    content_icon: str | None = None
    """The first Lucide icon that its content uses, which can stand for a mod with no `icon`."""
    themes: Mapping[str, str] = field(default_factory=dict)
    """The name of each theme in its `mod.toml`, by id, even while it is off."""
    twist: bool = False
    group: str = ""
    featured: int = 0
    """Where New game shows its modes, as its `[mod]` table says."""
    trust: Trust = "not needed"
    """Data, the game's own mods, pip's and those at a path that was given need none."""
    crashed: bool = False
    """The game died as this code was being loaded, so it is left out until it is tried again."""
    switched_off: bool = False
    """The player has switched it off, in the config or on the command line."""
    has_only_shaders: bool = False
    """Its code is all shaders, which cannot reach the player's files."""

    @property
    def shipped(self) -> bool:
        """It comes with the game, built in or bundled."""
        return self.origin in ("built-in", "bundled")

    @property
    def awaits_trust(self) -> bool:
        """It has code that will not run until the player says yes."""
        return self.trust in ("untrusted", "changed")


def _content_icon(mod: FoundMod, installed: Installed) -> str | None:
    kinds = ("action", "food", "tile", "status")
    icons = (table.get("icon") for kind in kinds for table in mod.tables.get(kind, {}).values())
    known = (
        each for each in icons if isinstance(each, str) and each in installed.assets.icon_names
    )
    return next(map(str, known), None)


def _named(mod: FoundMod, kind: str, patches: Mapping[str, Any]) -> dict[str, tuple[str, str]]:
    """`patches` are by id, so that an entry has the same name whether its mod is on or off."""
    named = {}
    for key, written in mod.tables.get(kind, {}).items():
        table = {**written, **patches.get(full_id := f"{mod.id}:{key}", {})}
        if table.get("enabled") is not False:
            named[full_id] = str(table.get("name") or title(key)), str(table.get("description", ""))
    return named


def _ruleset_patches(mods: Iterable[FoundMod]) -> dict[str, dict[str, Any]]:
    patches: dict[str, dict[str, Any]] = {}
    for mod in mods:
        for name, table in mod.tables.get("patch", {}).get("ruleset", {}).items():
            owner, _, short = name.rpartition(":")
            patches.setdefault(f"{mod.aliases.get(owner, owner)}:{short}", {}).update(table)
    return patches


def _needs(mod: FoundMod) -> frozenset[str]:
    tables = [table.get("mods") for table in mod.tables.get("ruleset", {}).values()]
    borrowed = (name for table in tables if isinstance(table, dict) for name in table)
    return frozenset([*mod.requires, *map(id_from, borrowed)])


def icon_of(mod: FoundMod, installed: Installed, problems: list[Problem]) -> str | None:
    """A bad icon is only a warning, since the mod plays as well without it."""
    try:
        return installed.assets.key(mod.header.icon, mod.id, "icon") if mod.header.icon else None
    except ValueError as error:
        problems.append(mod.problem(("mod", "icon"), f"mod.icon: {error}", warning=True))
        return None


def mod_infos(
    installed: Installed, selection: Selection, in_use: Mapping[str, dict[str, Any]]
) -> dict[str, ModInfo]:
    """Those in use in load order, then the rest."""
    found = installed.mods
    patches = _ruleset_patches(found[each] for each in in_use)
    return {
        mod.id: ModInfo(
            id=mod.id,
            name=mod.header.name or mod.id,
            description=mod.header.description,
            version=mod.header.version,
            origin=mod.origin,
            folder=mod.folder.shown,
            has_code=mod.has_code,
            has_only_shaders=mod.has_only_shaders,
            parts=frozenset([*map(str, mod.tables), *(["python"] if mod.plugin else [])]),
            state=selection.states[mod.id][0],
            reason=selection.states[mod.id][1],
            rulesets=MappingProxyType(_named(mod, "ruleset", patches)),
            themes=MappingProxyType({i: words[0] for i, words in _named(mod, "theme", {}).items()}),
            content_icon=_content_icon(mod, installed),
            needs=_needs(mod),
            because_of=selection.because_of.get(mod.id),
            authors=(*mod.header.author, *mod.header.authors),
            license=mod.header.license,
            homepage=mod.header.homepage or mod.header.url,
            icon=icon_of(mod, installed, []),
            twist=mod.header.twist,
            group=mod.header.group,
            featured=mod.header.featured,
            trust=trust_of(mod) if mod.has_code else "not needed",
            crashed=mod.has_code and not mod.shipped and mod.has_crashed,
            switched_off=mod.id in selection.switched_off,
            steps_aside=mod.shipped,
            settings=MappingProxyType(mod.settings),
            values=MappingProxyType(in_use.get(mod.id, mod.defaults)),
        )
        for mod in (found[each] for each in dict.fromkeys([*in_use, *sorted(found)]))
    }
