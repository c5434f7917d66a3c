"""A draft in play: a small mod beside it puts the entry right in front of a snake."""

import hashlib
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any

import tomlkit

from glowsnake import Catalog, GlowsnakeError
from glowsnake.blocks import Start

from .drafts import MANIFEST, Draft, write_if_changed

_MOD = "workshop_trial"
_TO_WATCH = """
. . . . . . . . .
. . . . . . + . .
. . . . . . . . .
> > A . . * . . .
. . . . . . . . .
. . + . . . . * .
"""
_TO_PLAY = """
. . . . . . . . . . . . . . . . . .
. . . . . . . . . . . . . . . . . .
. . . . . . . . . . . . . + . . . .
. . . . + . . . . . . . . . . . . .
. . . . . . . . . . . . . . . . . .
. > > A . . . . * . . . . . . . . .
. . . . . . . . . . . . . . . . . .
. . . . . . . . . . . . . . . . . .
. . . . . . . . . . . . . * . . . .
. . . . . + . . . . . . . . . . . .
. . . . . . . . . . . . . . . . . .
"""


@dataclass(frozen=True)
class Trial:
    mistakes: tuple[str, ...]
    warnings: tuple[str, ...] = ()
    to_watch: Start | None = None
    to_play: Start | None = None


def trial_of(catalog: Catalog, draft: Draft, mod: str, kind: str, key: str, entry: Any) -> Trial:
    """`entry` is its table, with what it inherits."""
    contents = hashlib.sha256(repr(sorted(draft.files.items())).encode()).digest()
    stage = tomlkit.dumps(_stage(f"{mod}:{key}", kind, entry) | {"mod": {"requires": [mod]}})
    own_rules = f"{mod}:{key}" if kind == "ruleset" else ""
    try:
        return _loaded(catalog, draft.folder, contents, stage, mod, own_rules)
    except GlowsnakeError as error:
        return Trial((str(error),))


@lru_cache(maxsize=2)  # loading takes a tenth of a second, and every page asks
def _loaded(
    catalog: Catalog, folder: Path, contents: bytes, stage: str, mod: str, own_rules: str
) -> Trial:
    write_if_changed(folder.with_name(_MOD) / MANIFEST, stage.encode())
    loaded = catalog.with_folder(folder.parent)
    problems = [each for each in loaded.problems if Path(each.file).is_relative_to(folder)]
    said = {each: f"{Path(each.file).name}:{each.line}: {each.message}" for each in problems}
    if mistakes := tuple(words for each, words in said.items() if not each.warning):
        return Trial(mistakes)
    if (info := loaded.mods.get(mod)) and info.state != "on":
        return Trial((f"{info.name} {info.reason}.",))
    names = [own_rules or f"{_MOD}:{name}" for name in ("watch", "play")]
    if not all(name in loaded.content("ruleset") for name in names):
        return Trial((), tuple(said.values()))  # the entry is switched off, or needs what is
    watch, play = (Start(name, catalog=loaded) for name in names)
    return Trial((), tuple(said.values()), watch, play)


def _stage(full_id: str, kind: str, entry: Any) -> dict[str, Any]:
    if kind == "ruleset":
        return {}
    foods = {full_id if kind == "food" else "pellet:pellet": 1}
    rules: dict[str, Any] = {"name": "Workshop", "walls": "wrap", "lives": 3, "interval_ms": 170}
    rules |= {"description": "Nothing in this game counts."}
    rules |= {"spawn": {"main": {"count": 1, "foods": foods}}}
    stage: dict[str, Any] = {}
    legend = {"*": full_id, "+": full_id} if kind in ("food", "tile") else {}
    if kind == "tile" and entry.get("linked"):
        del legend["+"]
    count = entry.get("count")
    if kind == "creature" and (not count or "ruleset" in entry):  # else it starts by itself
        released = min(count, 20) if isinstance(count, int) and count > 0 else 2
        rules["at_start"] = {"release": {"name": full_id, "count": released}}
    if kind == "skin":
        stage["status"] = {"dressed": {"name": str(entry.get("name", "Skin")), "skin": full_id}}
        rules |= {"at_start": {"status": "dressed", "grow": 4}}
    for name, board in ("watch", _TO_WATCH), ("play", _TO_PLAY):
        drawn = "".join("." if c in "*+" and c not in legend else c for c in board)
        stage.setdefault("level", {})[name] = {"board": drawn, "legend": legend}
        stage.setdefault("ruleset", {})[name] = {**rules, "level": name}
    stage["ruleset"]["watch"]["time_limit_s"] = 8  # before the snake fills so small a board
    return stage
