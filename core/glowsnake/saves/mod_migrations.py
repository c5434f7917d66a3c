"""How releases 1.0.0 and 1.1.0 named the mods of a save, and what that means today.

They knew a mod by a hash of the bytes of its files, and guessed whether it replaced a shipped one.
Only the installed mods can tell what such a hash means. So the migration of the format just marks
it, and `with_todays_mods` finishes the work when the save is opened.
"""

import hashlib
import json
import re
from typing import Any

from glowsnake.content.name_rule import BUILTIN_PREFIX
from glowsnake.loader.find.same_ids import Mods, only_added, only_shipped, without_prefix
from glowsnake.loader.found_mod import FoundMod

_OLD = "old:"
_BUNDLED_IN_1_1 = "shipped-"
"""Began the hash of a mod in the game's `mods` folder, unless 1.0.0 had that mod too."""
_BUNDLED_IN_1_0 = {
    "campaign": "fb0c5d555ac3ce9f",
    "combo": "e36257114e63e34d",
    "crates": "7aa49707ad3514ce",
    "dash": "b23e643f2f3a0e27",
    "fog": "0703e5ab1e9d6296",
    "golden_apple": "f45f6cb850ee5f44",
    "keys": "67f16e8443286b8d",
    "lcd": "67a1dbfd5002d691",
    "light_cycles": "423717f2f0091b50",
    "mouse": "25cbad354bec1fea",
    "mystery_box": "b37c3730e9ba879b",
    "royale": "1c14f28131d167db",
    "terrain": "aab1e7f46cd9a28a",
    "twin": "c03e717e4ef9e2e7",
}
_WRITTEN_AS_IN_1_0 = {"6924c50898a0e4e6": "twin", "d335eb1e24a60248": "fog"}
"""1.1.0 edited these two, and wrote their earlier hashes for them and for any copy."""
_PLUGINS_OF_1_0 = """
    ai binary boosts classic collisions cyber effects fruit glow hazards json levels neon party
    pellet perfect portals powerups respawn sounds time_attack toml walls
""".split()  # noqa: SIM905
_REPLACES = re.compile(r"^[ \t]*(mod\.)?replaces\s*=.*\n?", re.MULTILINE)


def mark_old_mods(save: dict[str, Any]) -> dict[str, Any]:
    mods = save.get("mods")
    if not (isinstance(mods, list) and all(isinstance(mod, dict) for mod in mods)):
        return save
    marked = [mod | {"fingerprint": f"{_OLD}{mod.get('fingerprint')}"} for mod in mods]
    return save | {"mods": marked, "rules": with_todays_keys(save.get("rules"), mods)}


def with_todays_keys(table: Any, mods: Any) -> Any:
    """1.1.0 wrote the key `goal` of `builtin_campaigns` as `campaigns:goal`."""
    if not (isinstance(table, dict) and isinstance(mods, list)):
        return table
    ids = [str(mod.get("id")) for mod in mods if isinstance(mod, dict)]
    beside = {without_prefix(each): each for each in ids if each.startswith(BUILTIN_PREFIX)}
    renamed = {}
    for key, value in table.items():
        mod, colon, name = str(key).partition(":")
        renamed[f"{beside[mod]}:{name}" if colon and mod in beside else key] = value
    return renamed


def old_hash(mod: FoundMod) -> str:
    """A line with `replaces` is left out, since adding it is how a mod is upgraded."""
    parts = [_REPLACES.sub("", mod.source.text).encode()]
    parts += [source.text.encode() for source in mod.included]
    parts += [code.replace(b"\r\n", b"\n") for code in mod.python]
    digest = hashlib.sha256(b"\0".join(parts)).hexdigest()[:16]
    return _BUNDLED_IN_1_0[_WRITTEN_AS_IN_1_0[digest]] if digest in _WRITTEN_AS_IN_1_0 else digest


def with_todays_mods(used: dict[str, Any], installed: Mods) -> dict[str, Any]:
    """`used` is as `mods_in_use` gives it. A mod that has changed keeps its old hash."""
    if not any(mod["fingerprint"].startswith(_OLD) for mod in used["mods"]):
        return used
    shipped, added = only_shipped(installed), only_added(installed)
    mods = [mod | {"fingerprint": _fingerprint(mod, shipped, added)} for mod in used["mods"]]
    added_ids = [mod["id"] for mod in mods if mod["fingerprint"]]
    ours = {without_prefix(mod["id"]): mod["id"] for mod in mods if not mod["fingerprint"]}
    could_be_replaced = {*_PLUGINS_OF_1_0, *_BUNDLED_IN_1_0} - ours.keys()
    plugins = {ours[name]: shipped[name] for name in _PLUGINS_OF_1_0 if name in ours}
    rivals = [added[mod_id] for mod_id in added_ids if mod_id in added]
    return {
        "mods": mods,
        "replaced": [mod_id for mod_id in added_ids if mod_id in could_be_replaced],
        "patches": _patches_in_full(used["patches"], plugins, rivals),
    }


def _fingerprint(saved: dict[str, Any], shipped: Mods, added: Mods) -> str:
    mod_id, old = saved["id"], saved["fingerprint"].removeprefix(_OLD)
    lay_among_ours = not old or old.startswith(_BUNDLED_IN_1_1)
    if lay_among_ours and without_prefix(mod_id) in shipped:
        return ""
    mod = added.get(mod_id)
    if mod and old.removeprefix(_BUNDLED_IN_1_1) in ("", old_hash(mod)):
        return mod.fingerprint
    return "" if _BUNDLED_IN_1_0.get(mod_id) == old else _OLD + old


def _patches_in_full(text: str, plugins: Mods, rivals: list[FoundMod]) -> str:
    """A short name in the player's patch meant the entry of one of these plugins, if it had one."""

    def in_full(kind: str, name: str) -> str:
        owners = [mod_id for mod_id, mod in plugins.items() if name in mod.tables.get(kind, ())]
        is_shared = any(name in mod.tables.get(kind, ()) for mod in rivals)
        return f"{owners[0]}:{name}" if owners and is_shared else name

    try:
        patches = json.loads(text)
        renamed = {
            kind: {in_full(kind, name): table for name, table in tables.items()}
            for kind, tables in patches.items()
        }
    except (ValueError, AttributeError, RecursionError):
        return text  # it is reported as damaged when it is read
    return text if renamed == patches else json.dumps(renamed)
